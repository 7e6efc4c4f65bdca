// Moves a client's loose bodies through the server's poses, a little in the past, so that there is one ahead to aim at.
import { blend, copyPose, identityPose, type Pose } from '../../base/pose.js';
import type { Body } from '../../physics/body.js';
import type { Motion } from '../../physics/motion.js';
import { halt, jump, steer } from '../../physics/puppet.js';
import type { Settings } from '../../settings/definitions.js';
import type { Posed } from '../wire/poses.js';

/** A body that is heard of rarely is shown later, by its last gap, so that it does not stop between poses. */
const LONGEST_GAP = 0.3;
/** Poses that wait for one body. A page in the background takes no steps, and must not pile them up. */
const MOST_WAITING = 8;
/** The clock follows the server's by this share with each message, unless it is off by more than `LONGEST_GAP`. */
const CLOCK_PULL = 0.05;
/** A body stands still this long before it sleeps, so that Rapier has found its speed to be 0. */
const IDLE_STEPS = 2;
const SWEEP_STEPS = 30;

/** One of the server's bodies. */
export class Track {
  /** For each slot that lists it. There is no body until the entity has one. */
  readonly bodies = new Map<object, Body | undefined>();
  readonly pose = identityPose();
  readonly ahead: { pose: Pose; dueAt: number }[] = [];
  /** The server's time of the newest pose. */
  heardAt = -Infinity;
  isResting = true;
  /** Whether `pose` is where a body was shown. */
  isShown = false;
  /** Steps since it reached its last pose. */
  idleSteps = 0;

  constructor(readonly number: number) {}
}

export class Tracks {
  private readonly byNumber = new Map<number, Track>();
  private readonly active = new Set<Track>();
  private readonly halted = new WeakSet<Body>();
  private steps = 0;
  /** Simulated seconds here, and how far the server's time is ahead of them when a message arrives. */
  private time = 0;
  private lead = Infinity;

  constructor(private readonly settings: Readonly<Settings>) {}

  get count(): number {
    return this.byNumber.size;
  }

  get moving(): number {
    return this.active.size;
  }

  hold(number: number, holder: object): Track {
    const track = this.byNumber.get(number) ?? new Track(number);
    this.byNumber.set(number, track);
    if (!track.bodies.has(holder)) track.bodies.set(holder, undefined);
    return track;
  }

  release(track: Track, holder: object): void {
    track.bodies.delete(holder);
    if (track.bodies.size > 0) return;
    this.byNumber.delete(track.number);
    this.active.delete(track);
  }

  noteTime(serverTime: number): void {
    const error = serverTime - this.time - this.lead;
    this.lead = Math.abs(error) > LONGEST_GAP ? serverTime - this.time : this.lead + CLOCK_PULL * error;
  }

  /** Poses that are older than the newest, or are of bodies not heard of yet, are passed over. */
  hear(poses: readonly Posed[], serverTime: number, isResting: boolean): void {
    const onTime = serverTime - this.lead + this.settings['net.interpolationDelay'];
    for (const { number, pose } of poses) {
      const track = this.byNumber.get(number);
      if (!track || serverTime < track.heardAt || (serverTime === track.heardAt && !isResting)) continue;
      const { ahead } = track;
      const gap = track.isResting ? 0 : Math.min(serverTime - track.heardAt, LONGEST_GAP);
      const afterLast = Math.min((ahead.at(-1)?.dueAt ?? 0) + gap / 2, this.time + LONGEST_GAP);
      ahead.push({ pose, dueAt: Math.max(onTime, this.time + gap, afterLast) });
      if (ahead.length > MOST_WAITING) ahead.shift();
      track.heardAt = serverTime;
      track.isResting = isResting;
      this.active.add(track);
    }
  }

  /** A body that has just broken off sets out from where it is. Any other is put in its place at once. */
  attach(track: Track, holder: object, body: Body, isNews: boolean, step: number): void {
    if (isNews && track.bodies.get(holder) === body) return;
    track.bodies.set(holder, body);
    if (isNews && !track.isShown) copyPose(body.pose, track.pose);
    else {
      if (!isNews) copyPose(track.ahead.splice(0).at(-1)?.pose ?? track.pose, track.pose);
      jump(body, track.pose, step);
    }
    track.isShown = true;
    this.active.add(track);
  }

  /** Before the world's step. `moved` are the bodies that were awake in the last. */
  advance(seconds: number, moved: readonly Motion[]): void {
    // Whatever touches a body may have woken it again.
    if (++this.steps % SWEEP_STEPS === 0) for (const { body } of moved) if (body && this.halted.has(body)) halt(body);
    const end = this.time + seconds;
    if (this.active.size > 0) for (const track of this.active) this.move(track, end);
    this.time = end;
  }

  private move(track: Track, end: number): void {
    const { ahead, pose } = track;
    track.idleSteps = ahead.length > 0 ? 0 : track.idleSteps + 1;
    if (track.idleSteps > IDLE_STEPS) {
      for (const body of track.bodies.values()) if (body && this.halted.add(body)) halt(body);
      track.idleSteps = 0;
      this.active.delete(track);
      return;
    }
    let from = this.time;
    while (ahead.length > 0 && ahead[0].dueAt <= end) {
      copyPose(ahead[0].pose, pose);
      from = Math.max(from, ahead[0].dueAt);
      ahead.shift();
    }
    if (ahead.length > 0) blend(pose, ahead[0].pose, (end - from) / (ahead[0].dueAt - from), pose);
    for (const body of track.bodies.values()) {
      if (!body) continue;
      this.halted.delete(body);
      steer(body, pose);
    }
  }
}
