import { solidCollidersOf } from './extent.js';
import type { Physics } from './physics.js';
import type { Collider, RigidBody } from './rapier.js';
import { switchColliders } from './switches.js';

/** The colliders that a lent body came with. They serve until the first break, and are disabled after it. */
export class Loan {
  readonly colliders: readonly Collider[];
  /** What the pieces share. Extra mass that the game set on the body itself stays on it. */
  readonly mass: number;
  readonly collisionGroups: number | undefined;
  private isSuspended = false;
  private isAway = false;

  constructor(
    private readonly physics: Physics<unknown>,
    private readonly rigid: RigidBody,
  ) {
    // A pane may ride on the same body.
    this.colliders = solidCollidersOf(rigid).filter((collider) => !physics.attached.has(collider));
    const colliderMass = this.colliders.reduce((sum, collider) => sum + collider.mass(), 0);
    // A fixed body's mass was never meant, and Rapier's default density is that of air.
    this.mass = rigid.isDynamic() ? colliderMass || rigid.mass() : 0;
    this.collisionGroups = this.colliders[0]?.collisionGroups();
  }

  get isInUse(): boolean {
    return !this.isSuspended && this.colliders.length > 0;
  }

  /** Takes the whole body out of play, for while no piece is left on it. One that the game disabled stays so. */
  setAway(isAway: boolean): void {
    if (isAway === this.isAway || !this.rigid.isValid() || (isAway && !this.rigid.isEnabled())) return;
    this.isAway = isAway;
    this.rigid.setEnabled(!isAway);
  }

  setSuspended(isSuspended: boolean): void {
    if (isSuspended === this.isSuspended) return;
    this.isSuspended = isSuspended;
    switchColliders(this.physics, this.rigid, this.colliders, !isSuspended);
  }
}
