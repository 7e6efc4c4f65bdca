import { fracture } from 'spall';
import { describe, expect, test } from 'vitest';
import { createScene, failure, momentumOf, RAPIERS } from '../support/scene.js';
import { box, vase } from '../support/shapes.js';

const BLOCK = fracture(box());
const VASE = fracture(vase());
const SHATTER = { position: [0, 0, 0], radius: 5, energy: 1e9 };

describe.each(RAPIERS)("in someone else's game, on Rapier %s", (_, rapier) => {
  const gameBody = (world, desc = rapier.RigidBodyDesc.dynamic()) => {
    const body = world.createRigidBody(desc);
    return { body, collider: world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(80), body) };
  };

  test("the game's queue keeps its events, and its hooks run", () => {
    const { destruction, ground } = createScene(rapier);
    ground.setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
    ground.setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    const entity = destruction.spawn(VASE, { substance: 'ceramic', position: [0, 2, 0] });
    const queue = new rapier.EventQueue(true);
    let [events, filtered] = [0, 0];
    const hooks = {
      filterContactPair: () => ++filtered && rapier.SolverFlags.COMPUTE_IMPULSE,
      filterIntersectionPair: () => true,
    };
    for (let step = 0; step < 60; step++) {
      destruction.step(queue, hooks);
      queue.drainCollisionEvents(() => events++);
    }
    expect(Math.min(events, filtered, entity.state().bodies)).toBeGreaterThan(5);
  });

  test('stepping in two halves gives the same run', () => {
    const [whole, halves] = [createScene(rapier), createScene(rapier)];
    const entities = [whole, halves].map((scene) =>
      scene.destruction.spawn(VASE, { substance: 'ceramic', position: [0, 1, 0] }),
    );
    whole.run(60);
    for (let step = 0; step < 60; step++) {
      halves.destruction.beforeStep();
      halves.world.step();
      halves.destruction.afterStep();
    }
    expect(entities[0].state().bodies).toBeGreaterThan(1);
    expect(halves.destruction.hash()).toBe(whole.destruction.hash());
    expect(halves.bodiesOf(entities[1]).map((body) => body.translation())).toEqual(
      whole.bodiesOf(entities[0]).map((body) => body.translation()),
    );
    expect(failure(() => halves.destruction.afterStep())).toMatch(/^step\/out-of-order/);
  });

  test('Rapier changes only in beforeStep', () => {
    const { world, destruction } = createScene(rapier, { gravity: 0 });
    const counts = [];
    const entity = destruction.spawn(BLOCK);
    for (const act of [() => {}, () => destruction.impact(SHATTER), () => entity.dispose()]) {
      act();
      counts.push(world.bodies.len());
      destruction.step();
    }
    expect([...counts, world.bodies.len()]).toEqual([0, 1, 24, 0]);
  });

  test('a lent body keeps the largest island, its mass is shared, and it is handed back as it came', () => {
    const { world, destruction, run, bodiesOf, massOf } = createScene(rapier, { gravity: 0 });
    const { body, collider } = gameBody(
      world,
      rapier.RigidBodyDesc.dynamic().setTranslation(0, 1, 0).setLinvel(2, 0, 0),
    );
    const entity = destruction.spawn(BLOCK, { body });
    run(1);
    expect([world.bodies.len(), world.colliders.len(), collider.isEnabled()]).toEqual([1, 1, true]);
    expect(destruction.pick(collider).entity).toBe(entity);

    destruction.impact(SHATTER);
    run(1);
    const largest = BLOCK.leaves.reduce((a, b) => (a.volume > b.volume ? a : b));
    expect(entity.state().parts[largest.id]).toBe(body.handle);
    expect([collider.isValid(), collider.isEnabled()]).toEqual([true, false]);
    expect(massOf(entity)).toBeCloseTo(80, 2);
    expect(momentumOf(bodiesOf(entity)).x).toBeCloseTo(160, 2);

    entity.dispose();
    run(1);
    expect([world.bodies.len(), world.colliders.len(), collider.isEnabled()]).toEqual([1, 1, true]);
    expect(body.mass()).toBeCloseTo(80, 4);
  });

  test("a lent body breaks by its own colliders' collisions", () => {
    const { world, destruction, run } = createScene(rapier);
    const { body } = gameBody(world, rapier.RigidBodyDesc.dynamic().setTranslation(3, 4, 0));
    const entity = destruction.spawn(BLOCK, { body, substance: 'glass' });
    run(70);
    expect(entity.state().bodies).toBeGreaterThan(5);
  });

  test('a lent body with no colliders gets those of the asset', () => {
    const { world, destruction, run } = createScene(rapier);
    const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(0, 0.5, 0));
    destruction.spawn(BLOCK, { body, substance: 'wood' });
    run(30);
    expect([body.mass(), body.translation().y]).toEqual([expect.closeTo(600, 1), expect.closeTo(0.5, 1)]);
  });

  test('a hit finds a lent body where the game has just put it', () => {
    const { world, destruction, run } = createScene(rapier, { gravity: 0 });
    const { body } = gameBody(world, rapier.RigidBodyDesc.fixed());
    destruction.spawn(BLOCK, { body });
    run(1);
    body.setTranslation({ x: 20, y: 0, z: 0 }, true);
    expect([0, 20].map((x) => destruction.impact({ position: [x, 0, 0], energy: 1 }).accepted)).toEqual([false, true]);
  });

  test('a body cannot be lent twice, or once it is gone', () => {
    const { world, destruction } = createScene(rapier);
    const [{ body }, { body: gone }] = [gameBody(world), gameBody(world)];
    destruction.spawn(BLOCK, { body });
    expect(failure(() => destruction.spawn(BLOCK, { body }))).toMatch(/^physics\/body-in-use/);
    world.removeRigidBody(gone);
    gameBody(world);
    expect(failure(() => destruction.spawn(BLOCK, { body: gone }))).toMatch(/^physics\/unknown-body/);
  });

  test.each(['between steps', 'in the middle of a step'])('the game may remove bodies %s', (when) => {
    const { world, destruction, run, bodiesOf } = createScene(rapier);
    const entity = destruction.spawn(BLOCK, { position: [0, 0.6, 0] });
    destruction.impact(SHATTER);
    run(7);
    destruction.on('contact', () => {});
    destruction.beforeStep();
    world.step();
    if (when === 'between steps') destruction.afterStep();
    for (const body of bodiesOf(entity).slice(0, 10)) world.removeRigidBody(body);
    const { body: newcomer } = gameBody(world, rapier.RigidBodyDesc.dynamic().setTranslation(9, 0.5, 0));
    if (when !== 'between steps') destruction.afterStep();
    destruction.impact({ ...SHATTER, impulse: 10 });
    expect(entity.state().bodies).toBe(14);
    run(5);
    expect(Object.keys(entity.state().parts)).toHaveLength(14);
    entity.dispose();
    run(1);
    expect([world.bodies.len(), newcomer.isValid()]).toEqual([1, true]);
  });

  test('the game may remove a lent body while a hit waits', () => {
    const { world, destruction, run } = createScene(rapier, { gravity: 0 });
    const { body } = gameBody(world);
    const entity = destruction.spawn(BLOCK, { body });
    run(1);
    destruction.impact({ ...SHATTER, impulse: 5 });
    world.removeRigidBody(body);
    run(2);
    expect([entity.state().bodies, world.bodies.len()]).toEqual([0, 0]);
  });

  test('the game may free the world first', () => {
    const { world, destruction, run } = createScene(rapier, { gravity: 0 });
    const entities = [destruction.spawn(BLOCK), destruction.spawn(BLOCK, { body: gameBody(world).body })];
    destruction.impact(SHATTER);
    run(2);
    world.free();
    expect(failure(() => destruction.step())).toMatch(/^physics\/world-freed/);
    expect(entities[0].state().bodies).toBe(0);
    entities[0].dispose();
    expect(failure(() => destruction.dispose())).toBe('no error');
  });

  test('collision groups apply to the object, and others to its debris', () => {
    const { destruction, run, bodiesOf } = createScene(rapier, { gravity: 0 });
    const entity = destruction.spawn(BLOCK, { collisionGroups: 0x0001ffff, debrisCollisionGroups: 0x00020001 });
    const groups = () => [...new Set(bodiesOf(entity).map((body) => body.collider(0).collisionGroups()))];
    run(1);
    expect(groups()).toEqual([0x0001ffff]);
    destruction.impact(SHATTER);
    run(1);
    expect(groups()).toEqual([0x00020001]);
  });

  test('pick leads from a ray hit to the entity and the part, whole or broken', () => {
    const { world, destruction, run, ground } = createScene(rapier);
    const asset = fracture(box(2, 1, 1), {
      sites: [
        [-0.5, 0, 0],
        [0.5, 0, 0],
      ],
    });
    const entity = destruction.spawn(asset, { position: [5, 0.5, 0] });
    const partBelow = (x) => {
      const ray = new rapier.Ray({ x, y: 3, z: 0 }, { x: 0, y: -1, z: 0 });
      const hit = world.castRay(ray, 10, true);
      return destruction.pick(hit.collider, ray.pointAt(hit.timeOfImpact));
    };
    const expected = asset.leaves.map((leaf) => ({ entity, part: leaf.id }));
    run(1);
    expect([4.9, 5.1].map(partBelow)).toEqual(expected);
    destruction.impact({ position: [5, 0.5, 0], energy: 1e9 });
    run(1);
    expect([4.9, 5.1].map(partBelow)).toEqual(expected);
    expect(destruction.pick(ground)).toBeUndefined();
  });
});
