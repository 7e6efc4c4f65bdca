import { castVoxelRay, spawnVoxels } from 'spall/voxel';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { createScene, RAPIERS, vector } from '../support/scene.js';
import { blockOf, boxesOf, countsOf, rayDistance, stillScene } from './support.js';

const TURN = new Quaternion().setFromAxisAngle(new Vector3(1, 2, 3).normalize(), 0.9);
const PLACE = { position: new Vector3(3, -2, 1), rotation: TURN, voxelSize: 0.25 };
const inWorld = (x, y, z) => new Vector3(x, y, z).multiplyScalar(0.25).applyQuaternion(TURN).add(PLACE.position);

function* voxelsOf({ x: width, y: height, z: depth }) {
  for (let z = 0; z < depth; z++) for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield [x, y, z];
}

const [from, to] = [inWorld(2.3, 14.1, 17.7), inWorld(40.2, 20.4, 9.1)];
const tilt = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), 0.4);
const BRUSHES = {
  sphere: [{ position: from, radius: 4.1 }, (point) => point.distanceTo(from) < 4.1],
  box: [
    { position: from, size: [5, 2, 7], rotation: tilt },
    (point) => {
      const { x, y, z } = point.sub(from).applyQuaternion(tilt.clone().invert());
      return Math.abs(x) < 2.5 && Math.abs(y) < 1 && Math.abs(z) < 3.5;
    },
  ],
  capsule: [
    { from, to, radius: 1.31 },
    (point) => {
      const along = to.clone().sub(from);
      const share = Math.max(0, Math.min(1, point.clone().sub(from).dot(along) / along.lengthSq()));
      return point.distanceTo(from.clone().addScaledVector(along, share)) < 1.31;
    },
  ],
};

describe.each(Object.entries(BRUSHES))('a %s', (_, [brush, holds]) => {
  test.each([
    ['carve', 0, 0],
    ['add', 1, 9],
    ['paint', 9, 0],
  ])('that is to %s takes the voxels whose centers are in it', (edit, forSolid, forEmpty) => {
    const grid = boxesOf([36, 36, 36], [0, 0, 0, 35, 17, 35]);
    const { shape, run } = stillScene(grid, { ...PLACE, support: false });
    expect(shape[edit](brush, 9)).toEqual({ accepted: true });
    run(1);
    const expected = (x, y, z) => {
      return holds(inWorld(x + 0.5, y + 0.5, z + 0.5)) ? [forEmpty, forSolid][grid.get(x, y, z)] : grid.get(x, y, z);
    };
    expect([...voxelsOf(grid.size)].filter((voxel) => shape.get(...voxel) !== expected(...voxel))).toEqual([]);
  });
});

test('an edit that reaches nothing is refused', () => {
  const { shape } = stillScene(boxesOf([20, 20, 20], [0, 0, 0, 19, 3, 19]));
  const [air, ground] = [1.5, 0.2].map((y) => ({ position: [1, y, 1], radius: 0.15 }));
  const outcomes = [shape.carve(air), shape.paint(air, 2), shape.fracture(air), shape.add(ground, 2)];
  outcomes.push(shape.cut({ point: [0, 1, 0], normal: [0, 1, 0] }), shape.add({ ...air, position: [9, 9, 9] }, 2));
  for (const outcome of outcomes) expect(outcome).toEqual({ accepted: false, reason: 'Nothing is in reach.' });
});

test('what is added holds on to what it touches, or else falls', () => {
  const { shape, run } = stillScene(boxesOf([20, 20, 20], [0, 0, 0, 19, 3, 19]));
  shape.add({ position: [0.5, 0.5, 0.5], size: [0.2, 0.2, 0.2] }, 2);
  shape.add({ position: [1.5, 1.5, 1.5], size: [0.4, 0.4, 0.4] }, 2);
  run(1);
  expect(countsOf(shape)).toEqual([1608, 64]);
  shape.add({ position: [1.5, 1.8, 1.5], size: [0.2, 0.2, 0.2] }, 3);
  run(1);
  expect(countsOf(shape)).toEqual([1608, 72]);
});

test('a slanted cut parts the voxels on its two sides, and removes none', () => {
  const grid = blockOf([20, 36, 20]);
  const { shape, run } = stillScene(grid);
  const [point, normal] = [new Vector3(1, 2.033, 1), new Vector3(0.3, 1, -0.2)];
  shape.cut({ point, normal });
  run(1);
  const isAbove = (voxel) => new Vector3(...voxel).addScalar(0.5).multiplyScalar(0.1).sub(point).dot(normal) > 0;
  const above = [...voxelsOf(grid.size)].filter(isAbove).length;
  expect(countsOf(shape)).toEqual([grid.count - above, above]);
});

test('a cut goes only as far as its radius, and with a width takes a slot', () => {
  const { shape, run } = stillScene(blockOf([30, 20, 2]));
  const cut = (plane) => {
    shape.cut({ normal: [0, 1, 0], ...plane });
    run(1);
    return countsOf(shape);
  };
  expect(cut({ point: [0, 1, 0.1], radius: 2 })).toEqual([1200]);
  expect(cut({ point: [3, 1, 0.1], radius: 1.1 })).toEqual([600, 600]);
  expect(cut({ point: [0, 0.5, 0], width: 0.2 })).toEqual([240, 600, 240]);
});

test('a fracture makes chunks of a sphere, the same for one seed, and loses no voxel', () => {
  const grid = blockOf([40, 40, 6]);
  const fractured = (seed) => {
    const { shape, run } = stillScene(grid, {}, { settings: { 'voxels.minPieceVoxels': 0 } });
    shape.fracture({ position: [2, 2, 0.3], radius: 1.2, pieces: 9, seed });
    run(1);
    return countsOf(shape);
  };
  const [wall, ...chunks] = fractured(1);
  const inSphere = [...voxelsOf(grid.size)].filter(([x, y, z]) => Math.hypot(x - 19.5, y - 19.5, z - 2.5) < 12).length;
  expect([wall, chunks.reduce((sum, count) => sum + count)]).toEqual([9600 - inSphere, inSphere]);
  expect(chunks.filter((count) => count > 10)).toHaveLength(9);
  expect(fractured(1)).toEqual([wall, ...chunks]);
  expect(fractured(2)).not.toEqual([wall, ...chunks]);
});

/** Boxes of three palette indices, on a floor. */
function jumble(seed) {
  const random = seeded(seed);
  const grid = boxesOf([70, 24, 40], [0, 0, 0, 69, 1, 39]);
  for (let box = 0; box < 60; box++) {
    const min = [70, 1, 40].map((side) => Math.floor(side * random()));
    const max = min.map((low, axis) => low + Math.floor((axis === 1 ? 23 : 7) * random()));
    grid.fill(min, max, 1 + (box % 3));
  }
  return grid;
}

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each(['fixed', 'dynamic', 'kinematic'])("a %s shape's colliders are its voxels, after edits too", (body) => {
    const { shape, run, destruction, world } = stillScene(jumble(1), { ...PLACE, body, support: false }, { rapier });
    const random = seeded(2);
    let hits = 0;
    for (let round = 0; round < 8; round++) {
      const brush = { position: inWorld(70 * random(), 10 * random(), 40 * random()), radius: 2 };
      if (round % 3 === 2) shape.add(brush, 2);
      else shape.carve(brush);
      run(1);
      for (let ray = 0; ray < 50; ray++) {
        const origin = inWorld(90 * random() - 10, 30, 60 * random() - 10);
        const direction = inWorld(70 * random(), 0, 40 * random())
          .sub(origin)
          .normalize();
        const hit = castVoxelRay(destruction, { origin, direction });
        const peer = world.castRayAndGetNormal(new rapier.Ray(origin, direction), 1000, true);
        expect(hit?.distance).toEqual(peer ? expect.closeTo(peer.timeOfImpact, 3) : undefined);
        if (!hit) continue;
        hits++;
        const { x, y, z } = hit.voxel;
        expect(vector(hit.normal).distanceTo(peer.normal)).toBeLessThan(1e-3);
        expect(hit.paletteIndex).toBe(shape.get(x, y, z));
        expect(destruction.pick(peer.collider, hit.position)).toEqual({ entity: shape, part: `${x},${y},${z}` });
      }
    }
    expect(hits).toBeGreaterThan(300);
  });

  test('mass, center and inertia follow the voxels and their substances', () => {
    const grid = jumble(3);
    const palette = { 1: { substance: 'wood' }, 2: { material: 'metal' }, 3: { substance: { density: 50 } } };
    const { shape, run, bodyOf } = stillScene(grid, { body: 'dynamic', palette, support: false }, { rapier });
    shape.carve({ position: [1, 0, 1], radius: 1.5 });
    shape.paint({ position: [6, 0, 3], radius: 1 }, 2);
    run(1);
    const points = [...voxelsOf(grid.size)].map((voxel) => ({
      mass: [0, 0.6, 7.85, 0.05][shape.get(...voxel)],
      at: new Vector3(...voxel).addScalar(0.5).multiplyScalar(0.1),
    }));
    const mass = points.reduce((sum, point) => sum + point.mass, 0);
    const center = points.reduce((sum, point) => sum.addScaledVector(point.at, point.mass / mass), new Vector3());
    const body = bodyOf(0);
    expect(body.mass() / mass).toBeCloseTo(1, 5);
    expect(center.distanceTo(body.worldCom())).toBeLessThan(1e-4);

    const toFrame = new Quaternion().copy(body.principalInertiaLocalFrame()).invert();
    for (const axis of [new Vector3(1, 0, 0), new Vector3(1, 2, -1).normalize(), new Vector3(0, 1, 3).normalize()]) {
      const about = ({ mass: own, at }) => own * (at.clone().sub(center).cross(axis).lengthSq() + 0.01 / 6);
      const local = axis.clone().applyQuaternion(toFrame);
      const actual = local.multiply(local).dot(body.principalInertia());
      expect(actual / points.reduce((sum, point) => sum + about(point), 0)).toBeCloseTo(1, 3);
    }
  });

  test('a ball that sleeps on a floor drops into a fresh hole', () => {
    const scene = createScene(rapier);
    const floor = spawnVoxels(scene.destruction, blockOf([100, 2, 20]), { position: [0, 1, 0] });
    const ball = scene.ball({ position: [8.1, 1.3, 1.05] });
    scene.run(150);
    expect(ball.isSleeping()).toBe(true);
    floor.carve({ position: [8.1, 1.1, 1.05], radius: 0.4 });
    scene.run(60);
    expect(ball.translation().y).toBeCloseTo(0.1, 1);
    expect(rayDistance(scene, rapier, [8.3, 3, 1.05], [0, -1, 0])).toBeCloseTo(3, 3);
  });

  test('chunks of a wall fall, and come to rest on voxel ground', () => {
    const { destruction, world, run } = createScene(rapier, { floor: false });
    const grid = boxesOf([120, 24, 120], [0, 0, 0, 119, 1, 119], [50, 2, 58, 69, 19, 61]);
    const shape = spawnVoxels(destruction, grid, { collisionDamage: false });
    shape.fracture({ position: [6, 2, 6], radius: 1.5, pieces: 7 });
    run(1);
    destruction.impact({ position: [6, 1.5, 5.5], radius: 2, impulse: 4000 });
    run(420);
    const [, ...chunks] = shape.pieces().map(({ body }) => world.getRigidBody(body));
    expect(chunks.length).toBeGreaterThanOrEqual(7);
    expect(chunks.filter((chunk) => !chunk.isSleeping() || chunk.worldCom().y < 0.2).length).toBe(0);
  });
});

test.each([
  ['+x', [5, 0.25, 0.35], [-1, 0, 0], [7, 2, 3], 4.2],
  ['-x', [-1, 0.25, 0.35], [2, 0, 0], [0, 2, 3], 1],
  ['+y', [0.15, 1, 0.35], [0, -1, 0], [1, 7, 3], 0.2],
  ['-y', [0.15, -1, 0.35], [0, 1, 0], [1, 0, 3], 1],
  ['+z', [0.15, 0.25, 2], [0, 0, -1], [1, 2, 7], 1.2],
  ['-z', [0.15, 0.25, -2], [0, 0, 1], [1, 2, 0], 2],
])('a ray gives its voxel and the face %s', (face, origin, direction, [x, y, z], distance) => {
  const { shape } = stillScene(blockOf([8, 8, 8], 5));
  const { body } = shape.pieces()[0];
  const hit = { face, voxel: { x, y, z }, paletteIndex: 5, distance: expect.closeTo(distance, 9), body };
  expect(shape.castRay({ origin, direction })).toMatchObject(hit);
  expect(shape.castRay({ origin, direction, maxDistance: 0.9 * distance })).toBeUndefined();
  expect(shape.castRay({ origin, direction: direction.map((value) => -value) })).toBeUndefined();
});

test('a loose piece is edited and hit where it is now, by the coordinates that its voxels had', () => {
  const { shape, run, bodyOf } = stillScene(blockOf([4, 20, 4]));
  shape.cut({ point: [0, 1, 0], normal: [0, 1, 0] });
  run(1);
  const top = bodyOf(1);
  top.setTranslation(vector(top.translation()).add({ x: 10, y: 0, z: 0 }), true);
  const hit = shape.castRay({ origin: [10.05, 5, 0.05], direction: [0, -1, 0] });
  expect([hit.voxel, hit.body]).toEqual([{ x: 0, y: 19, z: 0 }, top.handle]);
  shape.carve({ position: [10.05, 1.95, 0.05], radius: 0.05 });
  run(1);
  expect([shape.get(0, 19, 0), shape.get(1, 19, 0), ...countsOf(shape)]).toEqual([0, 1, 160, 159]);
});
