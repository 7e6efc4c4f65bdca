// Rapier's own queries miss colliders until it has stepped, so these are asked one by one.
import type { Box } from '../base/box.js';
import { type Pose, toWorld } from '../base/pose.js';
import { distance, length, type Vec3, vec, ZERO } from '../base/vector.js';
import type { Hull } from '../kernel/asset.js';
import type { Physics } from './physics.js';
import type { Collider, Shape } from './rapier.js';

interface Prop {
  collider: Collider;
  center: Vec3;
  /** Infinite where the shape does not tell. */
  radius: number;
}

const DOWN = vec(0, -1, 0);

/** Some of the game's fixed colliders, and whether they come within `gap` of a shape. */
export class Scenery {
  private constructor(
    private readonly physics: Physics<unknown>,
    private readonly props: readonly Prop[],
    private readonly gap: number,
  ) {}

  /** All that are solid, and are neither Spall's nor lent to it. */
  static of(physics: Physics<unknown>): Scenery {
    const props: Prop[] = [];
    physics.world.propagateModifiedBodyPositionsToColliders();
    physics.world.colliders.forEach((collider) => {
      const rigid = collider.parent();
      if (physics.owners.has(collider) || collider.isSensor() || !collider.isEnabled()) return;
      if (rigid && (!rigid.isFixed() || !rigid.isEnabled() || physics.motionOf(rigid).body)) return;
      props.push({ collider, center: collider.translation(), radius: radiusOf(collider.shape) });
    });
    return new Scenery(physics, props, 0);
  }

  get isEmpty(): boolean {
    return this.props.length === 0;
  }

  withGap(gap: number): Scenery {
    return new Scenery(this.physics, this.props, gap);
  }

  /** The part of it that touches a box, which is given in the space of `pose`. */
  touchingBox({ min, max }: Box, pose: Pose): Scenery {
    const half = vec((max.x - min.x) / 2, (max.y - min.y) / 2, (max.z - min.z) / 2);
    const position = toWorld(pose, vec(min.x + half.x, min.y + half.y, min.z + half.z));
    const reach = length(half) + this.gap;
    const { shape } = this.physics.rapier.ColliderDesc.cuboid(half.x, half.y, half.z);
    const touching = this.props.filter(
      ({ collider, center, radius }) =>
        distance(center, position) <= radius + reach && this.touches(collider, shape, { ...pose, position }),
    );
    return new Scenery(this.physics, touching, this.gap);
  }

  touchesHull({ points, indices }: Hull, pose: Pose): boolean {
    const { shape } = this.physics.rapier.ColliderDesc.convexMesh(points, indices);
    try {
      return this.props.some(({ collider }) => this.touches(collider, shape, pose));
    } catch {
      // Rapier refuses a degenerate hull, with no harm done. Its box has to do.
      return !this.isEmpty;
    }
  }

  private touches(collider: Collider, shape: Shape, { position, rotation }: Pose): boolean {
    const { gap } = this;
    const contact = collider.contactShape(shape, position, rotation, gap);
    if (contact) return contact.distance <= gap;
    // Height fields and voxels answer only to a cast.
    return collider.castShape(ZERO, shape, position, rotation, DOWN, 0, gap, true) !== null;
  }
}

function radiusOf({ halfExtents, radius, halfHeight = 0, borderRadius = 0 }: Shape): number {
  return (halfExtents ? length(halfExtents) : (radius ?? Infinity) + halfHeight) + borderRadius;
}
