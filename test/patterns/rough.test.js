import { fracture } from 'spall';
import { Box3, Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { areaOf, areaVector, sum, trianglesOf } from '../support/measure.js';
import { createScene, vector } from '../support/scene.js';
import { box, insideOut, together, vase } from '../support/shapes.js';
import { expectWhole, SHAPES } from './checks.js';

const PATTERNS = [
  ['voronoi', { pieces: 8 }],
  ['splinters', { pattern: 'splinters', pieces: 8 }],
  ['radial', { pattern: 'radial', pieces: 8 }],
  ['slices', { pattern: 'slices', angularNoise: 0.3 }],
  ['levels', { pieces: 3, levels: [{ pieces: 3 }] }],
];
const cutFaces = (chunk) => trianglesOf(chunk.mesh).filter(({ material }) => material === 1);
const cutArea = (asset) => sum(asset.leaves.map((leaf) => areaOf(leaf.mesh, (material) => material === 1)));

/** How many times an edge of a mesh goes through the inside of one of its triangles. */
function selfCrossings(mesh) {
  const triangles = trianglesOf(mesh).map(({ corners }) => ({ corners, box: new Box3().setFromPoints(corners) }));
  const [ray, hit] = [new Ray(), new Vector3()];
  let crossings = 0;
  for (const { corners, box } of triangles) {
    const normal = areaVector(corners).normalize();
    const height = (point) => normal.dot(point) - normal.dot(corners[0]);
    for (const other of triangles.filter((other) => other.box.intersectsBox(box))) {
      for (const [at, from] of other.corners.entries()) {
        const to = other.corners[(at + 1) % 3];
        if (height(from) < 1e-5 || height(to) > -1e-5) continue;
        ray.origin.copy(from);
        if (ray.lookAt(to).intersectTriangle(...corners, false, hit)) crossings++;
      }
    }
  }
  return crossings;
}

describe.each(PATTERNS)('rough %s', (_, options) => {
  test.each(SHAPES)('cuts a %s into closed pieces that add up', (_, mesh) => {
    expectWhole(fracture(mesh, { ...options, roughness: 1 }), mesh);
  });

  test.each([
    ['box', box()],
    ['vase', vase(0.02)],
    // The slit lies a millimeter from the middle plane of the slices.
    ['box with a slit', together(box(), insideOut(box(0.6, 0.002, 0.6, [0, 0.002, 0])))],
  ])('pokes through nothing in a %s', (_, mesh) => {
    const asset = fracture(mesh, { ...options, angularNoise: options.angularNoise && 0, roughness: 1 });
    expect(asset.leaves.map((leaf) => selfCrossings(leaf.mesh))).toEqual(asset.leaves.map(() => 0));
  });

  test('stays at rest when it comes apart in zero gravity', () => {
    const scene = createScene(undefined, { gravity: 0 });
    const asset = fracture(box(), { ...options, roughness: 1 });
    const entity = scene.destruction.spawn(asset, { collisionDamage: false });
    scene.run(1);
    for (let hit = 0; hit < 3; hit++) {
      scene.destruction.impact({ position: [0, 0, 0], radius: 5, energy: 1e9, impulse: 1e-9 });
      scene.run(1);
    }
    const bodies = scene.bodiesOf(entity);
    expect(bodies).toHaveLength(asset.leaves.length);
    scene.run(60);
    const { parts } = entity.state();
    for (const { id, centroid } of asset.leaves) {
      expect(vector(scene.world.getRigidBody(parts[id]).worldCom()).distanceTo(centroid)).toBeLessThan(0.01);
    }
  });
});

test('each cut triangle is in two pieces, to the bit, facing both ways', () => {
  const key = (corners) => {
    const names = corners.map((corner) => corner.toArray().join());
    const first = names.indexOf(names.toSorted()[0]);
    return [0, 1, 2].map((step) => names[(first + step) % 3]).join(' ');
  };
  const all = fracture(box(), { roughness: 1 }).leaves.flatMap(cutFaces);
  expect(all.map(({ corners }) => key(corners.toReversed())).sort()).toEqual(
    all.map(({ corners }) => key(corners)).sort(),
  );
});

test('roughness adds area to the cut faces, and changes no crack or bond', () => {
  const [flat, half, full] = [0, 0.5, 1].map((roughness) => fracture(box(), { roughness, seed: 2 }));
  expect(cutArea(half) / cutArea(flat)).toBeGreaterThan(1.005);
  expect(cutArea(full) / cutArea(half)).toBeGreaterThan(1.02);
  expect(full.bonds.map(({ a, b, area }) => [a, b, area])).toEqual(
    flat.bonds.map(({ a, b, area }) => [a, b, expect.closeTo(area, 9)]),
  );
});

test('rough leaves are bonded across parents', () => {
  const { bonds } = fracture(box(), { roughness: 0.5, levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 0] }] });
  const across = bonds.filter(({ a, b }) => a[0] !== b[0]);
  expect(sum(across.map((bond) => bond.area))).toBeCloseTo(1, 1);
});

test('normals show the relief', () => {
  const [chunk] = fracture(box(), { slices: [0, 1, 0], roughness: 1 }).leaves;
  let [agreement, tilt, total] = [0, 0, 0];
  for (const { corners, vertices } of cutFaces(chunk)) {
    const area = areaVector(corners);
    const normal = new Vector3().fromArray(chunk.mesh.attributes.normal.array, 3 * vertices[0]);
    expect(normal.length()).toBeCloseTo(1, 5);
    agreement += area.dot(normal);
    tilt += area.length() * Math.acos(Math.min(1, normal.y));
    total += area.length();
  }
  // Flat normals would agree with the triangles by the face's flat area, which is 1.
  expect(agreement).toBeGreaterThan(1.01);
  expect(tilt / total).toBeGreaterThan(0.15);
});
