import { spawnVoxels, voxelCharacter } from 'spall/voxel';
import { describe, expect, test } from 'vitest';
import { createScene, failure, RAPIERS } from '../support/scene.js';
import { blockOf, boxesOf } from './support.js';

describe.each(RAPIERS)('on Rapier %s, a character', (_, rapier) => {
  test('falls through a floor that is carved under it', () => {
    const { destruction, run } = createScene(rapier);
    const floor = spawnVoxels(destruction, blockOf([60, 3, 60]), { position: [-3, 3, -3] });
    const hero = voxelCharacter(destruction, { position: [0, 3.3, 0] });
    run(30);
    expect(hero.position.y).toBeCloseTo(3.3, 1);
    expect(hero.isGrounded).toBe(true);
    floor.carve({ position: [0, 3.2, 0], radius: 0.7 });
    run(15);
    expect(hero.isGrounded).toBe(false);
    run(75);
    expect(hero.position.y).toBeCloseTo(0, 1);
    expect(hero.isGrounded).toBe(true);
  });

  test('crosses the seams of a long floor at full speed', () => {
    const { destruction, run } = createScene(rapier, { floor: false });
    spawnVoxels(destruction, blockOf([200, 2, 12]));
    const hero = voxelCharacter(destruction, { position: [0.5, 0.2, 0.6] });
    run(5);
    hero.move({ x: 6, z: 0 });
    run(180);
    expect(hero.position.x).toBeCloseTo(18.5, 0);
    expect(hero.position.y).toBeCloseTo(0.2, 1);
  });

  test("crosses the game's wide floor at full speed, and on top of it", () => {
    const { destruction, run } = createScene(rapier);
    const hero = voxelCharacter(destruction, { position: [-10, 0, 3] });
    run(5);
    hero.move({ x: 5, z: -1 });
    for (let step = 0; step < 240; step++) {
      run(1);
      expect([hero.position.y, hero.isGrounded]).toEqual([expect.closeTo(0, 1), true]);
    }
    expect(hero.position.x).toBeCloseTo(10, 0);
  });

  test.each([1, 2, 3])('walks up steps of %i voxels, and stops at a wall', (rise) => {
    const { destruction, run } = createScene(rapier);
    const steps = [0, 1, 2, 3, 4].map((step) => [4 * step, 0, 0, 39, rise * (step + 1) - 1, 19]);
    spawnVoxels(destruction, boxesOf([40, 40, 20], ...steps, [36, 0, 0, 39, 39, 19]));
    const hero = voxelCharacter(destruction, { position: [-1, 0, 1] });
    hero.move([2.5, 0, 0]);
    run(150);
    expect(hero.position.y).toBeCloseTo(0.5 * rise, 1);
    expect(hero.position.x).toBeCloseTo(3.28, 1);
  });

  test('walks through a door that was just carved', () => {
    const { destruction, run } = createScene(rapier);
    const wall = spawnVoxels(destruction, blockOf([3, 30, 40]));
    const hero = voxelCharacter(destruction, { position: [-1, 0, 2] });
    hero.move({ x: 2, z: 0 });
    run(60);
    expect(hero.position.x).toBeLessThan(-0.29);
    wall.carve({ position: [0, 1, 2], size: [1, 2, 1] });
    run(60);
    expect(hero.position.x).toBeGreaterThan(1.4);
  });

  test('pushes a loose piece', () => {
    const { destruction, world, run } = createScene(rapier);
    const grid = boxesOf([6, 6, 6], [0, 0, 0, 5, 2, 5], [0, 3, 0, 5, 5, 3]);
    const crate = spawnVoxels(destruction, grid, { body: 'dynamic', mass: 20, position: [0, 0, -0.3] });
    const hero = voxelCharacter(destruction, { position: [-1, 0, 0] });
    hero.move({ x: 1.5, z: 0 });
    run(120);
    expect(world.getRigidBody(crate.pieces()[0].body).worldCom().x).toBeGreaterThan(1);
  });

  test('jumps as high as its speed takes it, and only from the ground', () => {
    const { destruction, world, run } = createScene(rapier);
    const hero = voxelCharacter(destruction);
    run(5);
    expect([hero.jump(4), hero.jump(4)]).toEqual([true, false]);
    run(24);
    expect(hero.position.y).toBeCloseTo(16 / 2 / 9.81, 1);
    hero.teleport([5, 2, 5]);
    run(60);
    expect(hero.position).toEqual({ x: expect.closeTo(5, 2), y: expect.closeTo(0, 1), z: expect.closeTo(5, 2) });
    hero.dispose();
    hero.dispose();
    expect(world.bodies.len()).toBe(0);
    expect(failure(() => hero.move([1, 0, 0]))).toMatch(/^use\/disposed/);
  });
});
