// What is seen and heard of a destructible's hits, breaks and crumbling.
import { rotate } from '../base/pose.js';
import { addScaled, distance, multiply, normalize, subtract, times, type Vec3 } from '../base/vector.js';
import { colorOf } from '../debris/particles/burst.js';
import { volumeOf } from '../debris/particles/hull-volume.js';
import { ParticleSystem } from '../debris/particles/system.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';
import { nearestTargets, type Strike, type Target } from './strike.js';

/** For a hit that tells no energy: the joules that a newton-second, and a hit at the threshold, count as. */
const JOULES_PER_IMPULSE = 2;
const JOULES_AT_THRESHOLD = 1000;

/** One cue for each instance that the blows of one hit reach. */
export function cueHit(blows: readonly Strike[]): void {
  const { hit, collision } = blows[0];
  const targets: Target[] = [];
  for (const blow of blows) for (const target of blow.targets) if (!target.piece.isRemoved) targets.push(target);
  for (const { piece, point, nearest } of targets.length > 1 ? nearestTargets(targets).values() : targets) {
    const { entity } = piece;
    const { asset, plan, typical } = entity;
    const leaf = asset.leaf(nearest.leaf);
    const centroid = multiply(leaf.centroid, plan.scale);
    const outward = normalize(subtract(point, centroid));
    // A blast may be far from the surface that it reaches.
    const surface = addScaled(point, outward, -Math.min(nearest.distance, distance(point, centroid)));
    const guess = hit.direction ? times(hit.direction, -1) : rotate(piece.pose().rotation, outward);
    const ofPoints = (JOULES_AT_THRESHOLD * hit.hitPoints) / entity.hitPoints.threshold;
    entity.system.runtime.cues.send({
      event: 'hit',
      substance: plan.substance.name,
      strength: collision?.energy ?? (hit.energy || ofPoints || JOULES_PER_IMPULSE * hit.impulse),
      position: piece.toWorld(surface),
      normal: collision ? times(collision.normal, collision.parties[0].owner?.entity === entity ? 1 : -1) : guess,
      size: typical.width,
      depth: () => depthOf(entity, piece.leaves),
      entity: entity.host ?? entity,
      chips: plan.chips,
    });
  }
}

/** Call it before the leaves change pieces. */
export function cueBreak(entity: Instance, leaves: readonly number[], position: Vec3 | undefined): void {
  cueLoss('break', entity, leaves, position ?? entity.centroidOf(leaves[0]));
}

/**
 * Tells that some of a piece's leaves are leaving the world, and fills them with crumbs. Returns false if its object
 * has no crumble particles.
 */
export function leaveCrumbs(piece: Piece, leaves: Uint32Array = piece.leaves): boolean {
  const { entity, body } = piece;
  const { crumbleParticles, substance } = entity.plan;
  if (!crumbleParticles) return false;
  const particles = entity.system.runtime.system(ParticleSystem);
  if (particles.hasRoomForCrumbs) {
    const [pose, drift] = [piece.pose(), body.readDrift()];
    const { spacing, lifetime, fadeTime, color = colorOf(substance.name) } = crumbleParticles;
    const { min, max, contains } = volumeOf(entity.hulls.cover(leaves));
    const velocityAt = (point: Vec3): Vec3 => drift.velocityAt(point);
    particles.fill({ spacing, lifetime, fadeTime, color, min, max, contains, pose, velocityAt });
  }
  cueLoss('crumble', entity, leaves, entity.centroidOf(leaves[0]));
  return true;
}

function cueLoss(event: string, entity: Instance, leaves: ArrayLike<number>, position: Vec3): void {
  const { typical, plan } = entity;
  entity.system.runtime.cues.send({
    event,
    substance: plan.substance.name,
    // About what it takes to crack so much loose.
    strength: 3 * leaves.length * plan.substance.toughness * typical.width ** 2,
    position,
    size: typical.width * Math.cbrt(leaves.length),
    depth: () => depthOf(entity, leaves),
    entity: entity.host ?? entity,
  });
}

/** Of the largest whole chunk among the leaves. */
function depthOf({ asset }: Instance, leaves: ArrayLike<number>): number {
  if (asset.chunks.length === asset.leaves.length || leaves.length === asset.leaves.length) return 0;
  const chunks = asset.tree.coarsest(Uint32Array.from(leaves).sort());
  return chunks.reduce((least, chunk) => Math.min(least, asset.chunks[chunk].depth), Infinity);
}
