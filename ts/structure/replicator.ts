// Destructibles over the network. A client takes the server's bonds, and finds the islands itself.
import { compose, invert, type Pose } from '../base/pose.js';
import { distance } from '../base/vector.js';
import { Body } from '../physics/body.js';
import type { Entity } from '../runtime/entity.js';
import type { Replicator } from '../runtime/replication.js';
import { typeOf } from './checkpoints.js';
import type { Commit } from './commit.js';
import type { Instance } from './instance.js';
import { followCuts } from './live/growth.js';
import type { Piece } from './piece.js';
import { type Carrier, carried, type ReplicaState, readState, writeState } from './replica-state.js';
import type { StructureSystem } from './system.js';

/** A body that a client has just made serves for the server's if their origins are this near, in meters. */
const SAME_ORIGIN = 0.002;

export class StructureReplicator implements Replicator<Instance> {
  readonly feature = 'structure';
  readonly relays = ['damage', 'cue hit'];
  readonly write = writeState;
  /** On a client: the server's last word on each instance, the key of each body, and what waits for the commit. */
  private readonly states = new WeakMap<Instance, ReplicaState>();
  private readonly keys = new WeakMap<Body, number>();
  private readonly due = new Map<Instance, boolean>();

  constructor(private readonly system: StructureSystem) {}

  holds(entity: Entity): boolean {
    return this.system.instances.get((entity as Instance).index) === entity;
  }

  shape({ asset }: Instance): string {
    return `the asset ${asset.hash()}`;
  }

  hash(instance: Instance): string {
    return this.system.graph.hash(instance);
  }

  bodies(instance: Instance): [number, Body][] {
    const { isClient } = this.system.runtime;
    const pieces = carried(instance).filter(({ body }) => body.type === 'dynamic');
    return pieces.map(({ island, body }) => [isClient ? (this.keys.get(body) ?? -1) : island.birth, body]);
  }

  read(instance: Instance, bytes: Uint8Array, isNews: boolean): void {
    this.states.set(instance, readState(instance, bytes));
    this.due.set(instance, isNews && this.due.get(instance) !== false);
  }

  get hasWork(): boolean {
    return this.due.size > 0;
  }

  /** On a client. All of a step's states go in together, since bonds may join their instances. */
  restoreAll(commit: Commit): void {
    const { due } = this;
    for (const instance of due.keys()) if (instance.isDisposed) due.delete(instance);
    const crumbling = new Map([...due].map(([instance, isNews]) => [instance, this.restore(instance, isNews)]));
    for (const [instance, isNews] of [...due]) {
      // News of a neighbor may be on its way, so only a snapshot can tell that a joined instance has gone wrong.
      const mayJudge = !isNews || instance.neighbors.size === 0;
      if (mayJudge && this.hash(instance) !== this.states.get(instance)?.hash) this.startOver(instance);
    }
    for (const [instance, isNews] of due) {
      const leaves = crumbling.get(instance) ?? [];
      commit.involve(instance);
      if (!isNews) commit.hushed.add(instance);
      else if (leaves.length > 0) commit.crumble(instance, leaves);
    }
    due.clear();
  }

  /** Returns the leaves that have left the graph, and must still be seen to crumble out of their pieces. */
  private restore(instance: Instance, isNews: boolean): number[] {
    const { graph, islands } = this.system;
    const { checkpoint, cause } = this.states.get(instance) as ReplicaState;
    const damage = followCuts(instance, checkpoint);
    const { missing } = graph.restore(instance, typeOf(instance), damage, Uint32Array.of(instance.index));
    const leaving = new Set(missing.filter((leaf) => instance.pieceOf[leaf]));
    if (isNews) {
      const pieces = new Set([...leaving].map((leaf) => instance.pieceOf[leaf] as Piece));
      const whole = [...pieces].filter((piece) => piece.leaves.every((leaf) => leaving.has(leaf)));
      islands.crumble(whole, cause);
    }
    const rest = Uint32Array.from(leaving).filter((leaf) => instance.pieceOf[leaf]);
    if (isNews) graph.removeLeaves(instance, rest);
    else islands.dropLeaves(instance, rest);
    return [...rest];
  }

  /** Damage cannot be taken back, so the instance and all that are joined to it are made whole and damaged anew. */
  private startOver(first: Instance): void {
    const joined = new Set([first]);
    for (const member of joined) for (const neighbor of member.neighbors) joined.add(neighbor);
    if (![...joined].every((member) => this.system.canRenew(member))) return;
    for (const member of joined) this.system.renew(member);
    this.system.supports.settle();
    for (const member of joined) {
      if (!this.states.has(member)) continue;
      this.due.set(member, false);
      this.restore(member, false);
    }
  }

  /** Once the islands have been split, puts each on a body like the server's. */
  place(instance: Instance): void {
    for (const carrier of this.states.get(instance)?.carriers ?? []) this.carry(instance, carrier);
  }

  private carry(instance: Instance, { key, leaf, offset }: Carrier): void {
    const piece = instance.pieceOf[leaf];
    if (!piece || piece.island.isStanding) return;
    const { body } = piece;
    const isOriginal = body === instance.body;
    const fits = offset ? !isOriginal && (this.keys.get(body) ?? key) === key && hasOrigin(piece, offset) : isOriginal;
    const carrier = fits ? body : offset ? new Body('dynamic', compose(piece.pose(), invert(offset))) : instance.body;
    this.keys.set(carrier, key);
    if (!fits)
      this.system.islands.move(
        piece.island,
        carrier,
        compose(offset ?? instance.offset, invert(piece.offset)),
        !!offset,
      );
  }
}

function hasOrigin({ offset: { position, rotation: a } }: Piece, other: Pose): boolean {
  const b = other.rotation;
  return (
    distance(position, other.position) < SAME_ORIGIN &&
    Math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) > 1 - 1e-6
  );
}
