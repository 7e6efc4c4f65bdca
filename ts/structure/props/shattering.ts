// When many props break at once, most of their fragments are over the cap from the start. Those never become pieces.
import type { Quota } from '../../runtime/debris-pool.js';
import { leaveCrumbs } from '../effects.js';
import { Launcher } from '../launch.js';
import type { Piece, Remnant } from '../piece.js';
import type { StructureSystem } from '../system.js';
import type { PropInstance } from './prop.js';

/** The fragments of one step's broken props that share a cap. */
export class Shattering {
  private readonly owners: PropInstance[] = [];
  private readonly leaves: number[] = [];
  private readonly launchers = new Map<Piece, Launcher>();
  /** The lightest first. Each is two words: a fragment's number, counted from the last, and its mass. */
  private readonly ranks: Uint32Array;
  private readonly surplus: number;

  /** Takes what is over the cap out of the graph, so that no search need look at it. */
  constructor(
    private readonly system: StructureSystem,
    private readonly props: readonly PropInstance[],
    quota: Quota,
  ) {
    const { owners, leaves } = this;
    const count = props.reduce((sum, prop) => sum + prop.pieceOf.length, 0);
    const ranks = new Uint32Array(2 * count);
    const masses = new Float32Array(ranks.buffer);
    for (const prop of props) {
      const weights = prop.hulls.fragmentWeights(prop.plan.substance.density);
      const density = prop.massOfAll / prop.whole.volume;
      for (let leaf = 0; leaf < weights.length; leaf++) {
        const at = 2 * leaves.length;
        ranks[at] = count - leaves.push(leaf);
        masses[at + 1] = weights[leaf] * density;
        owners.push(prop);
      }
    }
    // Positive floats sort as their bits do, and this sort needs no callback.
    new BigUint64Array(ranks.buffer).sort();
    this.ranks = ranks;
    this.surplus = Math.max(0, count - system.runtime.settings[quota]);
    if (this.surplus === 0) return;

    const isKept = new Uint8Array(count);
    for (let rank = this.surplus; rank < count; rank++) isKept[this.fragmentAt(rank)] = 1;
    const lost = new Uint32Array(count);
    let first = 0;
    for (const prop of props) {
      const { length } = prop.pieceOf;
      let end = 0;
      for (let leaf = 0; leaf < length; leaf++) if (!isKept[first + leaf]) lost[end++] = leaf;
      first += length;
      if (end === 0) continue;
      prop.lastCause = 'budget';
      system.graph.removeLeaves(prop, lost.subarray(0, end));
    }
  }

  private fragmentAt(rank: number): number {
    return this.leaves.length - 1 - this.ranks[2 * rank];
  }

  /** Takes the props out of the world, and adds the fragments that live to `launched`. */
  scatter(launched: Remnant[]): void {
    const { owners, leaves, surplus, props } = this;
    const { runtime, islands } = this.system;
    for (let rank = surplus; rank < leaves.length; rank++) {
      const at = this.fragmentAt(rank);
      launched.push(this.launch(owners[at].pieceOf[leaves[at]] as Piece, leaves[at]));
    }
    const isEachSeen = runtime.events.isHeard('crumble') || props.some((prop) => prop.plan.crumbleParticles);
    // Largest first, since only so many may fade.
    for (let rank = surplus - 1; rank >= 0 && (isEachSeen || runtime.debris.hasRoomToFade); rank--) {
      const at = this.fragmentAt(rank);
      this.seeOff(owners[at], leaves[at]);
    }
    runtime.debris.noteRefused(surplus);
    for (const prop of props) islands.empty(prop);
  }

  private launch(source: Piece, leaf: number): Remnant {
    if (!this.launchers.has(source)) this.launchers.set(source, new Launcher(source));
    return (this.launchers.get(source) as Launcher).launch(leaf);
  }

  private seeOff(prop: PropInstance, leaf: number): void {
    const { runtime, islands } = this.system;
    const source = prop.pieceOf[leaf] as Piece;
    if (runtime.events.isHeard('crumble') && !prop.host) {
      const [parts, mass] = [[prop.asset.leaf(leaf).id], prop.massOf(leaf)];
      islands.reportCrumble({ entity: prop, parts, mass, position: prop.centroidOf(leaf), cause: 'budget' });
    }
    if (prop.plan.crumbleParticles) leaveCrumbs(source, Uint32Array.of(leaf));
    else if (runtime.debris.hasRoomToFade) islands.fade([this.launch(source, leaf)]);
  }
}
