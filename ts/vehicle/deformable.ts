import { readBoolean, readNumber, readVector } from '../base/check.js';
import { disposedError } from '../base/error.js';
import { rotate, toWorld } from '../base/pose.js';
import { subtract, type Vec3, type Vec3Like, vecAt } from '../base/vector.js';
import type { Counters } from '../diagnostics/profiler.js';
import type { KernelLattice } from '../kernel/vehicle/lattice.js';
import type { Body } from '../physics/body.js';
import type { Collision } from '../physics/collision.js';
import type { Motion } from '../physics/motion.js';
import { Parking } from '../physics/parking.js';
import type { Collider, RigidBody } from '../physics/rapier.js';
import type { ColliderOwner, Outcome } from '../runtime/entity.js';
import { serverDecides } from '../runtime/replication.js';
import type { DeformableBody, DentHit, Ignorable } from './api.js';
import { Blocks } from './blocks/blocks.js';
import { Dirt } from './dirt/dirt.js';
import { DirtSystem } from './dirt/system.js';
import type { Follower } from './follower.js';
import { Inbox } from './inbox.js';
import type { Part } from './parts/part.js';
import type { Plan } from './profile.js';
import { readDentHit } from './read-hit.js';
import { Replica } from './replica.js';
import { giveOf, type Report, YIELD_SPEED } from './report.js';
import { Rubbing } from './rubbing.js';
import { Skin } from './skin.js';
import type { VehicleSystem } from './system.js';
import type { Wheelset } from './wheels/wheels.js';
import type { CarWindow } from './windows/windows.js';

/** In kg/m³ of its box, for a body that is not dynamic: about a car's. */
const NOMINAL_DENSITY = 110;
const NO_NODES = new Float32Array();

/** One body's lattice, and what the game may ask of it. All else on a car follows it. */
export class Deformable implements DeformableBody, ColliderOwner {
  readonly kind = 'deformable';
  readonly substanceName = 'metal';
  readonly entity = this;
  readonly followers: Follower[] = [];
  /** Its `list` has the collision blocks, for drawing. */
  readonly blocks: Blocks;
  parts: readonly Part[] = [];
  windows: readonly CarWindow[] = [];
  readonly dirt: Dirt;
  wheels: Wheelset | undefined;
  readonly replica = new Replica(this);
  /** Rises with each change of the lattice. */
  version = 0;
  /** Rises with each change of anything that is drawn of it: its lattice, its dirt, or its parts' states. */
  revision = 0;
  /** Rises with each repair or restore. */
  generation = 0;
  /** Whether it has any dent or scratch. */
  isDamaged = false;
  isDisposed = false;
  readonly skin = new Skin(this);
  readonly inbox = new Inbox(this);
  /** Whether the inbox has anything. It is kept here, so that a quiet step need not look there. */
  hasMail = false;
  readonly motion: Motion;
  readonly parking: Parking;
  private readonly rubbing: Rubbing;
  private readonly counts = { hits: 0, scrapes: 0 };
  private readonly removeCounters: () => void;
  private lastRead: Float32Array = NO_NODES;

  constructor(
    readonly system: VehicleSystem,
    readonly id: string,
    readonly body: Body,
    readonly plan: Plan,
    readonly lattice: KernelLattice,
    public userData: unknown,
  ) {
    body.onLost = () => this.dispose();
    body.harmlessSpeed = YIELD_SPEED;
    this.blocks = new Blocks(this);
    this.dirt = new Dirt(system.runtime.system(DirtSystem), this);
    this.followers.push(this.blocks, this.dirt, this.replica);
    // The golden ratio spreads any number of bodies evenly.
    const phase = (system.made * 0.618) % 1;
    this.rubbing = new Rubbing(this, phase);
    this.motion = system.runtime.physics.motionOf(body.rigid as RigidBody);
    this.parking = this.motion.parking = new Parking(body, this.motion, phase);
    this.removeCounters = system.runtime.profiler.addCounters(`body ${id}`, () => this.counters());
    this.skin.claim();
  }

  get mass(): number {
    const rigid = this.body.live;
    const { x, y, z } = subtract(this.plan.box.max, this.plan.box.min);
    return (rigid?.isDynamic() && rigid.mass()) || NOMINAL_DENSITY * x * y * z;
  }

  /**
   * A copy, to be left as it is. Each node is four numbers: its displacement in the body's space, and its scratch amount.
   * With `plan.counts` as [nx, ny, nz], the node (x, y, z) is number `x + nx * (z + nz * y)`.
   */
  readNodes(): Float32Array {
    this.lastRead = this.alive().lattice.copyNodes();
    return this.lastRead;
  }

  hit(hit: DentHit): Outcome {
    const report = readDentHit(this.alive(), hit);
    if (typeof report === 'string') return { accepted: false, reason: report };
    const { hit: scope } = this.system.scopes;
    scope.begin();
    const outcome = this.inbox.report(report);
    scope.end();
    return outcome;
  }

  displacementAt(localPoint: Vec3Like): Vec3 {
    return vecAt(this.alive().lattice.sample(readVector('localPoint', localPoint)), 0);
  }

  scratchAt(localPoint: Vec3Like): number {
    return this.alive().lattice.sample(readVector('localPoint', localPoint))[3];
  }

  dirtAt(localPoint?: Vec3Like): number {
    const { dirt } = this.alive();
    return localPoint === undefined ? dirt.cover : dirt.amountAt(readVector('localPoint', localPoint));
  }

  wash(share = 1): Outcome {
    readNumber('share', share, { min: 0, max: 1 });
    if (this.alive().system.runtime.isClient) return serverDecides();
    this.dirt.queueWash(share);
    return { accepted: true };
  }

  repair(): void {
    if (!this.alive().system.runtime.isClient) this.inbox.queueRepair();
  }

  ignore(other: Ignorable, isIgnored = true): void {
    const key = this.alive().system.readIgnorable('The first argument of ignore()', other);
    this.skin.ignored[readBoolean('isIgnored', isIgnored) ? 'add' : 'delete'](key);
  }

  commit(): void {
    this.skin.refresh();
    if (!this.hasMail) return;
    this.catchUp();
    this.inbox.commit();
  }

  /** Within a commit, before the pose is used. The game may have moved a parked body since the last step. */
  catchUp(): void {
    if (this.body.isParked) this.body.refresh(this.system.runtime.physics.step);
  }

  /** In a commit. */
  take(reports: readonly Report[]): void {
    const { reports: scope } = this.system.scopes;
    scope.begin();
    const hasMoved = reports.filter((report) => this.apply(report)).length > 0;
    scope.end();
    if (hasMoved) for (const follower of this.followers) follower.changed?.();
  }

  /** In a commit: a restore, or with nothing saved a repair. */
  startOver(saved: Uint8Array | undefined): void {
    if (saved) this.lattice.restore(saved);
    else this.lattice.repair();
    this.isDamaged = this.lattice.chunksChangedSince(NO_NODES) > 0;
    this.generation++;
    this.version++;
    this.revision++;
    this.system.runtime.link?.changed(this);
    for (const follower of this.followers) follower.repaired?.(saved !== undefined);
    if (this.isDamaged) for (const follower of this.followers) follower.changed?.();
  }

  /** On a client, once the server's lattice has taken the place of its own. */
  noteReplaced(generation: number): void {
    this.isDamaged = this.lattice.chunksChangedSince(NO_NODES) > 0;
    this.version++;
    this.revision++;
    if (generation !== this.generation) for (const follower of this.followers) follower.repaired?.(true);
    else if (!this.isDamaged) this.blocks.repaired();
    this.generation = generation;
    if (this.isDamaged) for (const follower of this.followers) follower.changed?.();
  }

  /** Changes the lattice alone. Returns the farthest that a node moved. */
  mark({ patch, push, depth: wanted, scratch }: Report): number {
    const { lattice: scope } = this.system.scopes;
    scope.begin();
    const isScratched = scratch > 0 && this.lattice.scratch(patch, scratch);
    const give = push === 'blow' ? giveOf(patch.direction, this.plan.lengthAxis) : 1;
    const depth = wanted > 0 ? this.lattice.dent(patch, push, give * wanted) : 0;
    scope.end();
    if (isScratched || depth > 0) {
      this.isDamaged = true;
      this.version++;
      this.revision++;
      this.system.runtime.link?.changed(this);
    }
    return depth;
  }

  /** Returns whether any node moved. */
  private apply(wanted: Report): boolean {
    const { events, isClient } = this.system.runtime;
    const report = isClient ? this.replica.guess(wanted) : wanted;
    const { cause, patch, speed, instigator } = report;
    const depth = this.mark(report);
    const { pose } = this.body;
    const position = toWorld(pose, patch.point);
    const direction = rotate(pose.rotation, patch.direction);
    this.counts[cause === 'scrape' ? 'scrapes' : 'hits']++;
    if (cause === 'scrape') events.emit('scrape', { entity: this, position, direction, speed, instigator });
    else if (depth > 0)
      events.emit('dent', { entity: this, position, direction, cause, depth, deltaV: speed, instigator });
    for (const follower of this.followers) follower.struck?.(report, depth);
    return depth > 0;
  }

  afterMove(): void {
    this.parking.watch();
    if (this.plan.dents && this.replica.feelsCollisions) this.rubbing.watch();
  }

  partAt(): undefined {}

  isHurtBy(other: ColliderOwner | undefined, collider: Collider): boolean {
    return this.skin.isHurtBy(other, collider) && this.replica.feels(collider);
  }

  isOwnPart(collider: Collider): boolean {
    return this.skin.isOwnPart(collider);
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { owner, collider } = collision.parties[1 - side];
    if (!this.isHurtBy(owner, collider)) return;
    const { hit: scope } = this.system.scopes;
    scope.begin();
    this.hasMail = true;
    if (!this.rubbing.isPressedBy(collider)) this.inbox.crashes.note(collision, side);
    this.rubbing.alert();
    for (const follower of this.followers) follower.collided?.(collision, side);
    scope.end();
  }

  private counters(): Counters {
    const own = {
      generation: this.generation,
      pendingReports: this.inbox.pendingReports,
      pendingChunks: this.lattice.chunksChangedSince(this.lastRead),
      ...this.counts,
      dropped: this.inbox.dropped,
    };
    return Object.assign(own, ...this.followers.map((follower) => follower.counters?.()));
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const follower of this.followers) follower.dispose?.();
    this.skin.release();
    this.removeCounters();
    this.system.remove(this);
    this.lattice.free();
  }

  alive(): this {
    if (this.isDisposed) throw disposedError('This deformable body');
    return this;
  }
}
