import { checkOptions, POSITIVE, readNumber, readVector } from '../base/check.js';
import { disposedError } from '../base/error.js';
import { compose, type Pose, toLocal, toWorld } from '../base/pose.js';
import { distance, length, normalize, times, type Vec3, type Vec3Like } from '../base/vector.js';
import type { Body } from '../physics/body.js';
import type { Collision } from '../physics/collision.js';
import type { Collider } from '../physics/rapier.js';
import type { ColliderOwner, Entity, Outcome } from '../runtime/entity.js';
import { serverDecides } from '../runtime/replication.js';
import { type Damage, type GlassState, UNDAMAGED } from './damage.js';
import type { GlassPlan } from './options.js';
import type { Point } from './polygon.js';
import type { GlassSystem } from './system.js';

export interface GlassHit {
  /** The nearest point of the pane is hit. */
  position: Vec3Like;
  energy: number;
  /** The way that shards fly. Default: away from the side that `position` is on. */
  direction?: Vec3Like;
  instigator?: unknown;
}

/** Calls queue their changes, and the next step commits them. */
export interface GlassPane extends Entity {
  readonly kind: 'glass';
  readonly state: GlassState;
  /** From 1 while it is whole to 0 when it gives. */
  readonly health: number;
  /** Where it was hit hard enough to crack or break, in its own space. The first seven and the last are kept. */
  readonly cracks: readonly { localPosition: Vec3; energy: number }[];
  hit(hit: GlassHit): Outcome;
  /** Breaks it, whatever it could take. Default: from its middle. */
  shatter(hit?: Partial<Omit<GlassHit, 'energy'>>): Outcome;
  /** Makes it whole, and takes its shards back. */
  repair(): Outcome;
}

/** What a pane rides on. */
export interface Mount {
  readonly body: Body;
  /** From the pane's space to the body's. */
  readonly offset: Pose;
  /** What a ray at the pane picks. A hit that is aimed at it reaches the pane too. */
  readonly host?: Entity;
}

/** A hit that waits for the next commit. It is in the pane's own terms, so the pane may move before then. */
export interface Blow {
  readonly point: Point;
  readonly energy: number;
  /** 1 if it drives the glass along its normal, and else -1. */
  readonly side: number;
  readonly instigator: unknown;
  readonly collision?: Collision<ColliderOwner>;
}

export class Pane implements GlassPane, ColliderOwner {
  readonly kind = 'glass';
  readonly substanceName = 'glass';
  committed: Damage = UNDAMAGED;
  colliders: readonly Collider[] = [];
  /** Calls that wait for the next commit. */
  calls = 0;
  isRepairing = false;
  isDisposed = false;
  /** Called in the commit that changes its damage. */
  onChange: (() => void) | undefined;

  constructor(
    readonly system: GlassSystem,
    readonly id: string,
    readonly plan: GlassPlan,
    public mount: Mount,
    /** Lets go of its body. */
    readonly release: () => void,
    public userData: unknown,
  ) {}

  get entity(): Entity {
    return this;
  }

  get state(): GlassState {
    return this.committed.state;
  }

  get health(): number {
    return 1 - this.damageTaken;
  }

  get damageTaken(): number {
    return this.state === 'broken' ? 1 : this.committed.taken / this.plan.breakEnergy;
  }

  get cracks(): GlassPane['cracks'] {
    return this.committed.cracks.map(({ point, energy }) => ({ localPosition: this.plan.sheet.lift(point), energy }));
  }

  pose(): Pose {
    return compose(this.mount.body.pose, this.mount.offset);
  }

  /** From a point in the world to the glass. Past `limit`, it may answer with less than the truth. */
  distanceTo(position: Vec3, limit = Infinity): number {
    const { sheet, thickness } = this.plan;
    const local = toLocal(this.mount.offset, toLocal(this.mount.body.pose, position));
    const least = distance(local, sheet.center) - sheet.radius - thickness;
    return least > limit ? least : Math.max(0, distance(local, sheet.lift(sheet.nearest(local))) - thickness / 2);
  }

  hit(hit: GlassHit): Outcome {
    checkOptions('hit()', hit, ['position', 'energy', 'direction', 'instigator']);
    return this.call(hit, readVector('position', hit.position), readNumber('energy', hit.energy, POSITIVE));
  }

  shatter(hit: Partial<Omit<GlassHit, 'energy'>> = {}): Outcome {
    checkOptions('shatter()', hit, ['position', 'direction', 'instigator']);
    const position = readVector('position', hit.position ?? toWorld(this.pose(), this.plan.sheet.center));
    return this.call(hit, position, this.plan.breakEnergy);
  }

  private call({ direction, instigator }: Partial<GlassHit>, position: Vec3, energy: number): Outcome {
    const heading = direction === undefined ? undefined : readVector('direction', direction);
    if (this.alive().system.runtime.isClient) return serverDecides();
    if (!this.canBeHit) return { accepted: false, reason: 'The pane is broken.' };
    this.system.strike(
      this,
      position,
      energy,
      heading && length(heading) > 0 ? normalize(heading) : undefined,
      instigator,
    );
    return { accepted: true };
  }

  get canBeHit(): boolean {
    return !this.isDisposed && (this.state !== 'broken' || this.isRepairing);
  }

  repair(): Outcome {
    if (this.alive().system.runtime.isClient) return serverDecides();
    this.isRepairing = true;
    this.system.queueCall(this, () => this.system.repair(this));
    return { accepted: true };
  }

  partAt(): undefined {
    return undefined;
  }

  isHurtBy(): boolean {
    return this.canBeHit;
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    if (collision.speed <= this.plan.safeSpeed || collision.energy < this.plan.crackEnergy) return;
    const direction = times(collision.normal, side === 0 ? -1 : 1);
    this.system.strike(
      this,
      collision.position,
      collision.energy,
      direction,
      collision.parties[1 - side].owner?.entity,
      collision,
    );
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.system.remove(this);
  }

  private alive(): this {
    if (this.isDisposed) throw disposedError('This pane');
    return this;
  }
}
