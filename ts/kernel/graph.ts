import { GraphHandle } from '../../wasm/spall.js';
import { toHex } from '../base/hasher.js';
import type { Pose } from '../base/pose.js';
import { type Vec3, vecAt } from '../base/vector.js';
import type { KernelAsset } from './asset.js';
import { callKernel } from './module.js';
import { packPose, packStance, type Stance, unpackStance } from './saving.js';
import { KernelStress } from './stress.js';

/** An instance, as the graph knows it. */
export interface Member {
  readonly index: number;
  readonly asset: KernelAsset;
}

export interface Strength {
  /** Without one, each bond has the asset's, or 1. */
  bondHealth: number | undefined;
  /** One unit of a bond's health takes `joules`, plus `joulesPerArea` for each of its square meters. */
  joules: number;
  joulesPerArea: number;
}

export interface Damage {
  instance: number;
  health: number;
  joules: number;
  bondsBroken: number;
}

export interface WoundRule {
  threshold: number;
  accumulates: boolean;
  /** Damage falls linearly to 0 at this distance. It may be infinite. */
  fadesBy: number;
  supportDepth: number;
  /** A bit for each depth whose chunks take none of the hit. */
  immuneDepths: number;
}

/** Chunks that left an island to form a loose one, as pairs of instance and leaf. */
export type Split = Uint32Array;

export interface BondRow {
  leaf: number;
  /** Both are -1 for the foundation. */
  otherInstance: number;
  otherLeaf: number;
  /** In the instance's space. */
  centroid: Vec3;
  health: number;
  fullHealth: number;
}

const DAMAGE_ROW = 4;
const BOND_ROW = 8;

/** The support graph in the module. */
export class KernelGraph {
  /** Whether anything may have come loose that `splitIslands` has not yet told of. */
  isUnsettled = false;
  private readonly handle = callKernel(() => new GraphHandle());
  readonly stress = new KernelStress(this.handle, () => {
    this.isUnsettled = true;
  });

  /** One that `isHeld` must be given its anchors before the next split. */
  add(asset: KernelAsset, scale: Vec3, strength: Strength, isHeld: boolean): number {
    const stretch = Float64Array.of(scale.x, scale.y, scale.z);
    const costs = Float64Array.of(strength.bondHealth ?? 0, strength.joules, strength.joulesPerArea);
    return callKernel(() => this.handle.addInstance(asset.handle, stretch, costs, isHeld));
  }

  /** `leaves` must be in order. */
  setAnchors({ index, asset }: Member, leaves: Uint32Array): void {
    this.change(() => this.handle.setAnchors(index, asset.handle, leaves));
  }

  /** Gives an instance the new leaves of its fork. Returns those that are anchored, or were cut from one that was. */
  grow({ index, asset }: Member): Uint32Array {
    return this.change(() => this.handle.grow(index, asset.handle));
  }

  /** Wears the bonds of `leaves` that a blade went through. */
  sever({ index, asset }: Member, leaves: Uint32Array, planes: Float64Array): Damage {
    return damageAt(
      this.change(() => this.handle.sever(index, asset.handle, leaves, planes)),
      0,
    );
  }

  /** Bonds the standing chunks of `a` to those of `b` from `firstLeaf` on, where they touch. Returns whether any do. */
  link(a: Member & { home: Pose }, b: Member & { home: Pose }, gap: number, firstLeaf = 0): boolean {
    const places = Float64Array.of(a.index, ...packPose(a.home), b.index, ...packPose(b.home));
    return this.change(() => this.handle.link(a.asset.handle, b.asset.handle, places, firstLeaf, gap)) > 0;
  }

  remove({ index }: Member): void {
    this.isUnsettled = true;
    this.handle.removeInstance(index);
  }

  removeLeaves({ index }: Member, leaves: Uint32Array): void {
    this.isUnsettled = true;
    this.handle.removeLeaves(index, leaves);
  }

  /** Marks for the next `strike` those bonds of `leaves` that are within `radius` of a point in the instance's space. */
  reach({ index }: Member, leaves: Uint32Array, point: Vec3, radius: number): void {
    this.handle.reach(index, leaves, point.x, point.y, point.z, radius);
  }

  /** Marks every bond that leads out of `leaves`, which must be in order, and none between them. */
  reachAround({ index }: Member, leaves: Uint32Array, point: Vec3): void {
    this.handle.reachAround(index, leaves, point.x, point.y, point.z);
  }

  strike(joules: number): Damage[] {
    const table = this.change(() => this.handle.strike(joules));
    return Array.from({ length: table.length / DAMAGE_ROW }, (_, row) => damageAt(table, row * DAMAGE_ROW));
  }

  /** Takes `health` from each bond that leads out of `leaves`, which must be in order. */
  damageLeaves({ index }: Member, leaves: Uint32Array, health: number): Damage {
    const row = this.change(() => this.handle.damageLeaves(index, leaves, health));
    return damageAt(row, 0);
  }

  /** Breaks all its bonds. */
  shatter({ index }: Member): void {
    this.change(() => this.handle.shatter(index));
  }

  hitPointsTaken({ index }: Member): number {
    return this.handle.hitPointsTaken(index);
  }

  /** Marks for the next `wound` those of `leaves` that are within `radius` of a point in the instance's space. */
  reachLeaves({ asset }: Member, leaves: Uint32Array, point: Vec3, scale: Vec3, radius: number): void {
    const query = Float64Array.of(point.x, point.y, point.z, scale.x, scale.y, scale.z, radius);
    callKernel(() => this.handle.reachLeaves(asset.handle, leaves, query));
  }

  /** The leaf `touched` takes the full points. `reached` are the leaves that the threshold reached. */
  wound({ index, asset }: Member, points: number, rule: WoundRule, touched = -1): Damage & { reached: number[] } {
    const { threshold, accumulates, fadesBy, supportDepth, immuneDepths } = rule;
    const packed = Float64Array.of(threshold, Number(accumulates), fadesBy, supportDepth, immuneDepths);
    const table = this.change(() => this.handle.wound(index, asset.handle, points, packed, touched));
    return { ...damageAt(table, 0), reached: Array.from(table.subarray(DAMAGE_ROW)) };
  }

  /** Looks at about `budget` bonds at most. */
  splitIslands(budget: number, dropsUnreached: boolean): Split[] {
    const table = callKernel(() => this.handle.splitIslands(budget, dropsUnreached));
    this.isUnsettled = table[0] === 1;
    const splits: Split[] = [];
    for (let at = 1; at < table.length; at += 1 + 2 * table[at]) {
      splits.push(table.subarray(at + 1, at + 1 + 2 * table[at]));
    }
    return splits;
  }

  liveBonds({ index }: Member): BondRow[] {
    const table = callKernel(() => this.handle.liveBonds(index));
    return Array.from({ length: table.length / BOND_ROW }, (_, row) => {
      const at = row * BOND_ROW;
      return {
        leaf: table[at],
        otherInstance: table[at + 1],
        otherLeaf: table[at + 2],
        centroid: vecAt(table, at + 3),
        health: table[at + 6],
        fullHealth: table[at + 7],
      };
    });
  }

  checkpoint({ index, asset }: Member, stance: Stance): Uint8Array {
    return callKernel(() => this.handle.checkpoint(index, asset.handle, packStance(stance)));
  }

  /** Throws unless the checkpoint is sound and fits. */
  checkCheckpoint({ index, asset }: Member, bodyType: number, bytes: Uint8Array): void {
    callKernel(() => this.handle.restore(index, asset.handle, bodyType, bytes, new Uint32Array()));
  }

  /** `peers` are all the instances that are restored in this step. The caller removes the `missing` leaves. */
  restore(member: Member, bodyType: number, bytes: Uint8Array, peers: Uint32Array): Stance & { missing: Uint32Array } {
    const table = this.change(() => this.handle.restore(member.index, member.asset.handle, bodyType, bytes, peers));
    const end = 1 + table[0];
    return { ...unpackStance(table.subarray(end)), missing: Uint32Array.from(table.subarray(1, end)) };
  }

  hash({ index }: Member): string {
    return toHex(this.handle.hash(index));
  }

  counts(): { chunks: number; bonds: number; bondsVisited: number } {
    const [chunks, bonds, bondsVisited] = this.handle.counts();
    return { chunks, bonds, bondsVisited };
  }

  free(): void {
    this.handle.free();
  }

  private change<T>(work: () => T): T {
    this.isUnsettled = true;
    return callKernel(work);
  }
}

function damageAt(table: Float64Array, at: number): Damage {
  return { instance: table[at], health: table[at + 1], joules: table[at + 2], bondsBroken: table[at + 3] };
}
