import { collidersOf, originalOf } from '../physics/extent.js';
import { joinedTo } from '../physics/joints.js';
import type { Collider, RigidBody } from '../physics/rapier.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Deformable } from './deformable.js';

/** Which colliders are a body's own, and which others can leave a mark on it. */
export class Skin {
  readonly ignored = new WeakSet<object>();
  private colliders: Collider[] = [];
  private count = 0;
  private joined: { step: number; bodies: Set<RigidBody> } | undefined;

  constructor(private readonly car: Deformable) {}

  /** Makes the colliders that the body has now stand for it, in contacts and `pick`, and returns them. */
  claim(): readonly Collider[] {
    const { car } = this;
    const now = car.body.live ? collidersOf(car.body.live) : [];
    if (now.length === this.colliders.length && now.every((one, at) => one === this.colliders[at])) return now;
    this.release();
    for (const collider of now) car.system.runtime.physics.owners.set(collider, car);
    this.colliders = now;
    this.count = now.length;
    return now;
  }

  /** Cheap enough for every step, but blind to one collider put in place of another. Lost bodies are gone by then. */
  refresh(): void {
    if (this.car.body.rigid?.numColliders() !== this.count) this.claim();
  }

  release(): void {
    for (const collider of this.colliders) this.car.system.runtime.physics.owners.delete(collider);
  }

  isHurtBy(other: ColliderOwner | undefined, collider: Collider): boolean {
    const { ignored, car } = this;
    if (!car.plan.dents || (other && (other.entity === car || ignored.has(other.entity)))) return false;
    return !ignored.has(originalOf(collider)) && !ignored.has(collider.parent() ?? collider);
  }

  /** Whether joints hold the collider to this body. Scenery and other bodies that dent are never its parts. */
  isOwnPart(collider: Collider): boolean {
    const { system, body } = this.car;
    const { physics } = system.runtime;
    const [rigid, other] = [body.live, collider.parent()];
    const mayBePart = (one: RigidBody): boolean =>
      !one.isFixed() && !(one.numColliders() > 0 && system.bodyOf(one.collider(0)));
    if (!rigid || !other || !mayBePart(other)) return false;
    if (this.joined?.step !== physics.step) {
      this.joined = { step: physics.step, bodies: joinedTo(physics.world, rigid, mayBePart) };
    }
    return this.joined.bodies.has(other);
  }
}
