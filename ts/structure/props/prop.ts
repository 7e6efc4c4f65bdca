import { POSITIVE, readNumber } from '../../base/check.js';
import type { Outcome } from '../../runtime/entity.js';
import { chunkNamed } from '../anchors.js';
import type { Destructible } from '../destructible.js';
import { Instance } from '../instance.js';
import { harmCommand, respawnCommand } from './commands.js';
import type { PropPlan } from './options.js';
import { DEFAULT_FRAGMENT_MASS, healthAfter, IS_BROKEN, NO_FRAGMENTS } from './rules.js';

/** A destructible that breaks once, into all its fragments. */
export interface Prop extends Destructible {
  /** As of the last step. 0 once it is broken. */
  readonly health: number;
  readonly isBroken: boolean;
  /** It breaks at the next step if this takes the last of its health. One with no fragments refuses. */
  damage(amount: number, instigator?: unknown): Outcome;
  /** At the next step it is whole again, where it was spawned, and its fragments are gone. */
  respawn(): Outcome;
}

export class PropInstance extends Instance implements Prop {
  /** From the loss of its last health until its fragments are made, later in that commit. */
  isShattering = false;

  get rules(): PropPlan {
    return this.plan.prop as PropPlan;
  }

  get health(): number {
    return this.alive().isIntact ? healthAfter(this.rules, this.system.graph.hitPointsTaken(this)) : 0;
  }

  get isBroken(): boolean {
    return !this.alive().isIntact;
  }

  /** Why nothing can hurt it, if so. */
  get immunity(): string | undefined {
    if (this.asset.leaves.length < 2) return NO_FRAGMENTS;
    return this.isIntact && !this.isShattering && !this.isDisposed ? undefined : IS_BROKEN;
  }

  override get collisionRule(): 'none' | 'speed' {
    return this.plan.takesCollisionDamage && !this.immunity ? 'speed' : 'none';
  }

  override get fragmentMass(): number | undefined {
    const { mass, hasDensity, shareMass } = this.rules;
    const isWeighed = hasDensity || (this.body.isLent ? (this.loan?.mass ?? 0) > 0 : this.body.type === 'dynamic');
    if (mass === 0 || (mass === undefined && !isWeighed)) return DEFAULT_FRAGMENT_MASS;
    return shareMass === 'equal' ? (this.whole.volume * this.density) / this.asset.leaves.length : undefined;
  }

  override markBroken(): void {
    if (this.isIntact) this.system.props.noteBroken(this);
    this.isShattering = false;
    super.markBroken();
  }

  damage(amount: number, instigator?: unknown): Outcome {
    const { immunity } = this.alive();
    readNumber('amount', amount, POSITIVE);
    return immunity ? { accepted: false, reason: immunity } : this.queue(harmCommand(this, amount, { instigator }));
  }

  override damagePart(part: string, amount: number): Outcome {
    chunkNamed(this.alive().asset, part);
    return this.damage(amount);
  }

  respawn(): Outcome {
    const command = respawnCommand(this.alive());
    const reason = command.objection?.();
    return reason ? { accepted: false, reason } : this.queue(command);
  }
}
