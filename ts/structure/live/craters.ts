// What a hit cuts in a live object.
import { pushTo } from '../../base/collections.js';
import type { Vec3 } from '../../base/vector.js';
import type { CutPlan } from '../../kernel/fork.js';
import type { SubstanceName } from '../../settings/substances.js';
import { FEWER_PIECES } from '../coarse.js';
import type { Instance } from '../instance.js';
import type { Island } from '../island.js';
import type { Piece } from '../piece.js';
import { nearestTargets, type Strike, type Target } from '../strike.js';
import type { Cut } from './cutter.js';
import { presentOf } from './growth.js';

const STYLES: Partial<Record<SubstanceName, CutPlan['style']>> = { wood: 'splinters', glass: 'radial', ice: 'radial' };
/** The share of a hit's energy that it takes to open all its new cracks. The rest is for bonds that were there. */
const CRACK_SHARE = 0.6;
/** A crater is this share of a hit's radius, so that the bonds at its rim are in reach too. */
const REACH_SHARE = 0.8;
/** The cracks between 30 pieces have this many times the radius squared, or in a plate, times its thickness. */
const CRACKS_IN_BLOCK = 15;
const CRACKS_IN_PLATE = 19;
const FEWEST_PIECES = 3;

/** The same blow, on whatever has become of the leaves that it reached. */
export function retarget<Blow extends Strike>(blow: Blow): Blow {
  if (!blow.targets.some(isStale)) return blow;
  const heirs = new Map<Island, Target[]>();
  const targets = blow.targets.flatMap((target): Target[] => {
    if (!isStale(target)) return [target];
    const { entity } = target.piece;
    const byPiece = new Map<Piece, number[]>();
    for (const leaf of presentOf(entity, target.leaves)) pushTo(byPiece, entity.pieceOf[leaf] as Piece, leaf);
    return Array.from(byPiece, ([piece, leaves]) => {
      const nearest = { leaf: leaves[0], distance: Infinity };
      const heir = { piece, leaves: new Uint32Array(leaves), point: target.point, nearest };
      pushTo(heirs, piece.island, heir);
      return heir;
    });
  });
  heirs.forEach(findNearest);
  return { ...blow, targets };
}

function isStale({ piece, leaves }: Target): boolean {
  const { asset, origin, isDisposed } = piece.entity;
  return asset !== origin && !isDisposed && (piece.leaves !== leaves || piece.isRemoved);
}

/** Of each instance's chunks in an island, only the nearest is ever acted on, so only its target gets a distance. */
function findNearest(targets: readonly Target[]): void {
  for (const [instance, { point }] of nearestTargets(targets)) {
    const own = targets.filter(({ piece }) => piece.entity === instance);
    const all = new Uint32Array(own.flatMap(({ leaves }) => [...leaves]));
    const found = instance.asset.nearestLeaf(all, point, instance.plan.scale);
    for (const { leaves, nearest } of own) if (leaves.includes(found.leaf)) Object.assign(nearest, found);
  }
}

/** A hit cuts what stands, and the one loose island that is nearest if that is nearer. `reach` is how far it may go. */
export function* cratersOf(blow: Strike, reach: number, energy: number): Generator<Cut> {
  const live = retarget(blow).targets.filter(({ piece }) => piece.entity.plan.isLive && !piece.isRemoved);
  for (const [instance, nearest] of nearestTargets(live)) {
    const own = live.filter(({ piece }) => piece.entity === instance);
    const standing = nearestTargets(own.filter(({ piece }) => piece.island.isStanding)).get(instance);
    for (const target of new Set([nearest, standing ?? nearest])) {
      const { settings, detail } = instance.system.runtime;
      const [leastSize, pieces] = [settings['live.minSize'], settings['live.pieces']];
      const radius = Math.min(REACH_SHARE * reach, target.nearest.distance + radiusFor(instance, energy, pieces));
      if (instance.isDisposed || radius < target.nearest.distance + leastSize) continue;
      const leaves = leavesNear(target.piece, target.point, radius);
      const style = STYLES[instance.plan.substance.name] ?? 'cells';
      // The crater keeps its size, so that a far hit does as much harm.
      const fewer = Math.max(FEWEST_PIECES, Math.round(pieces / FEWER_PIECES ** detail.levelAt(blow.hit.position)));
      yield { instance, leaves, style, point: target.point, radius, leastSize, pieces: fewer };
    }
  }
}

function leavesNear({ entity, island }: Piece, point: Vec3, radius: number): Uint32Array {
  const near = [...island.pieces].filter((piece) => piece.entity === entity && piece.mayReach(point, radius));
  return Uint32Array.from(near.flatMap((piece) => [...piece.leaves])).sort();
}

/** Of the crater whose cracks this energy opens. */
function radiusFor({ origin: { size }, plan: { scale, strength } }: Instance, energy: number, pieces: number): number {
  const area = (CRACK_SHARE * energy) / (strength.joulesPerArea * (strength.bondHealth ?? 1) * Math.sqrt(pieces / 30));
  const thickness = Math.min(Math.abs(size.x * scale.x), Math.abs(size.y * scale.y), Math.abs(size.z * scale.z));
  return Math.max(Math.sqrt(area / CRACKS_IN_BLOCK), area / (CRACKS_IN_PLATE * thickness));
}
