import type { Vec3 } from '../../base/vector.js';
import { attachBoxes } from '../../physics/boxes.js';
import type { Collision } from '../../physics/collision.js';
import type { Collider } from '../../physics/rapier.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import { carriedBy, isTooFast } from '../../structure/props/rules.js';
import type { Row } from './row.js';

/** Some neighboring units of a fence, whose whole ones are one collider. */
export class Tile implements ColliderOwner {
  private colliders: readonly Collider[] = [];
  /** The units that are in the collider. */
  private whole: readonly number[] = [];

  constructor(
    readonly entity: Row,
    readonly units: readonly number[],
  ) {}

  rebuild(): void {
    const { system, layout, plan, taken, isDisposed } = this.entity;
    const { physics } = system.runtime;
    physics.detach(this.colliders);
    this.whole = isDisposed ? [] : this.units.filter((unit) => taken.get(unit) !== Infinity);
    const boxes = this.whole.map((unit) => layout.boxes[unit]);
    const traits = { ...plan.unit.substance, collisionGroups: plan.unit.collisionGroups };
    this.colliders = boxes.length > 0 ? [attachBoxes(physics, boxes, layout.half, traits, this)] : [];
  }

  partAt(point: Vec3 | undefined): string | undefined {
    if (this.whole.length === 1) return String(this.whole[0]);
    return point && String(this.unitAt(point));
  }

  private unitAt(point: Vec3): number {
    let [nearest, least] = [this.whole[0], Infinity];
    for (const unit of this.whole) {
      const distance = this.entity.layout.distanceTo(unit, point);
      if (distance < least) [nearest, least] = [unit, distance];
    }
    return nearest;
  }

  isHurtBy(): boolean {
    return this.entity.canBreak;
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { entity } = this;
    if (!entity.canBreak || !isTooFast(entity.plan.rules, collision)) return;
    const other = collision.parties[1 - side];
    const units = new Map(collision.points.map((point) => [this.unitAt(point), point]));
    const velocity = carriedBy(other, units.size * entity.unitMass);
    for (const [unit, position] of units) {
      entity.system.queueHarm(entity, unit, Infinity, {
        position,
        instigator: other.owner?.entity,
        collision,
        velocity,
      });
    }
  }
}
