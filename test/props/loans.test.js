import { assemble, glassPane } from 'spall';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { createScene, RAPIER, RAPIERS } from '../support/scene.js';
import { boxMesh, kept, lend, slabs } from './crates.js';

describe.each(RAPIERS)('on Rapier %s, a lent body', (_, rapier) => {
  test('rests on the piece that it kept, and on its own collider again after disposal', () => {
    const { destruction, run, world } = createScene(rapier);
    const { body, collider } = lend(world, rapier, 'dynamic');
    collider.setSolverGroups(0x0003_0001);
    const parts = [
      { id: 'top', mesh: boxMesh([1, 0.6, 1], [0, 0.2, 0]) },
      { id: 'low', mesh: boxMesh([1, 0.4, 1], [0, -0.3, 0]) },
    ];
    const thing = destruction.spawn(kept(assemble(parts)), { body });
    run(5);
    thing.damagePart('low', 1e6);
    thing.retireDebris();
    run(60);
    expect(body.translation().y).toBeCloseTo(0.1, 1);
    expect(body.mass()).toBeCloseTo(0.6 * 12, 3);
    thing.dispose();
    body.setTranslation({ x: 0, y: 1, z: 0 }, true);
    run(60);
    expect([body.translation().y, collider.solverGroups()]).toEqual([expect.closeTo(0.5, 1), 0x0003_0001]);
  });

  test.each([
    [false, 'break'],
    [false, 'disposal'],
    [true, 'break'],
  ])('that the game disabled stays out of the way (prop: %s, disabled before its %s)', (prop, when) => {
    const { destruction, run, world, ball } = createScene(rapier, { gravity: 0 });
    const { body } = lend(world, rapier, 'dynamic');
    const thing = destruction.spawn(slabs(), { body, prop });
    const passes = () => {
      const shot = ball({ position: [0.3, 0.5, -2], velocity: [0, 0, 8] });
      run(30);
      return shot.linvel().z === 8;
    };
    run(2);
    body.setEnabled(when !== 'break');
    run(1);
    thing.damagePart('thin', 1e6);
    thing.retireDebris();
    run(2);
    // On 0.19.2 a disabled body may go on colliding, with no Spall in the world. It must only not panic.
    const isSure = rapier === RAPIER;
    expect(passes() === (when === 'break') || !isSure).toBe(true);
    body.setEnabled(false);
    run(1);
    thing.dispose();
    run(1);
    expect([body.isEnabled(), passes() || !isSure]).toEqual([false, true]);
    body.setEnabled(true);
    body.setTranslation({ x: 0, y: 0.5, z: 0 }, true);
    expect(passes()).toBe(false);
  });

  test("is in nothing's way while its prop is broken, through any run of breaks and respawns", () => {
    const { destruction, run, world, ball } = createScene(rapier, { settings: { 'debris.maxLive': 0 } });
    const { body } = lend(world, rapier, 'dynamic');
    const crate = destruction.spawn(slabs(), { body, prop: true, collisionDamage: false });
    const random = seeded(1);
    for (let round = 0; round < 20; round++) {
      const load = ball({ position: [0, 1.1, 0], mass: 1 });
      run(1 + Math.floor(random() ** 2 * 150));
      expect(load.translation().y).toBeGreaterThan(1);
      crate.damage(10);
      run(40);
      expect(load.translation().y, `round ${round}`).toBeCloseTo(0.1, 1);
      if (round % 2) world.removeRigidBody(load);
      else load.setTranslation({ x: 3 + round, y: 0.1, z: 0 }, true);
      crate.respawn();
    }
  });

  test('leaves the collider of a pane that rides on it to the pane', () => {
    const { destruction, run, world } = createScene(rapier, { gravity: 0 });
    const { body } = lend(world, rapier, 'dynamic');
    const pane = glassPane(destruction, { body, localPosition: [0, 2, 0] });
    run(1);
    const glass = body.collider(1);
    destruction.spawn(slabs(), { body }).damagePart('thin', 1e6);
    run(2);
    expect([destruction.pick(glass)?.entity === pane, glass.isEnabled()]).toEqual([true, true]);
  });
});
