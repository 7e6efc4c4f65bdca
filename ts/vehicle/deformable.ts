import { checkOptions, NOT_NEGATIVE, readNumber, readVector } from '../base/check.js';
import { disposedError, SpallError } from '../base/error.js';
import { rotate, toLocal } from '../base/pose.js';
import { length, normalize, type Vec3, type Vec3Like, vecAt } from '../base/vector.js';
import type { Counters } from '../diagnostics/profiler.js';
import type { KernelLattice } from '../kernel/lattice.js';
import type { Body } from '../physics/body.js';
import type { Collision } from '../physics/contacts.js';
import { collidersOf } from '../physics/extent.js';
import type { Collider } from '../physics/rapier.js';
import type { ColliderOwner, Entity, Outcome } from '../runtime/entity.js';
import { Blocks } from './blocks/blocks.js';
import type { Plan } from './profile.js';
import { blow, patchAt, type Report } from './report.js';
import type { VehicleSystem } from './system.js';

export interface DentHit {
  position: Vec3Like;
  /** Into the body. */
  direction: Vec3Like;
  /** The speed, in m/s, of the crash into a wall that would be as hard. */
  deltaV: number;
  /** Half the width of what hit. Default 0.4. */
  radius?: number;
  /** Passed on in the `dent` event. */
  instigator?: unknown;
}

/** A body of the game's that dents. Calls queue their changes, and the next step commits them. */
export interface DeformableBody extends Entity {
  hit(hit: DentHit): Outcome;
  /** How far a point of the undented body has moved, in the body's space. */
  displacementAt(localPoint: Vec3Like): Vec3;
  /** How much of the paint is gone there, from 0 to 1. */
  scratchAt(localPoint: Vec3Like): number;
  /** Undoes every dent and scratch, and drops the hits that are queued. */
  repair(): void;
}

/** Something that keeps up with one body's lattice, as its collision blocks do. */
export interface Follower {
  /** In a commit, once nodes have moved. Scratches do not count. */
  changed?(): void;
  /** In a commit, once the lattice has been cleared. A restore calls this and then `changed`. */
  repaired?(): void;
  /** In every step, after all commits and before the world steps. Rapier may be changed here. */
  flush?(): void;
  /** At the call to `dispose`, or when the game has removed the body. `VehicleSystem.defer` reaches the next flush. */
  dispose?(): void;
  /** For the body's line of stats. */
  counters?(): Counters;
}

export class Deformable implements DeformableBody, ColliderOwner {
  readonly kind = 'deformable';
  readonly entity = this;
  readonly followers: Follower[] = [];
  /** Its `list` has the collision blocks, for drawing. */
  readonly blocks: Blocks;
  /** Rises with each change of the lattice. */
  version = 0;
  /** Rises with each repair or restore. */
  generation = 0;
  /** Whether it has any dent or scratch. */
  isDamaged = false;
  isDisposed = false;
  private readonly reports: Report[] = [];
  private readonly claimed = new Set<Collider>();
  private wantsRepair = false;

  constructor(
    readonly system: VehicleSystem,
    readonly id: string,
    readonly body: Body,
    readonly plan: Plan,
    readonly lattice: KernelLattice,
    public userData: unknown,
  ) {
    body.onLost = () => this.dispose();
    for (const collider of body.live ? collidersOf(body.live) : []) this.claim(collider);
    this.blocks = new Blocks(this);
    this.followers.push(this.blocks);
  }

  /** Makes a collider of its body stand for it, in contacts and `pick`. */
  claim(collider: Collider): void {
    this.claimed.add(collider);
    this.system.runtime.physics.owners.set(collider, this);
  }

  /**
   * A copy. Each node is four numbers: its displacement in the body's space, and its scratch amount.
   * With `plan.counts` as [nx, ny, nz], the node (x, y, z) is number `x + nx * (z + nz * y)`.
   */
  readNodes(): Float32Array {
    return this.alive().lattice.copyNodes();
  }

  hit(hit: DentHit): Outcome {
    this.alive();
    checkOptions('hit()', hit, ['position', 'direction', 'deltaV', 'radius', 'instigator']);
    const [position, direction] = [readVector('position', hit.position), readVector('direction', hit.direction)];
    if (length(direction) === 0) throw new SpallError('options/invalid', 'direction is zero, so it points nowhere.');
    const deltaV = Math.min(readNumber('deltaV', hit.deltaV, NOT_NEGATIVE), this.plan.maxPlausibleDeltaV);
    const radius = readNumber('radius', hit.radius ?? 0.4, { min: 0, max: 1000 });
    const { pose } = this.body;
    this.body.refresh(this.system.runtime.physics.step);
    const inward = rotate({ ...pose.rotation, w: -pose.rotation.w }, normalize(direction));
    this.reports.push(blow(patchAt(toLocal(pose, position), inward, radius), deltaV, hit.instigator));
    return { accepted: true };
  }

  displacementAt(localPoint: Vec3Like): Vec3 {
    return vecAt(this.alive().lattice.sample(readVector('localPoint', localPoint)), 0);
  }

  scratchAt(localPoint: Vec3Like): number {
    return this.alive().lattice.sample(readVector('localPoint', localPoint))[3];
  }

  repair(): void {
    this.alive().wantsRepair = true;
    this.reports.length = 0;
  }

  commit(): void {
    if (this.wantsRepair) {
      this.wantsRepair = this.isDamaged = false;
      this.lattice.repair();
      this.generation++;
      this.version++;
      for (const follower of this.followers) follower.repaired?.();
    }
    if (this.reports.length === 0) return;
    for (const { patch, push, depth, scratch } of this.reports.splice(0)) {
      this.lattice.scratch(patch, scratch);
      this.lattice.dent(patch, push, depth);
    }
    this.isDamaged = true;
    this.version++;
    for (const follower of this.followers) follower.changed?.();
  }

  partAt(): undefined {}

  isHurtBy(): boolean {
    return this.plan.dents;
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const sign = side === 0 ? -1 : 1;
    const { normal, position, impulse, parties } = collision;
    const direction = [sign * normal.x, sign * normal.y, sign * normal.z] as const;
    const deltaV = impulse / parties[side].mass;
    if (deltaV > 1.5) this.hit({ position, direction, deltaV, radius: 1 });
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const follower of this.followers) follower.dispose?.();
    for (const collider of this.claimed) this.system.runtime.physics.owners.delete(collider);
    this.system.remove(this);
    this.lattice.free();
  }

  private alive(): this {
    if (this.isDisposed) throw disposedError('This deformable body');
    return this;
  }
}
