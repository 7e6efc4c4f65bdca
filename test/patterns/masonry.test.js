import { masonry } from 'spall';
import { Box3 } from 'three';
import { describe, expect, test } from 'vitest';
import { areaVector, isClosed, sum, trianglesOf, volumeOf } from '../support/measure.js';
import { failure, vector } from '../support/scene.js';

const boxOf = (chunk) => new Box3().setFromArray(chunk.mesh.positions);
const door = { x: -0.5, y: 0, width: 1, height: 2 };
const window = { x: 1.125, y: 1, width: 0.75, height: 1 };
const wall = { rows: 12, columns: 8, size: [4, 3, 0.25] };

test('a stacked wall has rows × columns bricks that fill its size, from the center of its base', () => {
  const { leaves, bonds } = masonry({ rows: 3, columns: 5, size: { x: 5, y: 1.5, z: 0.25 } });
  expect(leaves).toHaveLength(15);
  expect(bonds).toHaveLength(3 * 4 + 2 * 5);
  for (const [index, brick] of leaves.entries()) {
    const [row, column] = [Math.floor(index / 5), index % 5];
    expect(brick.id).toBe(`brick-${row}-${column}`);
    expect(boxOf(brick).min.toArray()).toEqual([column - 2.5, row / 2, -0.125]);
    expect(boxOf(brick).max.toArray()).toEqual([column - 1.5, (row + 1) / 2, 0.125]);
    expect(brick.inertia[0]).toBeCloseTo((0.125 * (0.5 ** 2 + 0.25 ** 2)) / 12, 12);
  }
});

test('a brick is closed, with outward normals and a whole texture on each face', () => {
  const [{ mesh, volume }] = masonry(wall).leaves;
  expect(isClosed(mesh)).toBe(true);
  expect(volumeOf(mesh)).toBeCloseTo(volume, 9);
  for (const { corners, vertices } of trianglesOf(mesh)) {
    const normal = mesh.attributes.normal.array.subarray(3 * vertices[0]);
    expect(areaVector(corners).normalize().dot({ x: normal[0], y: normal[1], z: normal[2] })).toBeCloseTo(1);
  }
  expect([...mesh.attributes.uv.array]).toEqual(new Array(6).fill([0, 0, 1, 0, 1, 1, 0, 1]).flat());
});

test('every second staggered course has a half brick at each end', () => {
  const { leaves } = masonry({ rows: 2, columns: 3, size: [3, 1, 1], staggered: true });
  expect(leaves.map((brick) => boxOf(brick).max.x - boxOf(brick).min.x)).toEqual([1, 1, 1, 0.5, 1, 1, 0.5]);
});

describe.each([false, true])('with openings, staggered %s', (staggered) => {
  const build = () => masonry({ ...wall, staggered, openings: [door, window] });

  test('the bricks fill all but the openings', () => {
    const { leaves } = build();
    expect(sum(leaves.map((brick) => brick.volume))).toBeCloseTo((4 * 3 - 2 - 0.75) * 0.25, 9);
    for (const { x, y, width, height } of [door, window]) {
      const hole = new Box3().setFromArray([x - width / 2, y, -1, x + width / 2, y + height, 1]).expandByScalar(-1e-4);
      expect(leaves.filter((brick) => boxOf(brick).intersectsBox(hole))).toEqual([]);
    }
  });

  test('the bonds are the faces that bricks share', () => {
    const { leaves, bonds } = build();
    let shared = 0;
    for (const [index, a] of leaves.entries()) {
      for (const b of leaves.slice(index + 1)) {
        const joint = boxOf(a).intersect(boxOf(b));
        const { x, y, z } = joint.getSize(vector(a.centroid));
        if (joint.isEmpty() || x + y === 0) continue;
        shared++;
        const bond = bonds.find((bond) => bond.a === a.id && bond.b === b.id);
        expect(bond.area).toBeCloseTo((x + y) * z, 6);
        expect(joint.getCenter(vector(a.centroid)).distanceTo(bond.centroid)).toBeLessThan(1e-6);
        expect(bond.normal).toEqual({ x: Number(x === 0), y: Number(y === 0), z: 0 });
      }
    }
    expect(bonds).toHaveLength(shared);
  });
});

test.each([
  [{ rows: 0 }, /options\/invalid: rows/],
  [{ columns: 1.5 }, /options\/invalid: columns/],
  [{ size: [1, 0, 1] }, /options\/invalid: size.y/],
  [{ size: undefined }, /options\/invalid: size/],
  [{ rows: 1e6, columns: 1e6 }, /limit\/exceeded.*200000/],
  [{ stagered: true }, /options\/unknown.*"staggered"/],
  [{ openings: [{ ...door, width: -1 }] }, /openings\[0\].width/],
  [{ openings: [{ ...door, x: 9 }] }, /on the wall/],
  [{ openings: [{ x: 0, y: 0, width: 9, height: 9 }] }, /leave a brick/],
])('masonry refuses %j', (options, message) => {
  expect(failure(() => masonry({ ...wall, ...options }))).toMatch(message);
});
