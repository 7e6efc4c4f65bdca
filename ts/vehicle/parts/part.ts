import { centerOf } from '../../base/box.js';
import { NOT_NEGATIVE, readNumber } from '../../base/check.js';
import { type Pose, rotate, toWorld } from '../../base/pose.js';
import { add, dot, subtract, times, type Vec3 } from '../../base/vector.js';
import type { Debris, Ending } from '../../runtime/debris-pool.js';
import type { Outcome } from '../../runtime/entity.js';
import type { CarPart, PartKind, PartState } from './api.js';
import type { KeptDents } from './kept-dents.js';
import { SWINGING, TORN } from './kinds.js';
import type { PartBody } from './part-body.js';
import type { Parts } from './parts.js';
import type { PartPlan } from './plan.js';

/** What a part looks like once it has left the body, in the body's space. */
export interface PartShape {
  readonly hull: Float32Array;
  readonly dents: KeptDents;
}

/** One part. Its damage is what is committed, and its state follows that as soon as it can. */
export class Part implements CarPart, Debris {
  state: PartState = 'latched';
  damageTaken = 0;
  waitingFor: CarPart['waitingFor'];
  /** Set from when its hull lands. */
  shape: PartShape | undefined;
  /** While it swings, lies about or fades. */
  away: PartBody | undefined;
  /** Whether the blocks have a hole for it. */
  isCut = false;
  /** While it waits for a build: whether that has landed, and in which step. */
  hasLanded = false;
  landedAt = Number.NaN;
  /** While it waits for room: the step in which to look again. */
  retryAt = 0;
  /** Its damage before the crash that it was last hurt in, and the time of that. */
  oldDamage = 0;
  hurtAt = -Infinity;
  private lastAjar: { version: number; pose: Pose } | undefined;

  constructor(
    readonly owner: Parts,
    readonly plan: PartPlan,
    readonly parent: Part | undefined,
  ) {}

  get name(): string {
    return this.plan.name;
  }

  get kind(): PartKind {
    return this.plan.kind;
  }

  get health(): number {
    return TORN - this.damageTaken;
  }

  get limits(): CarPart['limits'] {
    return this.plan.hinge?.limits;
  }

  get body(): number | undefined {
    return this.owner.system.runtime.physics.isFreed ? undefined : this.away?.body.live?.handle;
  }

  get angle(): number {
    const { hinge } = this.plan;
    if (this.state !== 'swinging' || !this.away || !hinge) return 0;
    const turn = this.away.poseOnCar().rotation;
    return 2 * Math.atan(dot(turn, hinge.axis) / turn.w);
  }

  get isOnBody(): boolean {
    return this.state === 'latched' || this.state === 'loose';
  }

  /** The part that it moves with, if that is not the car: itself, or one that it is mounted on. */
  get carrier(): Part | undefined {
    return this.isOnBody ? this.parent?.carrier : this;
  }

  /** Neither it nor what it is mounted on is torn off. */
  get isWithCar(): boolean {
    return this.carrier?.state !== 'torn';
  }

  /** What it is mounted on has left the world. */
  get hasLostMount(): boolean {
    return this.parent?.carrier?.isGone === true;
  }

  /** While it is loose: its pose on the car, a little way around its dented hinge. It has no body yet. */
  get ajar(): Pose | undefined {
    const { hinge } = this.plan;
    const { car } = this.owner;
    if (this.state !== 'loose' || !hinge || car.isDisposed) return undefined;
    if (this.lastAjar?.version !== car.version) {
      const pin = add(hinge.position, car.displacementAt(hinge.position));
      const half = hinge.ajar / 2;
      const { x, y, z } = times(hinge.axis, half);
      const rotation = { x, y, z, w: Math.sqrt(1 - half * half) };
      this.lastAjar = { version: car.version, pose: { position: subtract(pin, rotate(rotation, pin)), rotation } };
    }
    return this.lastAjar.pose;
  }

  /** Torn off, and no longer in the world. */
  get isGone(): boolean {
    return this.state === 'torn' && (this.away?.isRemoved ?? true);
  }

  /** In its place, and bound for no other. */
  get isIdle(): boolean {
    return this.damageTaken < SWINGING && !this.away && !this.waitingFor;
  }

  /** The state that its damage calls for, if it is not there yet. */
  get wish(): 'swinging' | 'torn' | undefined {
    if (this.state === 'torn' || this.damageTaken < SWINGING || this.hasLostMount) return undefined;
    // A mirror that left in the same step would be in its door's way.
    if (this.parent?.wish && this.parent.waitingFor !== 'hinge') return undefined;
    if (this.damageTaken >= TORN && !this.owner.system.runtime.isClient) return 'torn';
    return this.isOnBody && this.plan.hinge ? 'swinging' : undefined;
  }

  get position(): Vec3 {
    return toWorld((this.away ?? this.owner.car).body.pose, centerOf(this.plan.box));
  }

  damage(amount: number): Outcome {
    readNumber('amount', amount, NOT_NEGATIVE);
    return this.owner.call(this, () => this.owner.hurt(this, amount));
  }

  tear(): Outcome {
    return this.damage(TORN);
  }

  reattach(): Outcome {
    return this.owner.call(this, () => this.owner.putBack(this));
  }

  crumble(ending: Ending): void {
    this.owner.crumble(this, ending);
  }
}
