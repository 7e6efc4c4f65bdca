// Blasts: edits that break what their energy can.
import { type Vec3, ZERO } from '../base/vector.js';
import { type Edit, edits } from '../kernel/voxel/edits.js';
import { EVERYWHERE } from './brushes.js';
import type { Piece } from './piece.js';

/** A hit grinds nothing finer than this, in meters, so that smaller voxels do not make a substance stronger. */
const GRAIN = 0.1;

/** Where a blast meets one piece, in that piece's space, which may move before the commit. */
export interface Aim {
  readonly piece: Piece;
  readonly center: Vec3;
  /** In meters. */
  readonly radius: number;
  readonly price: number;
  readonly floor?: { normal: Vec3; height: number };
}

/**
 * What a voxel costs, as a share of the toughness of one face. What falls has energy by its volume, so it pays by volume
 * too: else large voxels would dig craters many times their own size.
 */
export function priceOf(voxelSize: number, isFalling = false): number {
  return isFalling ? voxelSize / GRAIN : Math.min(1, voxelSize / GRAIN);
}

export function blastOf(aim: Aim, energy: number, budget: number): Edit {
  const { piece, center, price, floor = { normal: ZERO, height: 0 } } = aim;
  const { voxelSize, plan, runtime } = piece.shape;
  return edits.blast({
    center,
    radius: Math.min(aim.radius / voxelSize, EVERYWHERE),
    energy: Math.min(energy, 1e60),
    budget: Math.min(budget, 1e60),
    price,
    chunks: plan.support ? runtime.settings['voxels.chunksPerHit'] : 0,
    floor,
  });
}

/** In meters: how far the energy breaks the weakest of their substances. */
export function reachIn(aims: readonly Aim[], energy: number): number {
  let weakest = Infinity;
  for (const { palette } of new Set(aims.map(({ piece }) => piece.shape))) {
    for (const { substance } of palette) weakest = Math.min(weakest, substance.toughness);
  }
  return Math.sqrt(energy / (2 * Math.PI * weakest));
}
