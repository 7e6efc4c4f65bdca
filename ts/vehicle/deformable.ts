import { Budget } from '../base/budget.js';
import { checkOptions, NOT_NEGATIVE, readBoolean, readNumber, readVector } from '../base/check.js';
import { disposedError, SpallError } from '../base/error.js';
import { rotate, toLocal, toWorld, unrotate } from '../base/pose.js';
import { length, normalize, subtract, type Vec3, type Vec3Like, vecAt } from '../base/vector.js';
import type { Counters } from '../diagnostics/profiler.js';
import type { KernelLattice } from '../kernel/vehicle/lattice.js';
import type { Body } from '../physics/body.js';
import type { Collision } from '../physics/contacts.js';
import { collidersOf } from '../physics/extent.js';
import { joinedTo } from '../physics/joints.js';
import type { Collider, RigidBody } from '../physics/rapier.js';
import type { ColliderOwner, Entity, Outcome } from '../runtime/entity.js';
import { serverDecides } from '../runtime/replication.js';
import type { Objection } from '../runtime/saving.js';
import { Blocks } from './blocks/blocks.js';
import { Crashes } from './crashes.js';
import { Dirt } from './dirt/dirt.js';
import { DirtSystem } from './dirt/system.js';
import { nearestSurface } from './imprint.js';
import type { CarPart } from './parts/api.js';
import type { Plan } from './profile.js';
import { Replica } from './replica.js';
import { blow, patchAt, type Report, YIELD_SPEED } from './report.js';
import { Rubbing } from './rubbing.js';
import type { VehicleSystem } from './system.js';
import type { Wheels, Wheelset } from './wheels/wheels.js';

/** A Rapier body, a Rapier collider, or one of Spall's entities. */
export type Ignorable = { readonly handle: number; isValid(): boolean } | Entity;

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
  /** What `addParts` gave it. */
  readonly parts: readonly CarPart[];
  hit(hit: DentHit): Outcome;
  /** How far a point of the undented body has moved, in the body's space. */
  displacementAt(localPoint: Vec3Like): Vec3;
  /** How much of the paint is gone there, from 0 to 1. */
  scratchAt(localPoint: Vec3Like): number;
  /** Undoes every dent and scratch, and drops the hits that are queued. On a client it does nothing. */
  repair(): void;
  /** How dirty it is at a point, or with none on average, from 0 to 1. */
  dirtAt(localPoint?: Vec3Like): number;
  /** Takes off a share of its dirt. Default 1, all of it. */
  wash(share?: number): Outcome;
  /** What `addWheels` returned. */
  readonly wheels: Wheels | undefined;
  /** Adds something to the list of what leaves no mark on it, or with `false` takes it off. */
  ignore(other: Ignorable, isIgnored?: boolean): void;
}

/** Something that keeps up with one body's lattice, as its collision blocks do. */
export interface Follower {
  /** In a commit, once nodes have moved. Scratches do not count. */
  changed?(): void;
  /** In a commit, once the lattice has been cleared. A restore calls this and then `changed`. */
  repaired?(isRestore: boolean): void;
  /** In a commit, for each report. `moved` is the farthest that a node went. */
  struck?(report: Report, moved: number): void;
  /** In every step, after all commits and before the world steps. Rapier may be changed here. */
  flush?(): void;
  /** At the call to `dispose`, or when the game has removed the body. `VehicleSystem.defer` reaches the next flush. */
  dispose?(): void;
  /** For the body's line of stats. */
  counters?(): Counters;
}

/** In kg/m³ of its box, for a body that is not dynamic: about a car's. */
const NOMINAL_DENSITY = 110;
/** A model may stand out of its colliders' box, but a hit farther off than this is not on it. */
const HIT_MARGIN = 1;
const NO_NODES = new Float32Array();

const refused = (reason: string): Outcome => ({ accepted: false, reason });

export class Deformable implements DeformableBody, ColliderOwner {
  readonly kind = 'deformable';
  readonly substanceName = 'metal';
  readonly entity = this;
  readonly followers: Follower[] = [];
  /** Its `list` has the collision blocks, for drawing. */
  readonly blocks: Blocks;
  parts: readonly CarPart[] = [];
  readonly dirt: Dirt;
  wheels: Wheelset | undefined;
  readonly replica = new Replica(this);
  /** Rises with each change of the lattice. */
  version = 0;
  /** Rises with each repair or restore. */
  generation = 0;
  /** Whether it has any dent or scratch. */
  isDamaged = false;
  isDisposed = false;
  readonly ignored = new WeakSet<object>();
  private readonly reports: Report[] = [];
  private readonly budget = new Budget();
  private readonly crashes = new Crashes(this);
  private readonly rubbing: Rubbing;
  private readonly counts = { hits: 0, scrapes: 0, dropped: 0 };
  private readonly removeCounters: () => void;
  private colliders: Collider[] = [];
  private readonly calls: (() => void)[] = [];
  private joined: { step: number; bodies: Set<RigidBody> } | undefined;
  private lastRead: Float32Array = NO_NODES;
  private restoration: { bytes: Uint8Array; verdict: Objection } | undefined;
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
    body.harmlessSpeed = YIELD_SPEED;
    this.blocks = new Blocks(this);
    this.dirt = new Dirt(system.runtime.system(DirtSystem), this);
    this.followers.push(this.blocks, this.dirt, this.replica);
    // The golden ratio spreads any number of bodies evenly.
    this.rubbing = new Rubbing(this, (system.made * 0.618) % 1);
    this.removeCounters = system.runtime.profiler.addCounters(`body ${id}`, () => this.counters());
    this.claimColliders();
  }

  get mass(): number {
    const rigid = this.body.live;
    const { x, y, z } = subtract(this.plan.box.max, this.plan.box.min);
    return (rigid?.isDynamic() && rigid.mass()) || NOMINAL_DENSITY * x * y * z;
  }

  get hasCalls(): boolean {
    const isWaiting = this.wantsRepair || this.restoration !== undefined || this.calls.length > 0;
    return isWaiting || this.reports.some(({ cause }) => cause === 'hit');
  }

  /** Makes the colliders that its body has now stand for it, in contacts and `pick`, and returns them. */
  claimColliders(): readonly Collider[] {
    const { owners } = this.system.runtime.physics;
    const now = this.body.live ? collidersOf(this.body.live) : [];
    if (now.length === this.colliders.length && now.every((one, at) => one === this.colliders[at])) return now;
    for (const collider of this.colliders) owners.delete(collider);
    for (const collider of now) owners.set(collider, this);
    this.colliders = now;
    return now;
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
    this.alive();
    checkOptions('hit()', hit, ['position', 'direction', 'deltaV', 'radius', 'instigator']);
    const [position, direction] = [readVector('position', hit.position), readVector('direction', hit.direction)];
    if (length(direction) === 0) throw new SpallError('options/invalid', 'direction is zero, so it points nowhere.');
    const deltaV = Math.min(readNumber('deltaV', hit.deltaV, NOT_NEGATIVE), this.plan.maxPlausibleDeltaV);
    const radius = readNumber('radius', hit.radius ?? 0.4, { min: 0, max: 1000 });
    const { physics } = this.system.runtime;
    physics.assertAlive();
    if (!this.body.live) return refused('The body has been removed from the world.');
    this.body.refresh(physics.step);
    if (nearestSurface(this, position).gap > HIT_MARGIN) return refused('The position is not on the body.');
    const { pose } = this.body;
    const patch = patchAt(toLocal(pose, position), unrotate(pose.rotation, normalize(direction)), radius);
    return this.report(blow(patch, deltaV, hit.instigator));
  }

  report(report: Report): Outcome {
    const { runtime, time } = this.system;
    if (!this.plan.dents) return refused('profile.dents is off for this body.');
    if (runtime.isClient && !runtime.link?.isOwned(this)) return serverDecides();
    if (!this.budget.take(runtime.settings['dents.maxReportsPerSecond'], time)) {
      this.counts.dropped++;
      return refused('The body has had all the hits that dents.maxReportsPerSecond allows.');
    }
    this.reports.push(report);
    return { accepted: true };
  }

  /** On a server, what the owner reported. Returns false if a repair or a restore beats it. */
  queueReported(report: Report): boolean {
    return this.plan.dents && !this.wantsRepair && !this.restoration && this.reports.push(report) > 0;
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
    if (this.alive().system.runtime.isClient) return;
    this.wantsRepair = true;
    this.restoration = undefined;
    this.calls.length = 0;
    this.dropReports();
  }

  /** Runs `work` in the next commit, after a repair or a restore and before the hits. A later `repair` drops it. */
  later(work: () => void): void {
    this.calls.push(work);
  }

  queueRestore(bytes: Uint8Array, verdict: Objection): void {
    this.restoration = { bytes, verdict };
  }

  private dropReports(): void {
    this.reports.length = 0;
    this.crashes.clear();
  }

  ignore(other: Ignorable, isIgnored = true): void {
    const key = this.alive().system.readIgnorable('The first argument of ignore()', other);
    this.ignored[readBoolean('isIgnored', isIgnored) ? 'add' : 'delete'](key);
  }

  commit(): void {
    if (this.body.live?.numColliders() !== this.colliders.length) this.claimColliders();
    if (this.wantsRepair) {
      this.wantsRepair = false;
      this.startOver(undefined);
      this.system.runtime.events.emit('repair', { entity: this });
    }
    if (this.restoration) {
      const { bytes, verdict } = this.restoration;
      this.restoration = undefined;
      if (!verdict()) this.startOver(bytes);
    }
    if (this.calls.length > 0) for (const work of this.calls.splice(0)) work();
    this.crashes.settle();
    if (this.reports.length === 0) return;
    const { lattice: scope } = this.system.scopes;
    scope.begin();
    const hasMoved = this.reports.splice(0).filter((report) => this.apply(report)).length > 0;
    scope.end();
    if (hasMoved) for (const follower of this.followers) follower.changed?.();
  }

  private startOver(saved: Uint8Array | undefined): void {
    if (saved) {
      this.lattice.restore(saved);
      // What the body ran into before the restore is not part of the saved world.
      const calls = this.reports.filter(({ cause }) => cause === 'hit');
      this.dropReports();
      this.reports.push(...calls);
    } else this.lattice.repair();
    this.isDamaged = this.lattice.chunksChangedSince(NO_NODES) > 0;
    this.generation++;
    this.version++;
    this.system.runtime.link?.changed(this);
    for (const follower of this.followers) follower.repaired?.(saved !== undefined);
    if (this.isDamaged) for (const follower of this.followers) follower.changed?.();
  }

  /** On a client, once the server's lattice has taken the place of its own. */
  noteReplaced(generation: number): void {
    this.isDamaged = this.lattice.chunksChangedSince(NO_NODES) > 0;
    this.version++;
    if (generation !== this.generation) for (const follower of this.followers) follower.repaired?.(true);
    else if (!this.isDamaged) this.blocks.repaired();
    this.generation = generation;
    if (this.isDamaged) for (const follower of this.followers) follower.changed?.();
  }

  /** Changes the lattice alone. Returns the farthest that a node moved. */
  mark({ patch, push, depth: wanted, scratch }: Report): number {
    const isScratched = scratch > 0 && this.lattice.scratch(patch, scratch);
    const depth = wanted > 0 ? this.lattice.dent(patch, push, wanted) : 0;
    if (isScratched || depth > 0) {
      this.isDamaged = true;
      this.version++;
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
    const event = {
      entity: this,
      position: toWorld(pose, patch.point),
      direction: rotate(pose.rotation, patch.direction),
    };
    this.counts[cause === 'scrape' ? 'scrapes' : 'hits']++;
    if (cause === 'scrape') events.emit('scrape', { ...event, speed, instigator });
    else if (depth > 0) events.emit('dent', { ...event, cause, depth, deltaV: speed, instigator });
    for (const follower of this.followers) follower.struck?.(report, depth);
    return depth > 0;
  }

  afterStep(): void {
    const isAwake = this.body.movedAt === this.system.runtime.physics.step;
    if (this.plan.dents && isAwake && this.replica.feelsCollisions) this.rubbing.watch();
  }

  partAt(): undefined {}

  isHurtBy(other: ColliderOwner | undefined, collider: Collider): boolean {
    const { ignored } = this;
    if (!this.plan.dents || (other && (other.entity === this || ignored.has(other.entity)))) return false;
    return !ignored.has(collider) && !ignored.has(collider.parent() ?? collider);
  }

  /** Whether joints hold the collider to this body. Scenery and other bodies that dent are never its parts. */
  isOwnPart(collider: Collider): boolean {
    const { physics } = this.system.runtime;
    const [rigid, other] = [this.body.live, collider.parent()];
    const mayBePart = (one: RigidBody): boolean =>
      !one.isFixed() && !(one.numColliders() > 0 && this.system.bodyOf(one.collider(0)));
    if (!rigid || !other || !mayBePart(other)) return false;
    if (this.joined?.step !== physics.step) {
      this.joined = { step: physics.step, bodies: joinedTo(physics.world, rigid, mayBePart) };
    }
    return this.joined.bodies.has(other);
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { owner, collider } = collision.parties[1 - side];
    if (!this.isHurtBy(owner, collider) || !this.replica.feelsCollisions) return;
    const { collisions: scope } = this.system.scopes;
    scope.begin();
    this.crashes.note(collision, side);
    this.rubbing.alert();
    scope.end();
  }

  private counters(): Counters {
    const own = {
      generation: this.generation,
      pendingReports: this.reports.length + this.crashes.pendingCount,
      pendingChunks: this.lattice.chunksChangedSince(this.lastRead),
      ...this.counts,
    };
    return Object.assign(own, ...this.followers.map((follower) => follower.counters?.()));
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const follower of this.followers) follower.dispose?.();
    for (const collider of this.colliders) this.system.runtime.physics.owners.delete(collider);
    this.removeCounters();
    this.system.remove(this);
    this.lattice.free();
  }

  alive(): this {
    if (this.isDisposed) throw disposedError('This deformable body');
    return this;
  }
}
