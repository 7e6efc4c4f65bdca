// The loose bodies that clients follow, and when each comes to rest.
import { copyPose, type Pose } from '../../base/pose.js';
import { distance } from '../../base/vector.js';
import type { Body } from '../../physics/body.js';
import type { Motion } from '../../physics/motion.js';

/** A body that stays within this of one place for `STILL_SECONDS` is at rest, even if Rapier keeps it awake. */
const STILL_METERS = 0.002;
const STILL_SECONDS = 0.4;
/** Gives a body's reach from its mass, in kg/m³. It is low, because slabs and beams reach far. */
const NOMINAL_DENSITY = 300;
/** In meters. A coarse rotation would make the edge of anything larger shake. */
const LARGE_REACH = 1.5;
/** The step in which hundreds of bodies break off is the busiest, so some get their reach a few steps later. */
const WEIGHED_AT_ONCE = 64;

export class Mover {
  /** How far its farthest point has gone, ever. */
  travel = 0;
  /** For each seat, `travel` when its pose was last sent there. */
  readonly sent: number[] = [];
  /** The slots that list it. */
  holders = 0;
  isMoving = false;
  reach = 0.5;
  /** Where it was last seen to move, and when. */
  readonly mark: Pose;
  markedAt = 0;

  constructor(
    readonly number: number,
    readonly body: Body,
  ) {
    this.mark = copyPose(body.pose);
  }

  get pose(): Pose {
    return this.body.pose;
  }

  get isLarge(): boolean {
    return this.reach > LARGE_REACH;
  }

  /** How far its farthest point is from where it was at the mark. */
  get shift(): number {
    const { position, rotation: a } = this.body.pose;
    const b = this.mark.rotation;
    const sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    const chord = (a.x - sign * b.x) ** 2 + (a.y - sign * b.y) ** 2 + (a.z - sign * b.z) ** 2 + (a.w - sign * b.w) ** 2;
    return distance(position, this.mark.position) + 2 * Math.sqrt(chord) * this.reach;
  }
}

export class Movers {
  /** Those that are not at rest, by number. */
  moving: Mover[] = [];
  private readonly byBody = new Map<Body, Mover>();
  /** Those that are not in `moving` yet. */
  private readonly woken: Mover[] = [];
  private readonly unweighed: Mover[] = [];
  private isListStale = false;
  private made = 0;

  get count(): number {
    return this.byBody.size;
  }

  hold(body: Body, time: number): Mover {
    let mover = this.byBody.get(body);
    if (!mover) {
      mover = new Mover(this.made++, body);
      this.unweighed.push(mover);
      this.byBody.set(body, mover);
      this.wake(mover, time);
    }
    mover.holders++;
    return mover;
  }

  release(mover: Mover): void {
    if (--mover.holders > 0) return;
    this.byBody.delete(mover.body);
    this.isListStale ||= mover.isMoving;
    mover.isMoving = false;
  }

  private wake(mover: Mover, time: number): void {
    mover.markedAt = time;
    if (mover.isMoving) return;
    mover.isMoving = this.isListStale = true;
    this.woken.push(mover);
  }

  /** Notes that a mover may have moved. */
  watch(mover: Mover, time: number): void {
    const { shift } = mover;
    if (shift < STILL_METERS) return;
    mover.travel += shift;
    copyPose(mover.pose, mover.mark);
    this.wake(mover, time);
  }

  /** After a step. Adds to `rested` those that have come to rest. */
  update(moved: readonly Motion[], time: number, rested: Mover[]): void {
    for (let left = Math.min(this.unweighed.length, WEIGHED_AT_ONCE); left > 0; left--) {
      const mover = this.unweighed.pop() as Mover;
      mover.reach = 0.1 + Math.cbrt((mover.body.live?.mass() ?? 0) / NOMINAL_DENSITY);
    }
    for (const { body } of moved) {
      const mover = body && this.byBody.get(body);
      if (mover) this.watch(mover, time);
    }
    for (const mover of this.moving) {
      if (time - mover.markedAt < STILL_SECONDS || !mover.isMoving) continue;
      mover.isMoving = false;
      this.isListStale = true;
      copyPose(mover.pose, mover.mark);
      rested.push(mover);
    }
    if (!this.isListStale) return;
    const all = this.moving.concat(this.woken.splice(0));
    this.moving = all.filter((mover) => mover.isMoving).sort((a, b) => a.number - b.number);
    this.isListStale = false;
  }
}
