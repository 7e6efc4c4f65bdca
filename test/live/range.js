import { fracture } from 'spall';
import { IcosahedronGeometry } from 'three';
import { volumeOf } from '../support/measure.js';
import { box, fromGeometry } from '../support/shapes.js';

export const DENSITY = 2400;
export const WALL = [6, 3, 0.3];
export const CALM = { live: true, collisionDamage: false };
export const STANDING = { ...CALM, anchor: { below: 0.01 } };

export const whole = (mesh) => fracture(mesh, { pieces: 1 });
export const wallAsset = () => whole(box(...WALL, [0, WALL[1] / 2, 0]));
export const ball = (detail) => fromGeometry(new IcosahedronGeometry(1, detail));
export const shot = (x, y, rest) => ({ position: [x, y, WALL[2] / 2], radius: 0.5, energy: 30_000, ...rest });

/** Each present chunk's meshes and volume, by its ID. The volume is measured here, from the triangles. */
export function chunksOf({ asset, pieceOf }) {
  const chunks = new Map();
  for (const [leaf, piece] of pieceOf.entries()) {
    if (!piece) continue;
    const { id, centroid } = asset.leaf(leaf);
    const chunk = chunks.get(id) ?? { id, meshes: [], volume: 0, centroid, islands: new Set() };
    chunk.meshes.push(asset.mesh(asset.leaves[leaf]));
    chunk.volume += volumeOf(chunk.meshes.at(-1));
    chunk.islands.add(piece.island);
    chunks.set(id, chunk);
  }
  return [...chunks.values()].sort((a, b) => b.volume - a.volume);
}

/** The stored save is of this, so it must never change. */
export const rangeAssets = () => ({
  wall: wallAsset(),
  boulder: whole(ball(17)),
  block: fracture(box(), {
    sites: [
      [-0.2, 0, 0],
      [0.3, 0.1, 0],
    ],
  }),
});

export function buildRange(destruction, { wall, boulder, block } = rangeAssets()) {
  return [
    destruction.spawn(wall, { ...STANDING, id: 'wall' }),
    destruction.spawn(boulder, { ...CALM, id: 'boulder', body: 'fixed', position: [8, 1, 0], substance: 'wood' }),
    destruction.spawn(block, { id: 'block', position: [-8, 0.5, 0] }),
  ];
}

export function shootRange(destruction, [, , block]) {
  for (const hit of [shot(0, 1.5), shot(0.6, 1.2), shot(8, 1, { position: [8, 1, 1] })]) destruction.impact(hit);
  block.cut({ point: [-8, 0.7, 0], normal: [0, 1, 0] });
  for (let step = 0; step < 20; step++) destruction.step();
}
