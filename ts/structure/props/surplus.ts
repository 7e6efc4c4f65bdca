// When many props break at once, most of their fragments are over the cap from the start. Those never become pieces.
import type { Split } from '../../kernel/graph.js';
import type { Quota } from '../../runtime/debris-pool.js';
import { leaveCrumbs } from '../effects.js';
import { launch } from '../launch.js';
import type { Piece } from '../piece.js';
import type { StructureSystem } from '../system.js';
import { PropInstance } from './prop.js';
import { quotaOf } from './rules.js';

interface Fragment {
  readonly prop: PropInstance;
  readonly split: Split;
  readonly mass: number;
}

/** Takes the smallest of this step's fragments out of the world, and returns the splits that are left. */
export function withoutSurplus(system: StructureSystem, splits: Split[]): Split[] {
  const { settings, debris } = system.runtime;
  const fresh: Record<Quota, Fragment[]> = { 'debris.maxLive': [], 'debris.maxPersistent': [] };
  for (const split of splits) {
    const prop = system.instanceAt(split[0]);
    if (!(prop instanceof PropInstance) || !prop.isShattering) continue;
    fresh[quotaOf(prop.rules)].push({ prop, split, mass: prop.massOf(split[1]) });
  }
  const surplus = Object.entries(fresh).flatMap(([quota, fragments]) => {
    const cap = settings[quota as Quota];
    return fragments.length > cap ? fragments.sort((a, b) => b.mass - a.mass).slice(cap) : [];
  });
  if (surplus.length === 0) return splits;

  const lost = new Map<PropInstance, number[]>();
  // Largest first, since only so many may fade.
  for (const { prop, split } of surplus) {
    if (!lost.get(prop)?.push(split[1])) lost.set(prop, [split[1]]);
    seeOff(system, prop, split[1]);
  }
  for (const [prop, leaves] of lost) {
    prop.lastCause = 'budget';
    system.islands.loseLeaves(prop, Uint32Array.from(leaves));
  }
  debris.noteRefused(surplus.length);
  return splits.filter((split) => system.instanceAt(split[0]).pieceOf[split[1]]);
}

function seeOff({ runtime, islands }: StructureSystem, prop: PropInstance, leaf: number): void {
  const source = prop.pieceOf[leaf] as Piece;
  if (runtime.events.isHeard('crumble') && !prop.host) {
    const [parts, mass] = [[prop.asset.leaf(leaf).id], prop.massOf(leaf)];
    islands.reportCrumble({ entity: prop, parts, mass, position: prop.centroidOf(leaf), cause: 'budget' });
  }
  if (prop.plan.crumbleParticles) leaveCrumbs(source, Uint32Array.of(leaf));
  else if (runtime.debris.hasRoomToFade) islands.fade([launch(source, leaf)]);
}
