// Hits in hit points. Each instance has its own rule, so one hit makes a wound for each that it reaches.
import { distance, multiply, type Vec3 } from '../base/vector.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import { depthsTooFine } from './coarse.js';
import type { Commit } from './commit.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';
import { findTargets, nearestTargets, type Strike, type Target } from './strike.js';

/** Even a hit with no radius must find the chunk that it is on: within this share of a chunk's width. */
const LEAST_REACH = 1e-3;

export interface Wound extends Strike {
  readonly instance: Instance;
  /** After the cap. */
  readonly points: number;
  readonly radius: number;
}

export function woundOf(instance: Instance, hit: Hit): Wound | undefined {
  const { points, radius } = sizeOf(instance, hit.hitPoints);
  const targets: Target[] = [];
  findTargets(instance.pieces, hit.position, Math.max(radius, LEAST_REACH * instance.typical.width), targets);
  return targets.length > 0 ? { instance, hit, targets, points, radius } : undefined;
}

/** A collision's force is its impulse over one step. It hurts only the island that was hit. */
export function woundOfCollision(
  { entity: instance, island }: Piece,
  collision: Collision<ColliderOwner>,
  side: 0 | 1,
  timestep: number,
): Wound | undefined {
  const { position, impulse, parties } = collision;
  const { points, radius } = sizeOf(instance, (impulse / timestep) * instance.hitPoints.forceToDamage);
  const targets: Target[] = [];
  // Colliders only approach the chunks, so the point may lie a little off them.
  const own = [...island.pieces].filter((piece) => piece.entity === instance);
  findTargets(own, position, radius + instance.typical.width, targets);
  if (!(points > 0) || targets.length === 0) return undefined;
  const instigator = parties[1 - side].owner?.entity;
  const hit = {
    position,
    radius,
    energy: 0,
    hitPoints: points,
    impulse: 0,
    direction: undefined,
    target: instance,
    instigator,
  };
  return { instance, hit, targets, points, radius, collision };
}

function sizeOf({ hitPoints, asset, plan }: Instance, offered: number): { points: number; radius: number } {
  const points = hitPoints.cap > 0 ? Math.min(offered, hitPoints.cap) : offered;
  const width = (axis: keyof Vec3): number => Math.abs(asset.size[axis] * plan.scale[axis]);
  const meanWidth = (width('x') + width('y') + width('z')) / 3;
  return { points, radius: (points / hitPoints.threshold) * hitPoints.damageToRadius * meanWidth };
}

export function inflict(commit: Commit, wound: Wound): void {
  const { instance, points, radius, collision } = wound;
  const targets = wound.targets.filter(({ piece }) => !piece.isRemoved);
  if (targets.length === 0) return;
  const { threshold, accumulate, falloff, collisionDepths, crumbleLeaves } = instance.hitPoints;
  const { scale, supportDepth, isLive } = instance.plan;
  for (const { piece, point } of targets) {
    // What a cut leaves of a live object borders on the crater, but is not in it.
    const isInside = (leaf: number): boolean =>
      distance(multiply(instance.asset.leaf(leaf).centroid, scale), point) <= radius;
    commit.graph.reachLeaves(instance, isLive ? piece.leaves.filter(isInside) : piece.leaves, point, scale, radius);
  }
  const tooFine = depthsTooFine(
    instance,
    targets[0].nearest.leaf,
    instance.system.runtime.detail.take(wound.hit.position),
  );
  const switchedOff = collision ? collisionDepths.reduce((bits, isOn, depth) => bits + (isOn ? 0 : 2 ** depth), 0) : 0;
  const rule = {
    threshold,
    accumulates: accumulate,
    fadesBy: falloff === 'linear' ? radius : Infinity,
    supportDepth,
    immuneDepths: (switchedOff | tooFine) >>> 0,
  };
  const touched = collision && !isLive ? nearestTargets(targets).get(instance)?.nearest.leaf : undefined;
  const { reached, ...damage } = commit.graph.wound(instance, points, rule, touched);
  commit.noteBlow(wound, [damage], points);
  if (crumbleLeaves && reached.length > 0) commit.crumble(instance, reached);
}
