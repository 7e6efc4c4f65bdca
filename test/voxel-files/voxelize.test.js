import { voxelize } from 'spall/voxel';
import { BoxGeometry, CylinderGeometry, PlaneGeometry, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { factsOf, loadMesh, MODELS } from '../support/models.js';
import { failure } from '../support/scene.js';
import { box, fromGeometry, insideOut, together, torus } from '../support/shapes.js';
import { voxelsOf } from './write-vox.js';

const centerOf = ({ position, voxelSize }, voxel) =>
  new Vector3(...voxel).addScalar(0.5).multiplyScalar(voxelSize).add(position);

function countRegions(grid) {
  const left = new Map(voxelsOf(grid).map(([x, y, z]) => [`${[x, y, z]}`, [x, y, z]]));
  let regions = 0;
  for (const [key, start] of left) {
    regions++;
    left.delete(key);
    for (const stack = [start]; stack.length > 0; ) {
      const voxel = stack.pop();
      for (let face = 0; face < 6; face++) {
        const next = voxel.with(face >> 1, voxel[face >> 1] + 2 * (face & 1) - 1);
        if (left.delete(`${next}`)) stack.push(next);
      }
    }
  }
  return regions;
}

test('a box is exactly its voxels: inside out, doubled, or with a side missing', () => {
  const whole = box(1, 0.6, 0.3, [5, 0.3, 0]);
  for (const mesh of [whole, insideOut(whole), together(whole, whole), { ...whole, indices: whole.indices.slice(6) }]) {
    const { grid, position } = voxelize(mesh, { voxelSize: 0.1 });
    expect([grid.size, grid.count]).toEqual([{ x: 10, y: 6, z: 3 }, 180]);
    expect(new Vector3(4.5, 0, -0.15).distanceTo(position)).toBeLessThan(1e-6);
  }
  expect(voxelize(whole, { resolution: 10, solid: false }).grid.count).toBe(180 - 8 * 4 * 1);
});

test('overlapping shells give their union, and a cavity stays empty', () => {
  expect(voxelize(together(box(1), box(1, 1, 1, [0.5, 0.5, 0])), { voxelSize: 0.1 }).grid.count).toBe(2000 - 250);
  expect(voxelize(together(box(1), insideOut(box(0.6))), { voxelSize: 0.1 }).grid.count).toBe(1000 - 216);
});

test('round things hold the voxels whose centers are inside', () => {
  const ball = voxelize(fromGeometry(new SphereGeometry(1, 96, 64)), { resolution: 32 });
  expect(Math.max(...voxelsOf(ball.grid).map((voxel) => centerOf(ball, voxel).length()))).toBeLessThan(1);
  expect(ball.grid.count / ((4 / 3) * Math.PI * 16 ** 3)).toBeCloseTo(1, 1.7);
  const { grid } = voxelize(torus(), { resolution: 28 });
  expect([grid.get(14, 14, 4), grid.get(4, 14, 4)]).toEqual([0, 1]);
});

test('sheets and rods thinner than a voxel are kept, and hold together', () => {
  expect(voxelize(fromGeometry(new PlaneGeometry(1, 2)), { voxelSize: 0.1 }).grid.count).toBe(200);
  const sheet = fromGeometry(new PlaneGeometry(2, 2).rotateX(0.7).rotateY(0.5));
  const rod = fromGeometry(new CylinderGeometry(0.004, 0.004, 3).rotateZ(0.6).rotateY(0.4));
  for (const mesh of [sheet, rod, together(rod, fromGeometry(new BoxGeometry(0.8, 0.8, 0.8).rotateY(0.3)))]) {
    const { grid } = voxelize(mesh, { voxelSize: 0.1 });
    expect(new Set(voxelsOf(grid).map(([, y]) => y)).size).toBe(grid.size.y);
    expect(countRegions(grid)).toBe(1);
  }
});

test('colors are taken where each voxel is, and fitted into the palette', () => {
  const mesh = box(1);
  const byte = (value) => Math.round(255 * (value + 0.5));
  const color = (triangle, weights) => {
    const corners = weights.map((weight, at) =>
      new Vector3().fromArray(mesh.positions, 3 * mesh.indices[3 * triangle + at]).multiplyScalar(weight),
    );
    const { x, y, z } = corners.reduce((sum, corner) => sum.add(corner));
    return (byte(x) << 16) | (byte(y) << 8) | byte(z);
  };
  const made = voxelize(mesh, { resolution: 24, solid: false, color });
  const errors = voxelsOf(made.grid).flatMap((voxel) =>
    [...centerOf(made, voxel)].map((value, channel) =>
      Math.abs(made.grid.palette[4 * voxel[3] + channel] - byte(value)),
    ),
  );
  expect(Math.max(...errors)).toBeLessThan(40);
  const plain = voxelize(mesh, { resolution: 8, color: () => 0x123456 }).grid;
  expect([...plain.palette.subarray(4 * plain.get(4, 4, 4)).subarray(0, 3)]).toEqual([0x12, 0x34, 0x56]);
});

test('bad input is named', () => {
  const cases = [
    [{ positions: new Float32Array() }, {}, /^mesh\/empty/],
    [{ positions: new Float32Array(9).fill(Number.NaN) }, {}, /^mesh\/not-finite/],
    [{ positions: new Float32Array(9), indices: Uint16Array.of(0, 1, 3) }, {}, /^mesh\/index-out-of-range/],
    [box(), { voxelSize: 1e-9 }, /^limit\/exceeded/],
    [box(), { voxelSize: 0.1, resolution: 4 }, /not both/],
    [box(), { color: () => 'red' }, /color\(\) returns/],
  ];
  for (const [mesh, options, message] of cases) expect(failure(() => voxelize(mesh, options))).toMatch(message);
});

describe.skipIf(MODELS.length === 0)('real models', () => {
  test.each(MODELS)('%s gives voxels', async (name) => {
    const { grid, voxelSize } = voxelize(await loadMesh(name), { resolution: 40 });
    expect(Math.max(...Object.values(grid.size))).toBe(40);
    expect(grid.count).toBeGreaterThanOrEqual(40);
    const { closed, shells, signedVolume } = factsOf(name) ?? {};
    const expected = Math.abs(signedVolume) / voxelSize ** 3;
    if (closed && shells === 1 && expected > 4000) expect(Math.abs(grid.count / expected - 1)).toBeLessThan(0.1);
  });
});
