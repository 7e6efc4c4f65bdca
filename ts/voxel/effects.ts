// What is only for show: particles in the voxels' colors, and cues for sound and dust.
import { addScaled, normalize, subtract, times, type Vec3, vec, vecAt } from '../base/vector.js';
import { ParticleSystem } from '../debris/particles/system.js';
import type { Crumbs } from '../kernel/voxel/piece.js';
import { EVERYWHERE } from './brushes.js';
import type { Piece } from './piece.js';

/** In m/s: what a hit or a tool throws, and what merely falls apart. */
const THROWN = 4.5;
const DROPPED = 0.7;
/** Each particle stands for more voxels when there are many, and is up to this many times as wide. */
const MOST_GROWTH = 1.5;

export function centerOfCrumbs(piece: Piece, { sample }: Crumbs): Vec3 {
  const sum = vec();
  for (let at = 0; at < sample.length; at += 4) addScaled(sum, vecAt(sample, at), 4 / sample.length, sum);
  return piece.centerOf(sum);
}

/** They fly away from `source`, or with none they fall. `most` limits how many are shown. */
export function throwCrumbs(piece: Piece, crumbs: Crumbs, source?: Vec3, most = Infinity): void {
  const { runtime, voxelSize, palette } = piece.shape;
  const { count, sample } = crumbs;
  const particles = runtime.system(ParticleSystem);
  const center = source ?? centerOfCrumbs(piece, crumbs);
  if (!particles.isInSight(center)) return;
  const drift = piece.body.readDrift();
  const size = 0.7 * voxelSize * Math.min(MOST_GROWTH, Math.cbrt((4 * count) / sample.length));
  const stride = 4 * Math.max(1, Math.ceil(sample.length / 4 / most));
  for (let at = 0; at < sample.length; at += stride) {
    const position = piece.centerOf(vecAt(sample, at));
    particles.emit({
      kind: 'crumb',
      position,
      count: 1,
      size,
      color: palette[sample[at + 3]].color,
      speed: source ? THROWN : DROPPED,
      direction: times(normalize(subtract(position, center)), 0.3),
      velocity: drift.velocityAt(position),
    });
  }
}

/** For the voxel nearest to `position`. With no `strength`, it is that of a crack across the piece. */
export function sendCue(
  event: 'hit' | 'break' | 'crumble',
  piece: Piece,
  position: Vec3,
  strength?: number,
  normal?: Vec3,
): void {
  const { shape, grid } = piece;
  const voxel = piece.nearest(position, EVERYWHERE)?.voxel;
  if (!voxel) return;
  const { substance, color } = shape.palette[grid.get(voxel.x, voxel.y, voxel.z)];
  const size = Math.min(3, shape.voxelSize * Math.cbrt(grid.count));
  shape.runtime.cues.send({
    event,
    substance: substance.name,
    strength: strength ?? substance.toughness * size * size,
    position,
    normal,
    size,
    entity: shape,
    chips: { color },
  });
}
