import { spawnVoxels } from 'spall/voxel';
import { describe, expect, test } from 'vitest';
import { CALM, createYard, cubes, ON_GROUND, wall } from '../structures/yard.js';
import { RAPIER, RAPIERS } from '../support/scene.js';
import { gallows } from '../voxels/support.js';

const FREEZING = { 'lod.freezeAfter': 0.3 };
/** `top` lies on `base`, `beside` stands next to it, and `apart` far off. */
const blocks = cubes({ base: [0, 0], top: [0, 1], beside: [0, 0, 1], apart: [6, 0] });
const NAMES = ['apart', 'base', 'beside', 'top'];

/** Loose cubes that have had the time to freeze. */
function pile(rapier, { settings = FREEZING, options, prepare, steps = 40 } = {}) {
  const yard = createYard(rapier, { settings });
  const made = prepare?.(yard);
  const entity = yard.place(blocks, { id: 'pile', ...CALM, substance: { density: 50 }, ...options });
  yard.knockOut(entity, ...NAMES);
  yard.run(steps);
  return {
    ...yard,
    made,
    entity,
    frozen: () => yard.standing(entity),
    at: (part) => yard.bodyOf(entity, part).worldCom(),
    counters: () => yard.destruction.stats().counters,
  };
}

/** The cubes on a fixed shelf of the game's, 2 m up. */
function shelved(rapier) {
  const prepare = ({ world }) =>
    world.createCollider(rapier.ColliderDesc.cuboid(2, 0.1, 2).setTranslation(0, 1.9, 0), undefined);
  return pile(rapier, { options: { position: [0, 2, 0] }, prepare, steps: 90 });
}

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('rubble freezes after lod.freezeAfter, and keeps its handles, its place and its hash', () => {
    const { frozen, run, entity, destruction, counters, bodyOf, at } = pile(rapier, { steps: 10 });
    const before = [entity.state(), destruction.hash()];
    expect(frozen()).toEqual([]);
    run(30);
    expect([frozen(), counters().lod.frozen, counters().debris.bodies]).toEqual([NAMES, 4, 4]);
    expect([entity.state(), destruction.hash()]).toEqual(before);
    expect(destruction.pick(bodyOf(entity, 'top').collider(0))).toEqual({ entity, part: 'top' });
    expect(at('top').y).toBeCloseTo(1.5, 1);
    destruction.settings.set('lod.freezeAfter', 0);
    run(40);
    expect(frozen()).toEqual([]);
    expect(at('top').y).toBeCloseTo(1.5, 1);
  });

  test('a hit thaws it and what lies on it, gives it the whole impulse, and leaves the rest', () => {
    const { destruction, frozen, run, entity, bodyOf } = pile(rapier);
    destruction.impact({ position: [6, 0.5, 0], radius: 0.1, impulse: 200, direction: [0, 1, 0] });
    destruction.impact({ position: [0, 0.3, -0.3], radius: 0.1, energy: 1 });
    run(1);
    expect(frozen()).toEqual(['beside']);
    expect(bodyOf(entity, 'apart').linvel().y).toBeCloseTo(200 / 50 - 9.81 / 60, 1);
    run(120);
    expect(frozen()).toEqual(NAMES);
  });

  test.each([3, 60])('a ball at %i m/s meets a loose piece, as if none were frozen', (speed) => {
    const [thawed, plain] = [FREEZING, {}].map((settings) => {
      const { ball, run, at } = pile(rapier, { settings });
      ball({ position: [6, 0.5, -2.5], velocity: [0, 0, speed], radius: 0.5, mass: 500 });
      run(speed > 10 ? 8 : 90);
      return at('apart').z;
    });
    expect(plain).toBeGreaterThan(0.3);
    expect(Math.abs(thawed / plain - 1)).toBeLessThan(0.1);
  });

  test('a slow kinematic blade pushes a frozen row along', () => {
    const { world, run, at } = pile(rapier);
    const blade = world.createRigidBody(
      rapier.RigidBodyDesc.kinematicVelocityBased().setTranslation(0, 0.5, -1).setLinvel(0, 0, 0.4),
    );
    world.createCollider(rapier.ColliderDesc.cuboid(1, 0.4, 0.1), blade);
    run(180);
    expect(at('beside').z).toBeCloseTo(blade.translation().z + 1.6, 1);
  });

  test('what lies on a piece falls when the game removes that', () => {
    const { world, entity, bodyOf, run, at, frozen } = pile(rapier);
    world.removeRigidBody(bodyOf(entity, 'base'));
    run(1);
    expect(frozen()).not.toContain('top');
    expect(frozen()).toContain('apart');
    run(60);
    expect(at('top').y).toBeCloseTo(0.5, 1);
  });

  test.each([
    ['removed', (shelf, world) => world.removeCollider(shelf, false)],
    ['disabled', (shelf) => shelf.setEnabled(false)],
    ['moved', (shelf) => shelf.setTranslation({ x: 0, y: 1.9, z: 20 })],
  ])("it falls when the game's collider under it is %s", (_how, change) => {
    const { made, world, run, at, frozen } = shelved(rapier);
    expect(frozen()).toEqual(NAMES);
    change(made, world);
    run(30);
    expect(at('top').y).toBeLessThan(2.6);
    expect(frozen()).toEqual(['apart']);
  });

  test('it falls when the structure under it breaks, and until then weighs on it', () => {
    const table = cubes({ leg: [0, 0], plate: [0, 1] });
    const prepare = ({ place }) => place(table, { ...ON_GROUND, stress: true, scale: [3, 1, 4] });
    const options = { position: [0, 2, 0] };
    const { made, frozen, run, at } = pile(rapier, { prepare, options, steps: 100 });
    expect(frozen()).toEqual(NAMES);
    const onTop = ({ a, b }) => a !== null && b !== null;
    const own = 12 * 2400 * 9.81;
    expect((Math.abs(made.loads().bonds.find(onTop).force.y) - own) / (150 * 9.81)).toBeCloseTo(1, 1);
    made.dispose();
    run(30);
    expect(at('top').y).toBeLessThan(2.6);
  });

  test('a frozen block that is damaged comes apart', () => {
    const { place, knockOut, run, loose, bodyOf } = createYard(rapier, { settings: FREEZING });
    const tower = place(cubes({ a: [0, 0], b: [0, 1], c: [0.9, 1, 1], d: [9, 0] }), CALM);
    knockOut(tower, 'd');
    run(40);
    expect(loose(tower)).toEqual([]);
    knockOut(tower, 'c');
    run(50);
    expect(bodyOf(tower, 'c').translation().y).toBeLessThan(1);
    expect(bodyOf(tower, 'b').mass()).toBeCloseTo(2 * 2400, 0);
  });

  test('a fallen wall freezes piece by piece, with none sunk or left in the air', () => {
    const { place, destruction, run, bodiesOf } = createYard(rapier, { settings: FREEZING });
    const bricks = place(wall(6, 6), { ...ON_GROUND, substance: 'brick' });
    destruction.impact({ position: [0, 0.8, -0.3], radius: 4, energy: 1e9, impulse: 2500 });
    run(200);
    const heights = () => bodiesOf(bricks).map((body) => body.worldCom().y);
    const frozen = heights();
    expect(destruction.stats().counters.lod.frozen).toBe(frozen.length);
    expect(Math.min(...frozen)).toBeGreaterThan(0.1);
    destruction.settings.set('lod.freezeAfter', 0);
    run(30);
    expect(Math.max(...heights().map((height, at) => Math.abs(height - frozen[at])))).toBeLessThan(0.03);
  });
});

test('by default nothing freezes', () => {
  expect(pile(RAPIER, { settings: {}, steps: 200 }).frozen()).toEqual([]);
});

test('falling rubble thaws a piece only if it could give it lod.thawSpeed', () => {
  const thawsAt = (thawSpeed) => {
    const { place, knockOut, run, counters } = pile(RAPIER, { settings: { ...FREEZING, 'lod.thawSpeed': thawSpeed } });
    const options = { ...CALM, position: [6, 2, 0], substance: { density: 50 } };
    knockOut(place(cubes({ a: [0, 0], b: [9, 0] }), options), 'a');
    run(40);
    return counters().lod.thaws;
  };
  // It lands at 4.4 m/s on its own mass.
  expect([thawsAt(1.8), thawsAt(2.6)]).toEqual([1, 0]);
});

test('a piece on a joint, or on a body that can move, stays loose', () => {
  const { world, run, entity, bodyOf, frozen } = pile(RAPIER, { steps: 1 });
  const hook = world.createRigidBody(RAPIER.RigidBodyDesc.fixed().setTranslation(0, 1.5, 0));
  const zero = { x: 0, y: 0, z: 0 };
  world.createImpulseJoint(RAPIER.JointData.spherical(zero, zero), hook, bodyOf(entity, 'top'), true);
  const cart = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(7, 0.5, 0));
  world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5), cart);
  run(120);
  expect(frozen()).toEqual(['base', 'beside']);
});

test('a change of gravity thaws all, and weightless pieces do not freeze', () => {
  const { world, run, frozen } = pile(RAPIER);
  world.gravity = { x: 0, y: 0, z: 0 };
  run(60);
  expect(frozen()).toEqual([]);
});

test('frozen pieces keep to the cap and the lifetime, and leave nothing behind', () => {
  const { destruction, world, run, counters } = pile(RAPIER, { settings: { ...FREEZING, 'debris.lifetime': 2 } });
  destruction.settings.set('debris.maxBodies', 3);
  run(1);
  expect(world.bodies.len()).toBe(3);
  run(90);
  expect([world.bodies.len(), counters().lod.frozen, counters().debris.expired]).toEqual([0, 0, 3]);
});

test('a save of frozen rubble comes back loose and in place, and freezes again', () => {
  const saved = shelved(RAPIER);
  const { world, destruction, place, run, loose, bodyOf } = createYard(RAPIER, { settings: FREEZING });
  world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.1, 2).setTranslation(0, 1.9, 0));
  const entity = place(blocks, { id: 'pile', ...CALM, substance: { density: 50 }, position: [0, 2, 0] });
  expect(destruction.restore(saved.destruction.save()).accepted).toBe(true);
  run(2);
  expect([destruction.hash(), loose(entity)]).toEqual([saved.destruction.hash(), NAMES]);
  run(40);
  expect(loose(entity)).toEqual([]);
  for (const name of NAMES)
    expect(bodyOf(entity, name).worldCom().y).toBeCloseTo(saved.bodyOf(saved.entity, name).worldCom().y, 2);
});

test.each([
  [0, 4],
  [5, 1],
])('frozen rubble that is restored and thrown at %i m/s keeps %i pieces under a lod.maxMoving of 1', (speed, left) => {
  const { destruction, place, run, bodyOf } = createYard(RAPIER, { settings: { ...FREEZING, 'lod.maxMoving': 1 } });
  const entity = place(blocks, { id: 'pile', ...CALM, substance: { density: 50 } });
  expect(destruction.restore(pile(RAPIER).destruction.save()).accepted).toBe(true);
  run(2);
  for (const name of NAMES) bodyOf(entity, name).setLinvel({ x: 0, y: speed, z: 0 }, true);
  run(40);
  expect(Object.keys(entity.state().parts)).toHaveLength(left);
});

test('a voxel piece freezes, and thaws when it is carved', () => {
  const { destruction, world, run } = createYard(RAPIER, { settings: FREEZING });
  const shape = spawnVoxels(destruction, gallows(), { body: 'fixed', voxelSize: 0.1, collisionDamage: false });
  shape.carve({ position: [0.8, 2.2, 0.2], radius: 0.4 });
  run(150);
  const arm = world.getRigidBody(shape.pieces().at(-1).body);
  expect([shape.pieces().length, arm.isFixed()]).toEqual([2, true]);
  const mass = arm.mass();
  shape.carve({ position: arm.worldCom(), radius: 0.12 });
  run(1);
  expect([arm.isDynamic(), arm.mass() < mass]).toEqual([true, true]);
});
