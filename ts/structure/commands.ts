// The commands that do damage or clear it away.
import { describe } from '../base/check.js';
import { cueHit } from './effects.js';
import type { Instance } from './instance.js';
import { cratersOf, retarget } from './live/craters.js';
import type { Cut } from './live/cutter.js';
import { presentOf } from './live/growth.js';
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
  const { system } = instances[0];
  const { step } = system.runtime.physics;
  // Once the world has stepped again, it is too late to let a projectile carry on.
  const upToDate = <Blow extends Strike>(blow: Blow): Blow =>
    retarget(system.runtime.physics.step === step ? blow : { ...blow, collision: undefined });
  const mayCut = instances.some(({ plan }) => plan.isLive) && !(collision && system.cutter.isBehind);
  let isCued = false;
  return {
    instances,
    objection: () => (isTargetLost() ? "The hit's target has left the world." : undefined),
    isCollision: collision !== undefined,
    cuts: mayCut ? () => cutsOf(strike, wounds) : undefined,
    onWait() {
      // It is heard, and throws its chips, when it lands.
      if (!isCued) cueHit(blows.map(upToDate));
      isCued = true;
    },
    apply(commit) {
      for (const instance of instances) commit.involve(instance, hit);
      const [blast, hurts] = [strike && upToDate(strike), wounds.map(upToDate)];
      if (!isCued) cueHit(blast ? [blast, ...hurts] : hurts);
      if (blast) commit.noteBlow(blast, spend(commit.graph, blast));
      if (blast && hit.impulse > 0) commit.pushes.push(blast);
      for (const wound of hurts) inflict(commit, wound);
    },
  };
}

function* cutsOf(strike: Strike | undefined, wounds: readonly Wound[]): Generator<Cut> {
  if (strike && strike.hit.energy > 0) yield* cratersOf(strike, strike.hit.radius, strike.hit.energy);
  for (const wound of wounds) yield* cratersOf(wound, wound.radius, Infinity);
}

/** `leaves` are those of the part that were present at the call. */
export function partCommand(instance: Instance, part: string, leaves: readonly number[], amount: number): Command {
  return {
    instances: [instance],
    objection() {
      // To dispose an object is to take back its calls, which must not fail those of others.
      if (instance.isDisposed || presentOf(instance, leaves).length >= leaves.length) return undefined;
      return `The part ${describe(part)} has left the world: its body was removed.`;
    },
    apply(commit) {
      const present = instance.isDisposed ? [] : presentOf(instance, leaves);
      if (present.length === 0) return;
      const cause = { position: instance.centroidOf(present[0]) };
      commit.involve(instance, cause);
      commit.noteDamage(commit.graph.damageLeaves(instance, Uint32Array.from(present), amount), cause);
    },
  };
}

export function retireCommand(instance: Instance): Command {
  return { instances: [instance], apply: (commit) => commit.retire(instance) };
}
