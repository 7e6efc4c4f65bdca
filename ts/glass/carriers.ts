import { SpallError } from '../base/error.js';
import { Body } from '../physics/body.js';
import type { Physics } from '../physics/physics.js';
import type { RigidBody } from '../physics/rapier.js';

/** Follows the game's bodies that panes ride on. They are not borrowed, so they may be lent to anything else. */
export class Carriers {
  private readonly carriers = new Map<RigidBody, { body: Body; riders: number }>();

  constructor(private readonly physics: Physics<unknown>) {}

  /** Throws if it is not in the world. Nothing is kept until `hold`. */
  find(handle: number): Body {
    const rigid = this.physics.world.getRigidBody(handle);
    if (rigid?.handle !== handle) throw new SpallError('physics/unknown-body', 'The body is not in this Rapier world.');
    const pose = { position: rigid.translation(), rotation: rigid.rotation() };
    const body = this.carriers.get(rigid)?.body ?? new Body('kinematic', pose, true);
    body.rigid = rigid;
    body.refresh(this.physics.step);
    return body;
  }

  /** Returns how to let go. */
  hold(body: Body): () => void {
    const rigid = body.rigid as RigidBody;
    const carrier = this.carriers.get(rigid) ?? { body, riders: 0 };
    this.carriers.set(rigid, carrier);
    carrier.riders++;
    return () => {
      if (--carrier.riders === 0) this.carriers.delete(rigid);
    };
  }

  /** Catches up with what the game did between steps. Returns whether it has removed any of the bodies. */
  refresh(): boolean {
    let isAnyLost = false;
    if (this.carriers.size === 0 || this.physics.isFreed) return false;
    for (const { body } of this.carriers.values()) {
      if (body.live) body.refresh(this.physics.step);
      else isAnyLost = true;
    }
    return isAnyLost;
  }

  advance(): void {
    if (this.carriers.size === 0) return;
    for (const { rigid } of this.physics.moved) this.carriers.get(rigid)?.body.advance(rigid, this.physics.step);
  }
}
