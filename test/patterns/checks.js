// What must hold for any asset that fracture() makes.
import { Box3 } from 'three';
import { expect } from 'vitest';
import { areaOf, isClosed, sum, volumeOf } from '../support/measure.js';
import { box, knot, sphere, together, torus, vase } from '../support/shapes.js';

export const SHAPES = [
  ['box', box()],
  ['pane', box(1.2, 0.8, 0.006)],
  ['plank far from the origin', box(2, 0.04, 0.2, [30, 5, -10])],
  ['sphere', sphere()],
  ['torus', torus()],
  ['knot', knot()],
  ['vase', vase()],
  ['two boxes', together(box(1), box(0.5, 0.5, 0.5, [1, 0, 0]))],
];

export const boxOf = (chunk) => new Box3().setFromArray(chunk.mesh.positions);

export const sizeOf = (chunk) => boxOf(chunk).max.sub(boxOf(chunk).min);

/** Chunks are closed and hold what they say. Roots add up to the mesh, and children to their parent. */
export function expectWhole(asset, mesh) {
  const totals = new Map();
  for (const chunk of asset.chunks) {
    const volume = volumeOf(chunk.mesh);
    expect(isClosed(chunk.mesh), `chunk ${chunk.id} is closed`).toBe(true);
    expect(volume).toBeGreaterThan(0);
    expect(chunk.volume / volume).toBeCloseTo(1, 1);
    totals.set(chunk.parent, (totals.get(chunk.parent) ?? 0) + volume);
  }
  for (const [id, total] of totals) {
    const whole = id === null ? mesh : asset.chunks.find((chunk) => chunk.id === id).mesh;
    expect(Math.abs(total / volumeOf(whole) - 1)).toBeLessThan(1e-4);
  }
  const outer = sum(asset.leaves.map((leaf) => areaOf(leaf.mesh, (index) => index !== asset.interiorMaterialIndex)));
  expect(outer / areaOf(mesh)).toBeCloseTo(1, 4);
}

/** Each flat cut face is shared with neighbors, so a leaf's bonds add up to its cut area. */
export function expectBondsCoverCuts(asset) {
  for (const leaf of asset.leaves) {
    const bonded = sum(asset.bonds.filter(({ a, b }) => a === leaf.id || b === leaf.id).map((bond) => bond.area));
    const cut = areaOf(leaf.mesh, (index) => index === asset.interiorMaterialIndex);
    expect(Math.abs(bonded - cut), `bonds of ${leaf.id}`).toBeLessThanOrEqual(0.01 * cut);
  }
}
