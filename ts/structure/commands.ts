// The commands that do damage or clear it away.
import { describe } from '../base/check.js';
import { cueHit } from './effects.js';
import type { Instance } from './instance.js';
import { type Strike, spend } from './strike.js';
import type { Command } from './transactions.js';
import { inflict, type Wound } from './wound.js';

/** One hit: its joules and impulse, and its hit points on each instance. */
export function hitCommand(strike: Strike | undefined, wounds: readonly Wound[]): Command {
  const blows = strike ? [strike, ...wounds] : wounds;
  const instances = [...new Set(blows.flatMap(({ targets }) => targets.map(({ piece }) => piece.entity)))];
  const { hit, collision } = blows[0];
  const isTargetLost = (): boolean =>
    !collision && hit.target !== undefined && !instances[0].isDisposed && instances[0].pieces.size === 0;
  return {
    instances,
    objection: () => (isTargetLost() ? "The hit's target has left the world." : undefined),
    apply(commit) {
      for (const instance of instances) commit.involve(instance, hit);
      cueHit(blows);
      if (strike) commit.noteBlow(strike, spend(commit.graph, strike));
      if (strike && hit.impulse > 0) commit.pushes.push(strike);
      for (const wound of wounds) inflict(commit, wound);
    },
  };
}

/** `leaves` are those of the part that were present at the call. */
export function partCommand(instance: Instance, part: string, leaves: readonly number[], amount: number): Command {
  return {
    instances: [instance],
    objection() {
      // To dispose an object is to take back its calls, which must not fail those of others.
      if (instance.isDisposed || leaves.every((leaf) => instance.pieceOf[leaf])) return undefined;
      return `The part ${describe(part)} has left the world: its body was removed.`;
    },
    apply(commit) {
      if (instance.isDisposed) return;
      const cause = { position: instance.centroidOf(leaves[0]) };
      commit.involve(instance, cause);
      commit.noteDamage(commit.graph.damageLeaves(instance, Uint32Array.from(leaves), amount), cause);
    },
  };
}

export function retireCommand(instance: Instance): Command {
  return { instances: [instance], apply: (commit) => commit.retire(instance) };
}
