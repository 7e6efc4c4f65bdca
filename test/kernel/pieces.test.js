import { fracture, init, slice } from 'spall';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { areaOf, areasByMaterial, areaVector, sum, trianglesOf, volumeOf } from '../support/measure.js';
import { range, seeded } from '../support/random.js';
import { box, fromGeometry, knot, sphere, torus } from '../support/shapes.js';

await init();

const item = (mesh, name, vertex) => {
  const { array, itemSize } = mesh.attributes[name];
  return [...array.subarray(vertex * itemSize, (vertex + 1) * itemSize)];
};
const nearly = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));

/** A box with a material for each side, and an attribute that is linear in position. */
function paintedBox() {
  const mesh = fromGeometry(new THREE.BoxGeometry(2, 2, 2, 2, 3, 1), { groups: true });
  const count = mesh.positions.length / 3;
  mesh.attributes.height = {
    array: Float32Array.from(range(count), (vertex) => 3 * mesh.positions[3 * vertex + 1] + 1),
    itemSize: 1,
  };
  mesh.attributes.color = {
    array: Float32Array.from(range(4 * count), (at) => [0.2, 0.4, 0.6, 1][at % 4]),
    itemSize: 4,
  };
  return mesh;
}

describe.each([
  ['fracture', (mesh) => fracture(mesh, { pieces: 20 }).leaves.map((leaf) => leaf.mesh)],
  ['slice', (mesh) => Object.values(slice(mesh, { normal: [1, 2, 3], point: [0.1, 0, 0] })).flat()],
])('pieces from %s', (_, cut) => {
  const pieces = cut(paintedBox());
  const faces = (wanted) =>
    pieces.flatMap((mesh) =>
      trianglesOf(mesh)
        .filter(({ material }) => wanted(material))
        .map((face) => ({ mesh, ...face })),
    );

  test('keep the area of each material, and put cut faces in the next', () => {
    const areas = areasByMaterial(pieces);
    expect([...areas.keys()].sort()).toEqual(range(7));
    expect(range(6).map((side) => areas.get(side))).toEqual(nearly([4, 4, 4, 4, 4, 4]));
    for (const { groups, indices } of pieces) expect(sum(groups.map((group) => group.count))).toBe(indices.length);
  });

  test('keep every attribute, and the seams between sides', () => {
    for (const { mesh, vertices, corners, material } of faces((material) => material < 6)) {
      for (const [k, vertex] of vertices.entries()) {
        expect(item(mesh, 'height', vertex)).toEqual(nearly([3 * corners[k].y + 1]));
        expect(item(mesh, 'normal', vertex)).toEqual(
          nearly(range(3).map((axis) => (axis === material >> 1 ? 1 - 2 * (material & 1) : 0))),
        );
        if (material === 4)
          expect(item(mesh, 'uv', vertex)).toEqual(nearly([(corners[k].x + 1) / 2, (corners[k].y + 1) / 2]));
      }
    }
  });

  test("give cut faces their own normal, the surface's texel density and its color", () => {
    for (const { mesh, vertices, corners } of faces((material) => material === 6)) {
      const area = areaVector(corners);
      if (area.length() < 1e-3) continue;
      expect(item(mesh, 'normal', vertices[0])).toEqual(nearly(area.clone().normalize().toArray(), 3));
      expect(item(mesh, 'color', vertices[0])).toEqual(nearly([0.2, 0.4, 0.6, 1]));
      const uvArea = areaVector(vertices.map((vertex) => new THREE.Vector3(...item(mesh, 'uv', vertex), 0))).length();
      expect(uvArea / area.length()).toBeCloseTo(1 / 4, 3);
    }
  });
});

test('tangents on cut faces follow the UVs', () => {
  const geometry = new THREE.BoxGeometry();
  geometry.computeTangents();
  const input = fromGeometry(geometry);
  input.attributes.tangent = { array: geometry.attributes.tangent.array, itemSize: 4 };
  for (const mesh of Object.values(slice(input, { normal: [1, 1, 2], point: [0, 0, 0] })).flat()) {
    const expected = new THREE.BufferGeometry()
      .setIndex([...mesh.indices])
      .setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3));
    for (const name of ['normal', 'uv'])
      expected.setAttribute(
        name,
        new THREE.BufferAttribute(mesh.attributes[name].array, mesh.attributes[name].itemSize),
      );
    expected.computeTangents();
    const vertex = mesh.indices.at(-1);
    expect(item(mesh, 'tangent', vertex)).toEqual(
      nearly([...expected.attributes.tangent.array.subarray(4 * vertex, 4 * vertex + 4)], 4),
    );
  }
});

test('normals that a cut blends have a length of 1', () => {
  for (const { mesh } of fracture(sphere()).leaves) {
    for (const vertex of mesh.indices) expect(Math.hypot(...item(mesh, 'normal', vertex))).toBeCloseTo(1, 5);
  }
});

describe('chunks', () => {
  test('of a box cut on a grid have the mass properties and bonds of smaller boxes', () => {
    const sites = range(8).map((corner) => [corner & 1 ? 1 : -1, corner & 2 ? 0.5 : -0.5, corner & 4 ? 1.5 : -1.5]);
    const asset = fracture(box(4, 2, 6), { sites });
    for (const [index, { volume, centroid, inertia }] of asset.leaves.entries()) {
      expect([volume, centroid.x, centroid.y, centroid.z]).toEqual(nearly([6, ...sites[index]]));
      expect(inertia).toEqual(
        nearly([(6 * (1 + 9)) / 12, 0, 0, 0, (6 * (4 + 9)) / 12, 0, 0, 0, (6 * (4 + 1)) / 12], 4),
      );
    }
    expect(asset.bonds).toHaveLength(12);
    for (const { a, b, area, centroid, normal } of asset.bonds) {
      const [from, to] = [a, b].map((id) =>
        new THREE.Vector3().copy(asset.leaves.find((leaf) => leaf.id === id).centroid),
      );
      expect(area).toBeCloseTo(6 / from.distanceTo(to), 5);
      expect(from.clone().lerp(to, 0.5).distanceTo(centroid)).toBeLessThan(1e-5);
      expect(to.sub(from).normalize().distanceTo(normal)).toBeLessThan(1e-5);
    }
  });

  test.each(range(4))(
    'lie in the cells of their sites, and their bonds add up to their cut faces (seed %i)',
    (seed) => {
      const random = seeded(seed);
      const sites = range(30).map(() =>
        new THREE.Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(1.5),
      );
      const asset = fracture(seed % 2 ? knot() : torus(), { sites });
      for (const { id, mesh, volume, centroid } of asset.leaves) {
        const own = sites.reduce((a, b) => (a.distanceTo(centroid) < b.distanceTo(centroid) ? a : b));
        const points = trianglesOf(mesh).flatMap(({ corners }) => corners);
        expect(
          Math.max(
            ...points.map((point) => point.distanceTo(own) - Math.min(...sites.map((site) => point.distanceTo(site)))),
          ),
        ).toBeLessThan(1e-5);
        expect(volume).toBeCloseTo(volumeOf(mesh), 7);
        const bonded = sum(asset.bonds.filter(({ a, b }) => a === id || b === id).map((bond) => bond.area));
        expect(bonded).toBeCloseTo(
          areaOf(mesh, (material) => material === 1),
          5,
        );
      }
    },
  );

  test.each([1, 2, 7, 100, 900])('number %i when that many are asked of a convex mesh', (pieces) => {
    expect(fracture(box(), { pieces }).leaves).toHaveLength(pieces);
  });

  test('are the same for one seed, and others for another', () => {
    const [first, again, other] = [0, undefined, 1].map((seed) => fracture(torus(), { seed }));
    expect(again.hash).toBe(first.hash);
    expect(again.leaves.map((leaf) => [leaf.id, leaf.volume])).toEqual(
      first.leaves.map((leaf) => [leaf.id, leaf.volume]),
    );
    expect(other.hash).not.toBe(first.hash);
  });

  test("hand out copies, which outlive the module's growth and the asset", () => {
    const [input, asset] = [sphere(), fracture(sphere())];
    const { mesh, volume } = asset.leaves[0];
    fracture(fromGeometry(new THREE.SphereGeometry(1, 400, 200))).dispose();
    asset.dispose();
    expect(volumeOf(mesh)).toBeCloseTo(volume, 7);
    slice(input, { normal: [0, 1, 0], point: [0, 0, 0] });
    expect(input).toEqual(sphere());
  });
});
