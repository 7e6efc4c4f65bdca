import { addScaled, dot, subtract, type Vec3 } from '../base/vector.js';
import type { Damage, KernelGraph } from '../kernel/graph.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import { hasBlocks, reachBlocks } from './coarse.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';

/** A piece that a hit reaches. The point is in its instance's space, so the piece may move before the commit. */
export interface Target {
  readonly piece: Piece;
  /** The piece's leaves when it was hit. */
  readonly leaves: Uint32Array;
  readonly point: Vec3;
  readonly nearest: { leaf: number; distance: number };
}

/** A hit that waits for the next commit. */
export interface Strike {
  readonly hit: Hit;
  readonly targets: readonly Target[];
  readonly collision?: Collision<ColliderOwner>;
}

export function findTargets(pieces: Iterable<Piece>, position: Vec3, radius: number, targets: Target[]): void {
  for (const piece of pieces) {
    if (!piece.mayBeWithin(position, radius)) continue;
    const point = piece.toLocal(position);
    const nearest = piece.nearestLeaf(point);
    if (nearest.distance <= radius) targets.push({ piece, leaves: piece.leaves, point, nearest });
  }
}

/** For each instance, the target that holds its nearest chunk. */
export function nearestTargets(targets: readonly Target[]): Map<Instance, Target> {
  const nearest = new Map<Instance, Target>();
  for (const target of targets) {
    const best = nearest.get(target.piece.entity);
    if (!best || target.nearest.distance < best.nearest.distance) nearest.set(target.piece.entity, target);
  }
  return nearest;
}

/** Spends a strike's energy on the bonds in its radius. */
export function spend(graph: KernelGraph, { hit, targets }: Strike): Damage[] {
  const present = targets.filter(({ piece }) => !piece.isRemoved && !piece.entity.plan.prop);
  if (hit.energy === 0) return [];
  const [nearest, level] = [nearestTargets(present), present[0]?.piece.entity.system.runtime.detail.take(hit.position)];
  const isCoarse = (instance: Instance): boolean => level > 0 && hasBlocks(instance);
  for (const target of present) {
    const { entity, leaves } = target.piece;
    if (isCoarse(entity)) reachBlocks(graph, target, hit.radius, level, nearest.get(entity) === target);
    else graph.reach(entity, leaves, target.point, hit.radius);
  }
  // The chunk that was hit can always come off, even if it is wider than the radius.
  for (const [instance, target] of nearest) {
    if (!isCoarse(instance)) graph.reach(instance, Uint32Array.of(target.nearest.leaf), target.point, Infinity);
  }
  return graph.strike(hit.energy);
}

/** The pieces that a collision with `piece` may crack: its island's, in neighboring objects too. */
function joinedTo({ entity, island }: Piece): Iterable<Piece> {
  if (entity.neighbors.size === 0) return island.pieces;
  const beside = island.isStanding ? [...entity.neighbors].flatMap((neighbor) => [...neighbor.pieces]) : [];
  const joined = [...island.pieces, ...beside.filter((other) => other.island.isStanding)];
  return joined.filter((other) => other.entity.collisionRule === 'energy');
}

/** Where a blow comes out of a lone chunk. */
function farSideOf(piece: Piece, { position, normal }: Collision<ColliderOwner>): Vec3 {
  return addScaled(position, normal, 2 * dot(subtract(piece.toWorld(piece.measure.centroid), position), normal));
}

/** The strike that a collision makes on a piece, if it is hard enough. `share` of its energy may go into cracks. */
export function strikeOf(
  piece: Piece,
  collision: Collision<ColliderOwner>,
  side: 0 | 1,
  share: number,
): Strike | undefined {
  const { entity, island } = piece;
  const { speed, parties } = collision;
  const [self, other] = [parties[side], parties[1 - side]];
  // A loose piece that took far more impulse than it kept has passed it on to its neighbors.
  const isWedged = collision.driven === side && collision.impulse > 3 * collision.gainOf(side);
  if (!piece.canCrack && !isWedged) return undefined;

  // Up to the safe speed the object only flexes, unless something much heavier than itself is behind the blow.
  const flexing = Math.min((2 * collision.energy) / speed ** 2, island.mass);
  const excess = collision.energy - 0.5 * flexing * entity.plan.substance.safeSpeed ** 2;
  const energy = excess * share * (other.owner?.isHurtBy(piece, self.collider) ? 0.5 : 1);
  if (!(energy > 0)) return undefined;

  const { width, bondJoules } = entity.typical;
  const radius = width * (1 + 0.5 * Math.cbrt(energy / bondJoules));
  const targets: Target[] = [];
  const position = island.hasBonds || !isWedged ? collision.position : farSideOf(piece, collision);
  const pieces = isWedged ? [...entity.pieces].filter((one) => one.island.hasBonds) : joinedTo(piece);
  findTargets(pieces, position, radius, targets);
  const instigator = other.owner?.entity;
  const hit = { position, radius, energy, hitPoints: 0, impulse: 0, direction: undefined, target: entity, instigator };
  return targets.length > 0 ? { hit, targets, collision } : undefined;
}
