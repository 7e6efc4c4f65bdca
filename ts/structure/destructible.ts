import type { HitPoints } from '../assets/hit-points.js';
import type { Pose } from '../base/pose.js';
import type { Entity, Outcome } from '../runtime/entity.js';
import type { Blade } from './live/blade.js';
import type { BondState } from './live-bonds.js';
import type { Loads } from './stress/loads.js';

export interface DestructibleState {
  /** `unattached` until its first step, `queued` while a call waits for the next, and then how that went. */
  status: 'unattached' | 'ready' | 'queued' | 'applied' | 'failed';
  /** Why the last batch failed, while the status is `failed`. */
  error?: string;
  /** Rises with each committed batch, and when parts come loose for want of support. */
  revision: number;
  bodies: number;
  /** Each leaf that is still present, to its Rapier body's handle. */
  parts: Record<string, number>;
}

/** One instance of an asset in the world. */
export interface Destructible extends Entity {
  readonly kind: 'destructible';
  state(): DestructibleState;
  /**
   * Where the part's mesh is to be drawn after the last step: from the asset's space, after the spawn's scale, to the
   * world. A parent has that of its first leaf that is left. Undefined once it is gone.
   */
  poseOf(part: string): Pose | undefined;
  /** Takes `amount` of health from each of the part's bonds, and from its hold on the foundation. */
  damagePart(part: string, amount: number): Outcome;
  /** Cuts it along a plane, or along what a blade swept. It need not be live. */
  cut(blade: Blade): Outcome;
  /** Removes its loose islands, and keeps what is supported. */
  retireDebris(): Outcome;
  /** Its committed damage, missing parts, poses and velocities. It throws while commands are queued. */
  checkpoint(): Uint8Array;
  /** Takes only a fresh, attached instance of the same geometry and part IDs. */
  restore(checkpoint: Uint8Array): Outcome;
  /** Its bonds and anchors that still hold. It makes an object for each, so it suits tools more than every frame. */
  bonds(): BondState[];
  /** What each of those carries. It needs `stress: true`. */
  loads(): Loads;
  /** The asset's template, under this instance's overrides. */
  readonly hitPoints: Readonly<HitPoints>;
  /** Overrides some of the template. A value of `undefined` follows the template again. */
  setHitPoints(changes: Partial<HitPoints>): void;
}
