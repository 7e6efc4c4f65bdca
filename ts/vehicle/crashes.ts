// Turns collisions into dents, by the energy that the body itself had to take.
import { unrotate } from '../base/pose.js';
import { addScaled, dot, times, type Vec3 } from '../base/vector.js';
import type { Patch } from '../kernel/vehicle/lattice.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Deformable } from './deformable.js';
import { imprintOf } from './imprint.js';
import { blow, depthOf, isFromBelow, patchAt, scuffOf, YIELD_SPEED } from './report.js';

/** Something of this share of the body's mass takes half of the energy itself. A lighter one takes most of it. */
const LIGHT_SHARE = 0.1;
/** The floor pan and the sills take this much more speed unharmed, so that landing from a jump leaves nothing. */
const FLOOR_SPEED = 4;
/** Rapier may stop a body over a few steps. Collisions with one thing within this time are one crash. */
const CRASH_SECONDS = 0.1;
/** What stands back from the first touch by more than this share of the dent's depth leaves no imprint. */
const IMPRINT_SHARE = 0.5;

interface Pending {
  readonly collision: Collision<ColliderOwner>;
  readonly other: object;
  readonly patch: Patch;
  /** The square of the speed into a wall that each joule of the collision stands for. */
  readonly weight: number;
  readonly instigator: unknown;
}

interface Crash {
  readonly other: object;
  readonly direction: Vec3;
  readonly start: number;
  /** The square of its speed so far. */
  severity: number;
}

/** One body's collisions. */
export class Crashes {
  private readonly pending: Pending[] = [];
  private recent: Crash[] = [];

  constructor(private readonly victim: Deformable) {}

  get pendingCount(): number {
    return this.pending.length;
  }

  clear(): void {
    this.pending.length = this.recent.length = 0;
  }

  /** After the step, while the bodies are where they met. */
  note(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { victim } = this;
    const { collider, owner, mass } = collision.parties[1 - side];
    const equal = victim.system.bodyOf(collider)?.plan.dents ? 1 : LIGHT_SHARE;
    const weight = 2 / (victim.mass * (1 + (equal * victim.mass) / mass));
    const speed = Math.sqrt(weight * collision.energy);
    // A weaker one could not matter even as part of a crash.
    if (speed < YIELD_SPEED / 2 || victim.isOwnPart(collider)) return;

    const { position, normal, gap, points } = collision;
    const direction = times(normal, side === 0 ? -1 : 1);
    const inward = unrotate(victim.body.pose.rotation, direction);
    if (isFromBelow(inward) && speed < FLOOR_SPEED / 2) return;
    // The collision's points lie on its first party, which may be deep in the second.
    const point = side === 0 ? position : addScaled(position, normal, gap);
    const depth = depthOf(Math.min(speed, victim.plan.maxPlausibleDeltaV), patchAt(point, inward, 1));
    const patch = imprintOf(victim, { point, direction, points }, collider, 0.03 + IMPRINT_SHARE * depth);
    this.pending.push({ collision, other: collider.parent() ?? collider, patch, weight, instigator: owner?.entity });
  }

  /** In the commit, by when it is known whether the other gave way. */
  settle(): void {
    if (this.pending.length === 0) return;
    const { victim } = this;
    const { time } = victim.system;
    this.recent = this.recent.filter(({ start }) => time - start <= CRASH_SECONDS);
    for (const { collision, other, patch, weight, instigator } of this.pending.splice(0)) {
      const { direction } = patch;
      let crash = this.recent.find((known) => known.other === other && dot(known.direction, direction) > 0.8);
      if (!crash) {
        crash = { other, direction, start: time, severity: 0 };
        this.recent.push(crash);
      }
      const speedOf = (severity: number): number =>
        Math.min(Math.sqrt(severity), victim.plan.maxPlausibleDeltaV) - (isFromBelow(direction) ? FLOOR_SPEED : 0);
      const before = depthOf(speedOf(crash.severity), patch);
      crash.severity += weight * Math.max(0, collision.energy - collision.givenBack);
      const report = blow(patch, speedOf(crash.severity), instigator);
      const depth = report.depth - before;
      if (depth > 0) victim.inbox.report({ ...report, cause: 'collision', depth, scratch: scuffOf(depth) });
    }
  }
}
