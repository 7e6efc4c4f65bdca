import { describe, expect, test } from 'vitest';
import { RAPIERS } from '../support/scene.js';
import { createGarage, deepest, frontDent, HALF } from './garage.js';

describe.each(RAPIERS)('Rapier %s: a car that stands still and is kept awake', (_, rapier) => {
  function park() {
    const garage = createGarage(rapier, { settings: { 'collision.deferFrames': 0 } });
    const { car, chassis } = garage.car();
    const run = (steps) => {
      const moving = Array.from({ length: steps }, () => {
        chassis.wakeUp();
        garage.run(1);
        return garage.destruction.stats().counters.step.movingBodies;
      });
      return moving.reduce((sum, count) => sum + count);
    };
    return { garage, car, chassis, run };
  }

  test('counts as moving in one step of thirty, and in each once it creeps', () => {
    const { chassis, run } = park();
    expect([run(30), run(1), run(90)]).toEqual([30, 1, 3]);
    chassis.setLinvel({ x: 0.05, y: 0, z: 0 }, true);
    expect(run(20)).toBe(20);
  });

  test('dents as deeply as any when it is thrown at a wall that it meets in that step', () => {
    const [fresh, parked] = [1, 40].map((steps) => {
      const { garage, car, chassis, run } = park();
      garage.wall(HALF[0] + 0.001);
      run(steps);
      chassis.setLinvel({ x: 12, y: 0, z: 0 }, true);
      run(10);
      return frontDent(car);
    });
    expect(fresh).toBeGreaterThan(0.2);
    expect(parked).toBeCloseTo(fresh, 2);
  });

  test('takes a hit where the game has just put it', () => {
    const { garage, car, chassis, run } = park();
    run(40);
    const dents = garage.record('dent');
    car.hit({ position: [HALF[0], 0, 0], direction: [-1, 0, 0], deltaV: 8 });
    chassis.setTranslation({ x: 50, y: 0, z: 0 }, true);
    run(1);
    expect(dents[0].position.x).toBeCloseTo(50 + HALF[0], 3);
  });

  test('is crushed by a press that does not shift it', () => {
    const { garage, car, run } = park();
    const plate = () => rapier.ColliderDesc.cuboid(3, 2, 0.25);
    const jaws = [-1, 1].map((side) => garage.body('kinematicPositionBased', plate(), [0, 0, side * 1.25]));
    for (let z = 1.25; z > 1; z -= 0.1 / 60) {
      for (const [index, jaw] of jaws.entries()) jaw.setNextKinematicTranslation({ x: 0, y: 0, z: index ? z : -z });
      run(1);
    }
    expect(deepest(car)).toBeGreaterThan(0.1);
  });
});
