import type { Vec3 } from '../base/vector.js';
import type { Collision } from '../physics/collision.js';
import type { Collider } from '../physics/rapier.js';

/** Anything that Spall can damage. */
export interface Entity {
  /** The ID that the game gave, or else one made up that starts with `#`. */
  readonly id: string;
  /** `'destructible'`, `'fence'`, `'glass'`, `'deformable'` or `'voxels'`. */
  readonly kind: string;
  userData: unknown;
  /** Its bodies leave the world at the next step. It may be called twice. */
  dispose(): void;
}

/** A refusal in play is a value. Misuse throws. */
export interface Outcome {
  accepted: boolean;
  reason?: string;
}

/** What one of Spall's colliders stands for. */
export interface ColliderOwner {
  readonly entity: Entity;
  /** The part at a point in the world, or with no point the only part, if it has just one. */
  partAt(point: Vec3 | undefined): string | undefined;
  /** Whether a collision with that collider could do anything to it. Those that cannot are never read. */
  isHurtBy(other: ColliderOwner | undefined, otherCollider: Collider): boolean;
  /** `side` tells which of the collision's parties it is. Called after the step; it may only queue. */
  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void;
}
