// Pieces fit like a jigsaw's, so a plug that has broken free can still stop a cannonball. In life its edges are
// ground away. Here the loose pieces in a projectile's path have smaller colliders for the few steps that it needs.
import { cross, length, normalize, subtract } from '../base/vector.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { BodyBuilder } from './body-builder.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';

/** The size of a piece's colliders while it makes way. */
const SQUEEZE = 0.5;
/** Any longer, and pieces would settle into the room that they must take back. */
const SECONDS = 0.12;

export class Clearances {
  /** Each squeezed piece, and its steps left. */
  private readonly stepsLeft = new Map<Piece, number>();

  constructor(private readonly builder: BodyBuilder) {}

  /** Makes way through `instance` for the other party of a collision that has just broken it. */
  open(instance: Instance, collision: Collision<ColliderOwner>, timestep: number): void {
    if (instance.plan.prop) return;
    const [first, second] = collision.parties;
    const [self, projectile] = first.owner?.entity === instance ? [first, second] : [second, first];
    if (!projectile.motion || projectile.owner?.entity === instance || !projectile.collider.isValid()) return;
    const { linear } = projectile.motion.before;
    const velocity = self.motion ? subtract(linear, self.motion.before.linear) : linear;
    const radius = Math.cbrt(projectile.collider.volume() / 4);
    const seconds = (2 * instance.typical.width) / length(velocity);
    if (seconds > SECONDS || length(linear) < length(velocity) / 2) return;

    const direction = normalize(velocity);
    for (const piece of instance.pieces) {
      if (!piece.island.isDebris || piece.leaves.length > 2) continue;
      const fromPath = length(cross(subtract(piece.toWorld(piece.measure.centroid), collision.position), direction));
      if (fromPath > radius + piece.measure.radius) continue;
      this.stepsLeft.set(piece, Math.ceil(SECONDS / timestep));
      this.resize(piece, SQUEEZE);
    }
  }

  step(): void {
    if (this.stepsLeft.size === 0) return;
    for (const [piece, steps] of this.stepsLeft) {
      if (steps > 1) this.stepsLeft.set(piece, steps - 1);
      else if (this.stepsLeft.delete(piece) && !piece.isRemoved) this.resize(piece, 1);
    }
  }

  private resize(piece: Piece, squeeze: number): void {
    if (piece.squeeze === squeeze) return;
    piece.squeeze = squeeze;
    this.builder.rebuild(piece);
  }
}
