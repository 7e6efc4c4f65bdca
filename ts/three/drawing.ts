import { blend, compose, identityPose, type Pose } from '../base/pose.js';
import { adjacencyOf } from '../kernel/adjacency.js';
import type { Body } from '../physics/body.js';
import type { Instance } from '../structure/instance.js';
import type { Piece, Remnant } from '../structure/piece.js';
import type { DrawnLeaves } from './drawn-leaves.js';
import { shrink } from './fading.js';
import { writePose } from './pose-table.js';

/** A piece as it was last drawn. */
interface Entry {
  readonly piece: Remnant;
  /** The piece's, so that a look at one that lies still need not fetch it. */
  readonly body: Body;
  readonly leaves: Uint32Array;
  /** What it is one solid with. */
  readonly solid: object;
  isPlaced: boolean;
}

/** How many more leaves a view may bare in this frame. */
export interface Allowance {
  leaves: number;
}

const scratch = identityPose();
const matrix = new Float32Array(16);

/** Keeps one destructible's drawn leaves in line with its pieces. */
export class Drawing {
  private readonly entries = new Map<Remnant, Entry>();
  private readonly entryOf: (Entry | undefined)[] = [];
  /** Leaves that have lost a neighbor, and may have more faces to draw. */
  private readonly bared = new Set<number>();
  private layoutVersion = -1;
  /** Those that fade, or moved in the last two steps. One that has lain still for longer tells when it moves again. */
  private active: Entry[] = [];
  /** Whether others than those may need placing. */
  hasStirred = false;
  isShown = false;

  constructor(
    private readonly instance: Instance,
    readonly leaves: DrawnLeaves,
  ) {}

  /** Places what has moved since the step `since`, and returns the last step in which anything did. */
  update(step: number, alpha: number, since: number, allowance: Allowance): number {
    const { bared } = this;
    const isStale = !this.isShown || this.layoutVersion !== this.instance.layoutVersion;
    if (isStale || bared.size > 0) this.leaves.begin();
    if (isStale) this.lay();
    if (bared.size > 0) this.bare(allowance);
    this.isShown = true;
    let movedAt = bared.size > 0 ? step : -1;
    if (this.hasStirred || isStale) this.active = [...this.entries.values()];
    this.hasStirred = false;
    const { active } = this;
    let kept = 0;
    for (const entry of active) {
      const { piece, body } = entry;
      movedAt = Math.max(movedAt, body.movedAt);
      if (body.movedAt >= step - 1 || this.instance.fading.has(piece)) active[kept++] = entry;
      if (entry.isPlaced && body.movedAt < since) continue;
      entry.isPlaced = true;
      const pose = poseOf(piece, step, alpha);
      writePose(matrix, 0, pose, body.opacity < 1 ? shrink(pose, body.opacity, piece.measure) : 1);
      this.leaves.place(entry.leaves, matrix);
    }
    active.length = kept;
    return movedAt;
  }

  /** Looks only at the pieces that have changed, and at their neighbors. New leaves are hidden until they are placed. */
  lay(): void {
    const { entries, entryOf, instance } = this;
    const { pieces, fading, pieceOf } = instance;
    const isFirst = entries.size === 0;
    this.layoutVersion = instance.layoutVersion;
    const known = entryOf.length;
    while (entryOf.length < pieceOf.length) entryOf.push(undefined);
    const stale: Entry[] = [];
    const fresh: Entry[] = [];
    entries.forEach((entry, piece) => {
      if (piece.leaves === entry.leaves && (pieces.has(piece as Piece) || fading.has(piece))) return;
      entries.delete(piece);
      stale.push(entry);
    });
    const enter = (piece: Remnant): void => {
      if (entries.has(piece)) return;
      const { body, leaves } = piece;
      const entry = { piece, body, leaves, solid: (piece as Piece).island ?? piece, isPlaced: false };
      entries.set(piece, entry);
      fresh.push(entry);
      for (let at = 0; at < leaves.length; at++) entryOf[leaves[at]] = entry;
    };
    pieces.forEach(enter);
    fading.forEach(enter);

    // A prop comes wholly apart, so none of its leaves has a neighbor to look at.
    const bared = instance.plan.prop || isFirst ? undefined : this.bared;
    for (const entry of stale) this.leave(entry, bared);
    for (let index = 0; index < fresh.length; index++) {
      const { leaves } = fresh[index];
      for (let at = 0; at < leaves.length; at++) if (!bared || !this.leaves.has(leaves[at])) this.show(leaves[at]);
    }
    // A cut's new leaves have taken over the bonds of the old.
    for (let leaf = known; bared && leaf < entryOf.length; leaf++) this.findBared(leaf, bared);
  }

  private bare(allowance: Allowance): void {
    for (const leaf of this.bared) {
      if (allowance.leaves <= 0) return;
      this.bared.delete(leaf);
      if (this.show(leaf)) allowance.leaves--;
    }
  }

  /** Takes away the leaves of a piece that are gone, and finds those that have lost a neighbor to it, or with it. */
  private leave(old: Entry, bared: Set<number> | undefined): void {
    const { entryOf } = this;
    const { leaves } = old;
    for (let index = 0; index < leaves.length; index++) {
      if (entryOf[leaves[index]] !== old) continue;
      entryOf[leaves[index]] = undefined;
      this.leaves.remove(leaves[index]);
    }
    for (let index = 0; bared && index < leaves.length; index++) {
      if (entryOf[leaves[index]]?.solid !== old.solid) this.findBared(leaves[index], bared);
    }
  }

  private findBared(leaf: number, bared: Set<number>): void {
    const { entryOf } = this;
    const { starts, others } = adjacencyOf(this.instance.asset);
    const solid = entryOf[leaf]?.solid;
    for (let at = starts[leaf]; at < starts[leaf + 1]; at++) {
      if (entryOf[others[at]]?.solid !== solid) bared.add(leaf).add(others[at]);
    }
  }

  /** Returns whether it drew more. */
  private show(leaf: number): boolean {
    const { entryOf, instance } = this;
    const entry = entryOf[leaf];
    if (!entry) return false;
    const { solid } = entry;
    const isAlone =
      entry.leaves.length === 1 &&
      instance.hasSplit &&
      !(solid as Piece['island']).hasBonds &&
      !instance.fading.has(entry.piece);
    // The step in which a crater comes apart has enough to do, so its faces are drawn ahead, out of sight.
    const isBare = isAlone || (entry.piece as Piece).isPostponed;
    const hasGrown = this.leaves.show(leaf, isBare ? undefined : (other) => entryOf[other]?.solid === solid);
    if (hasGrown && entry.isPlaced) {
      entry.isPlaced = false;
      if (!this.active.includes(entry)) this.active.push(entry);
    }
    return hasGrown;
  }
}

export function poseOf({ body, offset }: Remnant, step: number, alpha: number): Pose {
  const pose = body.movedAt === step && alpha < 1 ? blend(body.previous, body.pose, alpha, scratch) : body.pose;
  return compose(pose, offset, scratch);
}
