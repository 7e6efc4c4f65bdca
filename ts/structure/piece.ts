import { compose, type Pose, toLocal, toWorld } from '../base/pose.js';
import { distance, length, type Vec3, vec } from '../base/vector.js';
import type { Measure } from '../kernel/asset.js';
import type { Body } from '../physics/body.js';
import type { Collision } from '../physics/collision.js';
import type { Collider } from '../physics/rapier.js';
import type { SharedShape } from '../physics/shared-shapes.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Instance } from './instance.js';
import type { Island } from './island.js';

const scratch = vec();

/** What it takes to draw a piece, in the world or fading. */
export type Remnant = Pick<Piece, 'entity' | 'body' | 'offset' | 'leaves' | 'measure'>;

/** The chunks of one tile of one instance that are in one island. Colliders are built piece by piece. */
export class Piece implements ColliderOwner {
  colliders: readonly Collider[] = [];
  /** Those of its colliders, if they are worth keeping for a piece that takes over all its leaves. */
  shapes: SharedShape[] | undefined;
  /** In the instance's space. */
  measure!: Measure;
  leaves!: Uint32Array;
  /** Its colliders' size as a share of its own, under 1 while it makes way for a projectile. */
  squeeze = 1;
  /** Whether it is a crater that the next step takes apart, and has no colliders of its own shape yet. */
  isPostponed = false;
  /** From its body's origin, past all of it. In whole meters, which need no fetch of their own. */
  private reach = 0;

  constructor(
    readonly entity: Instance,
    readonly island: Island,
    readonly body: Body,
    /** From the instance's space, after its scale, to the body's. */
    readonly offset: Pose,
    leaves: Uint32Array,
    measure?: Measure,
  ) {
    this.setLeaves(leaves, measure);
    for (let at = 0; at < leaves.length; at++) entity.pieceOf[leaves[at]] = this;
    entity.pieces.add(this);
    island.pieces.add(this);
  }

  setLeaves(leaves: Uint32Array, measure = this.entity.measure(leaves)): void {
    this.leaves = leaves;
    this.measure = measure;
    this.reach = Math.ceil(length(toWorld(this.offset, measure.center, scratch)) + measure.radius);
    this.entity.noteLayout();
  }

  get isRemoved(): boolean {
    return !this.island.pieces.has(this);
  }

  /** Whether it is rubble: it came away from something, or is what is left of a broken dynamic object. */
  get isLoose(): boolean {
    return this.island.isDebris || (this.entity.hasSplit && this.body.type === 'dynamic' && !this.body.isLent);
  }

  get mass(): number {
    const each = this.island.isDebris ? this.entity.fragmentMass : undefined;
    return each ? each * this.leaves.length : this.measure.volume * this.entity.density;
  }

  /** From the instance's space to the world. */
  pose(): Pose {
    return compose(this.body.pose, this.offset);
  }

  toWorld(point: Vec3): Vec3 {
    return toWorld(this.body.pose, toWorld(this.offset, point));
  }

  toLocal(point: Vec3, out = vec()): Vec3 {
    return toLocal(this.offset, toLocal(this.body.pose, point, out), out);
  }

  /** A quick test that never misses. */
  mayBeWithin(point: Vec3, radius: number): boolean {
    // Most are so far off that the way in which their body is turned cannot matter.
    if (distance(point, this.body.pose.position) > this.reach + radius) return false;
    return this.mayReach(this.toLocal(point, scratch), radius);
  }

  mayReach(localPoint: Vec3, radius: number): boolean {
    return distance(localPoint, this.measure.center) <= this.measure.radius + radius;
  }

  /** Whether it has a bond to break, or is large enough to be cut. */
  get canCrack(): boolean {
    const { plan, system } = this.entity;
    return this.island.hasBonds || (plan.isLive && this.measure.radius > 2 * system.runtime.settings['live.minSize']);
  }

  nearestLeaf(localPoint: Vec3): { leaf: number; distance: number } {
    return this.entity.asset.nearestLeaf(this.leaves, localPoint, this.entity.plan.scale);
  }

  /** What its colliders may stand for. A lent body's own are all of the instance, and a postponed crater's reach past it. */
  get represented(): Piece[] {
    const { entity, island } = this;
    if (!entity.loan?.isInUse && !this.isPostponed) return [this];
    return [...entity.pieces].filter((piece) => piece.island === island);
  }

  partAt(point: Vec3 | undefined): string | undefined {
    const { entity } = this;
    const pieces = this.represented;
    const leaves = pieces.length > 1 ? Uint32Array.from(pieces.flatMap((piece) => [...piece.leaves])) : this.leaves;
    if (leaves.length === 1) return entity.asset.leaf(leaves[0]).id;
    return point && entity.asset.leaf(entity.asset.nearestLeaf(leaves, this.toLocal(point), entity.plan.scale).leaf).id;
  }

  isHurtBy(other: ColliderOwner | undefined, otherCollider: Collider): boolean {
    const rule = this.entity.collisionRule;
    if (rule === 'none') return this.entity.plan.hasStress && this.island.hasBonds;
    if (rule !== 'energy' || this.canCrack) return true;
    // A lone chunk cannot break, but one that is wedged in a hole passes a projectile's blow on.
    return !other && otherCollider.parent()?.isDynamic() === true;
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    this.entity.system.queueCollision(this, collision, side);
  }
}
