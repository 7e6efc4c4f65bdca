import { dot, subtract, times, type Vec3, vec } from '../base/vector.js';
import type { Motion } from './motion.js';
import type { Collider } from './rapier.js';

export interface Party<Owner> {
  readonly collider: Collider;
  readonly owner: Owner | undefined;
  /** Undefined for what cannot move. */
  readonly motion: Motion | undefined;
  /** Infinite unless it is dynamic. */
  readonly mass: number;
}

/** Two bodies that hit each other in the last step, with all their contact points taken as one. */
export class Collision<Owner> {
  readonly position = vec();
  /** From the first party to the second. */
  readonly normal = vec();
  /** How fast they closed along the normal, before the step and after it. Until it is whole: the fastest point. */
  speed = 0;
  speedAfter = 0;
  impulse = 0;
  /** The kinetic energy that the collision stopped, in joules. */
  energy = 0;
  /** Of that, what `giveBack` has returned. */
  givenBack = 0;
  /** The points that met, on the first party, and the least distance at any of them: negative in an overlap. */
  readonly points: Vec3[] = [];
  gap = Infinity;
  /** False if it was read only for a listener. Then nothing but an event may come of it. */
  isFelt = true;
  /** Of the points gathered so far. */
  weight = 0;
  readonly centers: readonly (Vec3 | undefined)[];
  /** The party that is a loose body of Spall's own, if the other is a projectile: a free body of the game's. */
  readonly driven: 0 | 1 | undefined;

  constructor(
    readonly parties: readonly [Party<Owner>, Party<Owner>],
    private readonly fall: Vec3,
  ) {
    this.centers = parties.map(({ motion }) => motion?.bulk.center);
    this.driven = drives(parties[0], parties[1]) ? 1 : drives(parties[1], parties[0]) ? 0 : undefined;
  }

  closingSpeed(when: 'before' | 'after', point: Vec3, normal: Vec3): number {
    const first = this.speedOf(0, when, point, normal);
    const second = this.speedOf(1, when, point, normal);
    if (when === 'after' || this.driven === undefined) return first - second;
    // A piece that slowed although it was pushed has run into something, and stops the projectile as that would.
    const slowed = this.speedOf(this.driven, 'after', point, normal);
    return this.driven === 0 ? Math.max(first, slowed) - second : first - Math.min(second, slowed);
  }

  /** The momentum that a party gained in the step, away from the other. */
  gainOf(side: number): number {
    const { motion, mass } = this.parties[side];
    return motion && mass < Infinity ? mass * dot(motion.pushed(this.fall), this.normal) * (side === 0 ? -1 : 1) : 0;
  }

  private speedOf(side: number, when: 'before' | 'after', point: Vec3, normal: Vec3): number {
    const { motion } = this.parties[side];
    const velocity = when === 'before' ? motion?.before : motion?.after;
    const center = this.centers[side];
    return velocity && center ? dot(velocity.at(subtract(point, center, scratch), scratch), normal) : 0;
  }

  /** Lets the two carry on with this much of the energy, as if what stopped them had given way. */
  giveBack(energy: number): void {
    this.givenBack = energy;
    const stopped = Math.max(this.speedAfter, 0) ** 2;
    const speed = Math.sqrt(stopped + ((this.speed ** 2 - stopped) * energy) / this.energy);
    const share = (speed - this.speedAfter) / (this.speed - this.speedAfter);
    for (const { motion } of this.parties) motion?.undo(share, times(this.normal, this.impulse), this.fall);
  }
}

const scratch = vec();

function drives(projectile: Party<unknown>, piece: Party<unknown>): boolean {
  const areFree = projectile.mass < Infinity && piece.mass < Infinity;
  return areFree && !projectile.owner && piece.motion?.body?.isLent === false;
}
