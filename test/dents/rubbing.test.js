import { describe, expect, test } from 'vitest';
import { RAPIERS } from '../support/scene.js';
import { createGarage, deepest, HALF, LEFT, MASS, ROOF, worstScratch } from './garage.js';

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  const { ColliderDesc } = rapier;
  const plate = () => ColliderDesc.cuboid(3, 0.25, 2);
  const compound = () => ColliderDesc.compound([plate().shape], [{ x: 0, y: 0, z: 0 }], [{ x: 0, y: 0, z: 0, w: 1 }]);
  const plates = [['plate', plate], ...(ColliderDesc.compound ? [['compound', compound]] : [])];
  const roofDent = (car) => Math.abs(car.displacementAt(ROOF).y);

  function parked(options, settings) {
    const garage = createGarage(rapier, { gravity: -9.81, settings });
    const { car, chassis } = garage.car({ position: [0, HALF[1], 0], ...options });
    garage.run(200);
    return { garage, car, chassis };
  }

  /** Lowers a press onto the roof at 0.1 m/s, until it is `travel` past it. */
  function lower(garage, shape, travel) {
    const press = garage.body('kinematicPositionBased', shape, [0, 1.7, 0]);
    for (let y = 1.7; y > 1.65 - travel; y -= 0.1 / 60) {
      press.setNextKinematicTranslation({ x: 0, y, z: 0 });
      garage.run(1);
    }
    garage.run(30);
  }

  describe.each([true, false])('collision.deform %s', (deform) => {
    const settings = { 'collision.deform': deform };

    test.each(plates)('a slow kinematic %s crushes the roof by as far as it goes', (_, shape) => {
      const { garage, car } = parked({}, settings);
      const dents = garage.record('dent');
      lower(garage, shape(), 0.4);
      expect(roofDent(car)).toBeGreaterThan(0.28);
      expect(roofDent(car)).toBeLessThan(0.45);
      expect(Math.abs(car.displacementAt([0, -HALF[1], 0]).y)).toBeLessThan(0.02);
      expect(new Set(dents.map(({ cause }) => cause))).toEqual(new Set(['press']));

      const stopped = garage.destruction.hash();
      garage.run(120);
      expect(garage.destruction.hash()).toBe(stopped);
    });

    test.each(plates)('a %s of 20 tons that is set down gently crushes it, and one of 2 tons does not', (_, shape) => {
      const dentUnder = (mass) => {
        const { garage, car } = parked({}, settings);
        garage.body('dynamic', shape().setMass(mass), [0, 1.651, 0]);
        garage.run(120);
        return roofDent(car);
      };
      expect(dentUnder(2000)).toBe(0);
      expect(dentUnder(20_000)).toBeGreaterThan(0.15);
    });
  });

  test('a press that shoves a free car along leaves nothing', () => {
    const { garage, car, chassis } = parked();
    garage.body('kinematicVelocityBased', ColliderDesc.cuboid(3, 0.5, 0.25), [0, 0.7, 1.2], [0, 0, -0.3]);
    garage.run(180);
    expect(chassis.translation().z).toBeLessThan(-0.5);
    expect(deepest(car)).toBe(0);
  });

  test('a press from the side against a wall crushes both sides', () => {
    const { garage, car } = parked();
    garage.body('fixed', ColliderDesc.cuboid(3, 2, 0.5), [0, 1, -1.4]);
    garage.body('kinematicVelocityBased', ColliderDesc.cuboid(3, 0.65, 0.25), [0, 0.7, 1.15], [0, 0, -0.2]);
    garage.run(120);
    expect(-car.displacementAt(LEFT).z).toBeGreaterThan(0.1);
    expect(car.displacementAt([0, 0, -0.9]).z).toBeGreaterThan(0.1);
  });

  test('cars that rest in a stack leave nothing', () => {
    const garage = createGarage(rapier, { gravity: -9.81 });
    const cars = [0.7, 2.1, 3.5].map((y) => garage.car({ position: [0, y, 0] }).car);
    garage.run(240);
    for (const car of cars) expect(deepest(car) + worstScratch(car)).toBe(0);
  });

  /** Two seconds along a wall on the car's +Z side. */
  function slide(speed, options, settings) {
    const garage = createGarage(rapier, { settings });
    garage.body('fixed', ColliderDesc.cuboid(100, 3, 0.5).setFriction(0), [0, 0, 1.4]);
    const { car, chassis } = garage.car({
      shape: ColliderDesc.cuboid(...HALF).setFriction(0),
      velocity: [speed, 0, 0],
      ...options,
    });
    chassis.addForce({ x: 0, y: 0, z: MASS }, true);
    const scrapes = garage.record('scrape');
    garage.run(120);
    return { car, scrapes };
  }

  test('sliding along a wall scratches that side, and dents nothing', () => {
    const { car, scrapes } = slide(8);
    expect(car.scratchAt(LEFT)).toBeGreaterThan(0.8);
    expect(car.scratchAt([0, 0, -0.9])).toBe(0);
    expect(deepest(car)).toBe(0);
    expect(scrapes[0].speed).toBeCloseTo(8, 1);
    expect(scrapes[0].position.z).toBeCloseTo(0.9, 1);
  });

  test('leaning on a wall scratches nothing, nor does sliding with dents off', () => {
    expect(worstScratch(slide(0).car)).toBe(0);
    expect(worstScratch(slide(8, { profile: { dents: false } }).car)).toBe(0);
  });

  test.each([0.05, 0.1, 0.5])('scrapes keep to a dents.scrapeInterval of %f', (interval) => {
    const { scrapes } = slide(8, {}, { 'dents.scrapeInterval': interval });
    expect(Math.abs(scrapes.length - 2 / interval)).toBeLessThanOrEqual(1);
  });
});
