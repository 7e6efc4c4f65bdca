import { describe, expect, test } from 'vitest';
import { failure, RAPIER, RAPIERS } from '../support/scene.js';
import { brick, createYard, healthOf, ON_GROUND, wall } from './yard.js';

const WALL = wall(4, 4);
const TAP = { position: [0, 0.5, 0], energy: 10 };

test('the status runs from unattached to applied, and the revision rises once for each batch', () => {
  const { destruction, run } = createYard(RAPIER);
  const entity = destruction.spawn(WALL, ON_GROUND);
  expect(entity.state()).toEqual({ status: 'unattached', revision: 0, bodies: 0, parts: {} });
  run(2);
  expect(entity.state()).toMatchObject({ status: 'ready', revision: 0, bodies: 1 });
  const hash = destruction.hash();
  destruction.impact(TAP);
  entity.damagePart(brick(3, 0), 1);
  expect(entity.state()).toMatchObject({ status: 'queued', revision: 0, bodies: 1 });
  expect(destruction.hash()).toBe(hash);
  run(5);
  expect(entity.state()).toMatchObject({ status: 'applied', revision: 1, bodies: 2 });
  expect(destruction.hash()).not.toBe(hash);
});

test('calls before the first step are committed by it', () => {
  const { destruction, knockOut } = createYard(RAPIER);
  const entity = destruction.spawn(WALL, ON_GROUND);
  knockOut(entity, brick(3, 0));
  expect(entity.state()).toMatchObject({ status: 'applied', revision: 1, bodies: 2 });
});

test('an object that is disposed with calls queued leaves the rest of the step alone', () => {
  const { destruction, place, run } = createYard(RAPIER);
  const [doomed, other] = [0, 0.3].map((z) => place(WALL, { ...ON_GROUND, position: [0, 0, z] }));
  destruction.impact({ position: [0, 0.5, 0.15], energy: 1e5, impulse: 10, hitPoints: 100 });
  doomed.retireDebris();
  doomed.damagePart(brick(0, 0), 1);
  destruction.impact({ ...TAP, target: doomed });
  doomed.dispose();
  const heir = destruction.spawn(WALL, { ...ON_GROUND, position: [9, 0, 0] });
  run(1);
  expect([other.state().status, heir.state().status, healthOf(heir)]).toEqual(['applied', 'ready', 28]);
  expect(failure(() => doomed.retireDebris())).toMatch(/^use\/disposed/);
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('a batch fails whole when the game removes the body of a part that it names', () => {
    const play = (queuesBatch) => {
      const { world, destruction, place, run, knockOut, bodyOf, record } = createYard(rapier);
      const walls = [0, 0.3, 5].map((z) => place(WALL, { ...ON_GROUND, position: [0, 0, z] }));
      knockOut(walls[0], brick(3, 0));
      const events = [record('damage'), record('break')];
      if (queuesBatch) {
        // The blast ties the second wall's batch to the first's.
        destruction.impact({ position: [0, 0.5, 0.15], energy: 1e5, impulse: 500 });
        walls[1].damagePart(brick(3, 3), 1);
        walls[0].damagePart(brick(3, 0), 1);
      }
      walls[2].damagePart(brick(3, 3), 1);
      world.removeRigidBody(bodyOf(walls[0], brick(3, 0)));
      run(1);
      const outcome = [destruction.hash(), walls.map((one) => one.state().parts), events.flat().length];
      return { walls, run, outcome, revisions: walls.map((one) => one.state().revision) };
    };
    const [{ walls, run, outcome, revisions }, control] = [play(true), play(false)];
    expect(walls.map((one) => one.state().status)).toEqual(['failed', 'failed', 'applied']);
    expect(walls[1].state().error).toMatch(/"brick-3-0".*removed/);
    expect([outcome, revisions]).toEqual([control.outcome, control.revisions]);

    walls[0].damagePart(brick(3, 1), 1);
    run(1);
    expect(walls[0].state()).toMatchObject({ status: 'applied', revision: 2 });
    expect(walls[0].state()).not.toHaveProperty('error');
  });

  test('a hit fails when the game removes the body that it lent to the target', () => {
    const { world, destruction, place, run, ball } = createYard(rapier);
    const body = ball({ position: [0, 0.1, 0] });
    const target = place(WALL, { body });
    destruction.impact({ ...TAP, target });
    world.removeRigidBody(body);
    run(1);
    expect(target.state()).toMatchObject({ status: 'failed', revision: 0, error: expect.stringContaining('target') });
  });

  test('pick leads from any fragment to its assembly and part', () => {
    const { world, destruction, run, knockOut } = createYard(rapier, { gravity: 0 });
    const stack = [0, 1].map((y) => destruction.spawn(WALL, { body: 'fixed', position: [0, y, 0] }));
    knockOut(stack[0], ...[0, 1, 2, 3].map((column) => brick(1, column)));
    run(1);
    // What stands, single bricks, and an island that spans both walls.
    for (const [level, entity] of stack.entries()) {
      for (const { id, centroid } of WALL.leaves) {
        const ray = new rapier.Ray({ x: centroid.x, y: centroid.y + level, z: 2 }, { x: 0, y: 0, z: -1 });
        const { collider, timeOfImpact } = world.castRay(ray, 5, true);
        const picked = destruction.pick(collider, ray.pointAt(timeOfImpact));
        expect([picked.entity === entity, picked.part]).toEqual([true, id]);
      }
    }
  });
});
