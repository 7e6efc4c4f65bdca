import { assemble, fracture } from 'spall';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { sum } from '../support/measure.js';
import { loadMesh, MODELS } from '../support/models.js';
import { createScene, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { box, fromGeometry, sphere, together, vase } from '../support/shapes.js';

const inert = { collisionDamage: false, substance: { density: 1000 } };
const DOWN = { x: 0, y: -1, z: 0 };

/** Half a meter in radius, with a 2 cm wall, and its lowest point at the origin. */
function bowl() {
  const arc = (radius) =>
    Array.from({ length: 13 }, (_, step) => (step * Math.PI) / 24).map(
      (angle) => new THREE.Vector2(radius * Math.sin(angle), 0.5 - radius * Math.cos(angle)),
    );
  return fromGeometry(new THREE.LatheGeometry([...arc(0.5), ...arc(0.48).reverse()], 32));
}

/** Breaks every bond with no push, and returns how far the farthest piece is a second later. */
function driftOf(rapier, asset, options) {
  const { destruction, run, bodiesOf } = createScene(rapier, { gravity: 0 });
  const object = destruction.spawn(asset, { ...inert, maxBodies: 1000, ...options });
  run(1);
  destruction.impact({ position: [0, 0, 0], radius: 1e4, energy: 1e15, target: object });
  destruction.beforeStep();
  const bodies = bodiesOf(object);
  // Asleep, they would hide an overlap. Only the newer Rapier needs them so.
  if (rapier !== RAPIER) for (const body of bodies) body.wakeUp();
  const starts = bodies.map((body) => vector(body.worldCom()));
  run(60);
  expect(bodies.length).toBeGreaterThan(asset.leaves.length / 3);
  return Math.max(...bodies.map((body, index) => (body.isValid() ? starts[index].distanceTo(body.worldCom()) : 0)));
}

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  test.each([1, 24])('an unbroken bowl of %i chunks holds a ball', (pieces) => {
    const { destruction, run, ball } = createScene(rapier);
    destruction.spawn(fracture(bowl(), { pieces }), { ...inert, body: 'fixed', position: [0, 1, 0] });
    const dropped = ball({ position: [0.02, 1.6, 0], radius: 0.05 });
    run(120);
    expect(dropped.translation().y).toBeGreaterThan(1.06);
    expect(dropped.translation().y).toBeLessThan(1.12);
  });

  test('the bottom of a broken bowl still holds a ball', () => {
    const { destruction, run, ball } = createScene(rapier);
    const sites = [
      [0, 0, 0],
      [0.1, 0.6, 0],
      [-0.1, 0.6, 0],
    ];
    const asset = fracture(bowl(), { sites });
    const bottom = asset.leaves.reduce((a, b) => (a.centroid.y < b.centroid.y ? a : b));
    const object = destruction.spawn(asset, {
      ...inert,
      anchor: { parts: [bottom.id] },
      position: [0, 1, 0],
      maxBodies: 0,
    });
    run(1);
    for (const { id } of asset.leaves) if (id !== bottom.id) object.damagePart(id, 1e6);
    run(1);
    expect(Object.keys(object.state().parts)).toEqual([bottom.id]);
    const dropped = ball({ position: [0.02, 1.6, 0], radius: 0.05 });
    run(120);
    expect(dropped.translation().y).toBeGreaterThan(1.06);
    expect(dropped.translation().y).toBeLessThan(1.12);
  });

  test.each([0, 1, 2])('a vase of many hulls comes to rest on the floor (seed %i)', (seed) => {
    const { destruction, run, bodiesOf } = createScene(rapier);
    const parts = fracture(vase(), { seed }).leaves.map(({ id, mesh }) => ({ id, mesh }));
    const objects = [assemble(parts), fracture(vase(), { seed })].map((asset, x) =>
      destruction.spawn(asset, { ...inert, position: [x, 0, 0] }),
    );
    run(150);
    for (const object of objects) expect(bodiesOf(object)[0].isSleeping()).toBe(true);
  });

  test('thin shards have their true mass, and land on the floor', () => {
    const { destruction, run, bodiesOf, massOf } = createScene(rapier);
    const pane = destruction.spawn(fracture(box(2, 0.0005, 2), { pieces: 12 }), { ...inert, position: [0, 1, 0] });
    run(1);
    destruction.impact({ position: [0, 1, 0], radius: 5, energy: 1e9 });
    run(90);
    expect(bodiesOf(pane)).toHaveLength(12);
    expect(massOf(pane)).toBeCloseTo(2, 3);
    for (const body of bodiesOf(pane)) expect(Math.abs(body.worldCom().y)).toBeLessThan(0.02);
  });

  describe.each([[[2, 0.5, 3]], [[-2, 0.5, 3]], [[2, -0.5, -3]]])('at a scale of %j', (scale) => {
    const [x, y, z] = scale.map(Math.abs);

    test('a cube has the mass, inertia and faces of the box that it becomes', () => {
      const { world, destruction, run, bodiesOf } = createScene(rapier, { gravity: 0 });
      const object = destruction.spawn(fracture(box(1, 1, 1, [1, 1, 1])), { ...inert, scale });
      run(1);
      const [[body], mass, center] = [bodiesOf(object), 1000 * x * y * z, new THREE.Vector3(...scale)];
      expect(body.mass() / mass).toBeCloseTo(1, 4);
      expect(center.distanceTo(body.worldCom())).toBeLessThan(1e-4);
      for (const [axis, size] of [x, y, z].entries()) {
        const direction = new THREE.Vector3().setComponent(axis, 1);
        const hit = world.castRayAndGetNormal(
          new rapier.Ray(center.clone().addScaledVector(direction, -5), direction),
          9,
          true,
        );
        expect(hit.timeOfImpact).toBeCloseTo(5 - size / 2, 2);
        expect(direction.dot(hit.normal)).toBeCloseTo(-1, 3);
      }
      body.applyTorqueImpulse({ x: 1, y: 1, z: 1 }, true);
      const inertia = [y * y + z * z, x * x + z * z, x * x + y * y].map((squares) => (mass * squares) / 12);
      for (const [axis, spin] of vector(body.angvel()).toArray().entries())
        expect(spin * inertia[axis]).toBeCloseTo(1, 3);
    });

    test('a ray finds the part that it hits', () => {
      const { world, destruction, run } = createScene(rapier, { gravity: 0 });
      const steps = [1, 2, 3].map((step) => ({ id: `step ${step}`, mesh: box(1, step, 1, [step, 0, 0]) }));
      const entity = destruction.spawn(assemble(steps), { ...inert, scale, body: 'fixed' });
      run(1);
      for (const step of [1, 2, 3]) {
        const ray = new rapier.Ray({ x: (step + 0.45) * scale[0], y: 9, z: 0.3 }, DOWN);
        const hit = world.castRay(ray, 20, true);
        expect(hit.timeOfImpact).toBeCloseTo(9 - (step * y) / 2, 2);
        expect(destruction.pick(hit.collider, ray.pointAt(hit.timeOfImpact))).toEqual({ entity, part: `step ${step}` });
      }
    });
  });

  test.each([
    ['vase', () => fracture(vase())],
    ['stretched and mirrored vase', () => fracture(vase()), { scale: [-3, 1, 2] }],
    ['rough block', () => fracture(box(), { roughness: 0.6 })],
    [
      'row of balls sunk into each other',
      () =>
        assemble(
          [0, 1, 2, 3].map((at) => ({
            id: String(at),
            mesh: fromGeometry(new THREE.SphereGeometry(0.5).translate(0.7 * at, 0, 0)),
          })),
        ),
    ],
  ])('the pieces of a %s stay put in zero gravity', (_, make, options) => {
    expect(driftOf(rapier, make(), options)).toBeLessThan(0.01);
  });
});

test.each([
  ['vase', vase],
  ['sphere', sphere],
])('a point on the surface of a %s picks the chunk that has it', (_, shape) => {
  const { destruction, run, bodiesOf } = createScene(RAPIER, { gravity: 0 });
  const asset = fracture(shape());
  const object = destruction.spawn(asset, inert);
  run(1);
  const collider = bodiesOf(object)[0].collider(0);
  const results = asset.leaves.flatMap(({ id, mesh: { positions, indices, groups } }) =>
    Array.from({ length: groups[0].materialIndex === 0 ? groups[0].count / 3 : 0 }, (_, triangle) => {
      const center = [0, 1, 2].map(
        (axis) => sum([0, 1, 2].map((k) => positions[3 * indices[3 * triangle + k] + axis])) / 3,
      );
      return destruction.pick(collider, center).part === id;
    }),
  );
  expect(results.length).toBeGreaterThan(500);
  expect(results.filter((isRight) => !isRight)).toHaveLength(0);
});

test.each([
  ['a cube', () => box(), true],
  ['a sphere', sphere, true],
  ['a fine sphere', () => fromGeometry(new THREE.SphereGeometry(1, 96, 64)), true],
  ['a vase', vase, false],
  [
    'a frame whose bars overlap by as much as its hole',
    () =>
      together(
        ...[-1, 1].flatMap((side) => [box(1, 0.25, 1, [0, 0.375 * side, 0]), box(0.25, 1, 1, [0.375 * side, 0, 0])]),
      ),
    false,
  ],
])('whether %s is one collider until it breaks', (_, shape, isOne) => {
  const { destruction, run, bodiesOf } = createScene(RAPIERS[1][1], { gravity: 0 });
  const object = destruction.spawn(fracture(shape()), inert);
  run(1);
  expect(bodiesOf(object)[0].numColliders() === 1).toBe(isOne);
});

test('a part weighs its own density', () => {
  const { destruction, run, bodiesOf } = createScene(RAPIER, { gravity: 0 });
  const parts = [
    { id: 'iron', mesh: box(), density: 7000 },
    { id: 'plain', mesh: box(1, 1, 1, [1, 0, 0]) },
  ];
  const object = destruction.spawn(assemble(parts), inert);
  run(1);
  expect(bodiesOf(object)[0].mass()).toBeCloseTo(8000, 1);
  expect(bodiesOf(object)[0].worldCom().x).toBeCloseTo(1 / 8, 4);
});

test.each(MODELS)('the pieces of %s stay put in zero gravity', { timeout: 60_000 }, async (name) => {
  const mesh = await loadMesh(name);
  const size = new THREE.Box3().setFromArray(mesh.positions).getSize(new THREE.Vector3()).length();
  const asset = fracture(mesh);
  for (const [, rapier] of RAPIERS) expect(driftOf(rapier, asset, { scale: 2 / size })).toBeLessThan(0.01);
});
