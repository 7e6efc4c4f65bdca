// Tells an author whether a structure stands. It is solved in a graph of its own, so the world is left as it is.
import { checkOptions, invalid, POSITIVE, readNumber } from '../../base/check.js';
import { disposedError, SpallError } from '../../base/error.js';
import { unrotate } from '../../base/pose.js';
import { KernelGraph } from '../../kernel/graph.js';
import type { Destructible } from '../destructible.js';
import { Instance } from '../instance.js';
import { assertStressed, type BondLoad, bondLoadOf } from './loads.js';
import { materialOf } from './stress.js';

export interface StressReport {
  /** Whether nothing comes loose under its own weight. A structure may crack and still stand. */
  stands: boolean;
  /** How many times its weight it takes before the first bond cracks. */
  margin: number;
  /** The bonds that are nearest their limits, worst first. */
  weakest: BondLoad[];
}

/** A structure that is still cracking after this many answers is taken to fall. */
const MOST_ANSWERS = 200;

/** A copy of a structure, whole and with nothing on it. */
class Trial {
  readonly graph = new KernelGraph();
  /** By their numbers in this graph. The first is the one that was asked about. */
  private readonly members: Instance[];

  constructor(first: Instance) {
    const { graph, supports, runtime } = first.system;
    supports.settle();
    const all = new Set([first]);
    for (const { neighbors } of all) for (const neighbor of neighbors) all.add(neighbor);
    this.members = [...all];
    const copies = this.members.map((instance) => {
      const { asset, home, plan } = instance;
      const copy = { asset, home, index: this.graph.add(asset, plan.scale, plan.strength, true) };
      const anchors = graph.liveBonds(instance).filter(({ otherInstance }) => otherInstance < 0);
      this.graph.setAnchors(
        copy,
        Uint32Array.from(anchors, ({ leaf }) => leaf),
      );
      return copy;
    });
    for (const [at, instance] of this.members.entries()) {
      for (const [before, other] of this.members.slice(0, at).entries()) {
        if (instance.neighbors.has(other))
          this.graph.link(copies[before], copies[at], supports.gapBetween(other, instance));
      }
      const gravity = unrotate(instance.home.rotation, runtime.physics.world.gravity);
      this.graph.stress.bear(copies[at], materialOf(instance), instance.density, gravity);
    }
  }

  /** Returns whether nothing is loose. */
  solve(): boolean {
    const isWhole = this.graph.splitIslands(Infinity, false).length === 0;
    this.graph.stress.solve(Infinity);
    return isWhole;
  }

  loads(): BondLoad[] {
    const [first] = this.members;
    const { converged, rows } = this.graph.stress.loads({ index: 0, asset: first.asset });
    if (!converged) throw new SpallError('stress/unsolved', 'The loads of this structure did not converge.');
    return rows.map((row) => bondLoadOf(row, first, this.members[row.otherInstance], first.home));
  }

  /** Lets it crack until it is at rest. */
  settles(): boolean {
    for (let answer = 0; answer < MOST_ANSWERS; answer++) {
      this.graph.stress.wear(1, 1e9);
      if (!this.solve()) return false;
      if (!this.graph.stress.isBusy) return true;
    }
    return false;
  }
}

function withTrial<T>(target: Destructible, use: (trial: Trial, instance: Instance) => T): T {
  if (!(target instanceof Instance)) throw invalid('The structure', 'a destructible', target);
  if (target.isDisposed) throw disposedError('This destructible');
  assertStressed(target);
  if (!target.footing) throw new SpallError('stress/not-anchored', 'The object is loose. Give it an anchor.');
  const trial = new Trial(target);
  try {
    return use(trial, target);
  } finally {
    trial.graph.free();
  }
}

/** Whether a structure stands as it was built, and its `count` weakest bonds: 10 unless given. It works at once. */
export function checkStress(structure: Destructible, options: { count?: number } = {}): StressReport {
  checkOptions('checkStress()', options, ['count']);
  const count = readNumber('count', options.count ?? 10, { min: 0, integer: true });
  return withTrial(structure, (trial) => {
    const isHeld = trial.solve();
    const bonds = trial.loads().filter(({ b }) => b !== null);
    bonds.sort((a, b) => b.usage - a.usage);
    const margin = isHeld ? 1 / (bonds[0]?.usage ?? 0) : 0;
    return { stands: isHeld && trial.settles(), margin, weakest: bonds.slice(0, count) };
  });
}

/**
 * Scales a structure's compression, tension and shear, up or down, so that it takes `margin` times its own weight:
 * 2 unless given. Returns the new limits, which can be given to `spawn` as part of `substance` from then on.
 */
export function fitStrength(
  structure: Destructible,
  options: { margin?: number } = {},
): { compression: number; tension: number; shear: number } {
  checkOptions('fitStrength()', options, ['margin']);
  const margin = readNumber('margin', options.margin ?? 2, { ...POSITIVE, max: 1e9 });
  return withTrial(structure, (trial, instance) => {
    trial.solve();
    const { compression, tension, shear } = materialOf(instance);
    const worst = trial.loads().reduce((most, { usage }) => Math.max(most, usage), 0);
    if (worst === 0 || tension === 0 || shear === 0) {
      const cause = worst === 0 ? 'No bond of the structure carries a load' : 'Its tension or its shear is 0';
      throw new SpallError('stress/cannot-fit', `${cause}, so no scale gives it that margin.`);
    }
    const scale = worst * margin;
    instance.strengthScale *= scale;
    instance.system.stress.refresh(instance);
    return { compression: compression * scale, tension: tension * scale, shear: shear * scale };
  });
}
