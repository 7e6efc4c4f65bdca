import type { Pose } from '../base/pose.js';
import { type Quat, type Vec3, ZERO } from '../base/vector.js';
import { inset } from './inset.js';
import type { Physics } from './physics.js';
import type { Collider, RigidBody, Shape } from './rapier.js';
import { SharedShape } from './shared-shapes.js';

interface Queries {
  intersectionsWithShape(
    position: Vec3,
    rotation: Quat,
    shape: Shape,
    visit: (collider: Collider) => boolean,
    flags: number,
    groups: number | undefined,
    exceptCollider: undefined,
    exceptBody: RigidBody,
  ): void;
}

interface Intersects {
  intersectsShape(shape: Shape, position: Vec3, rotation: Quat): boolean;
}

/** In Rapier's `QueryFilterFlags`. */
const NO_SENSORS = 8;
/** What only rests against the hull is no overlap. */
const SHRINK = 0.997;

/** A convex hull that is not in the world yet, to ask what it would start inside. Points that make none meet nothing. */
export class Probe {
  private made: SharedShape | undefined;

  constructor(
    private readonly physics: Physics<unknown>,
    private readonly points: Float32Array,
  ) {}

  /** Boxes often answer first, and then none is needed. */
  private get shape(): SharedShape {
    const { physics, points } = this;
    if (this.made) return this.made;
    const hull = inset({ points, indices: new Uint32Array() }, SHRINK);
    this.made = new SharedShape(physics.rapier.ColliderDesc.convexHull(hull.points), ZERO);
    return this.made;
  }

  /** Rapier's queries miss the colliders made since the last step. */
  meetsWorld(
    { position, rotation }: Pose,
    except: RigidBody,
    groups: number | undefined,
    counts: (collider: Collider) => boolean,
  ): boolean {
    if (!this.shape.isBuilt) return false;
    let isMet = false;
    const visit = (collider: Collider): boolean => {
      isMet = collider.isEnabled() && counts(collider);
      return !isMet;
    };
    const world = this.physics.world as unknown as Queries;
    this.shape.lend((shape) =>
      world.intersectionsWithShape(position, rotation, shape, visit, NO_SENSORS, groups, undefined, except),
    );
    return isMet;
  }

  meets(collider: Collider, { position, rotation }: Pose): boolean {
    if (!collider.isValid() || !collider.isEnabled() || collider.isSensor() || !this.shape.isBuilt) return false;
    return this.shape.lend((shape) => (collider as unknown as Intersects).intersectsShape(shape, position, rotation));
  }

  free(): void {
    this.made?.free();
  }
}
