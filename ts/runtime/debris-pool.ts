import { TIME_SLACK } from '../base/time.js';
import type { Body } from '../physics/body.js';
import { Freezer } from '../physics/freezing/freezer.js';
import type { Physics } from '../physics/physics.js';
import type { Settings } from '../settings/definitions.js';
import { Fades } from './fades.js';
import type { Viewers } from './viewers.js';

/** Why the pool let go of a piece. */
export type Ending = 'budget' | 'lifetime';

/** A cap that some kinds of debris have besides `debris.maxBodies`. */
export type Quota = 'debris.maxLive' | 'debris.maxPersistent';

/** A loose body of any kind. */
export interface Debris {
  /** Seconds, where 0 is forever. Undefined follows `debris.lifetime`. It must not change while in the pool. */
  readonly lifetime?: number | undefined;
  readonly quota?: Quota | undefined;
  /** No server knows of it, so a client ends it by itself. */
  readonly isLocal?: boolean;
  /** Its body, if that may be frozen once it lies still. It must not change while in the pool. */
  readonly freezable?: Body | undefined;
  /** Only what tells it can crumble for `lod.maxMoving`. */
  readonly mass?: number;
  /** Leaves the world in this step's flush, as particles or through `fade`. The pool has already let go of it. */
  crumble(ending: Ending): void;
}

/** All loose bodies, oldest first, under the caps and lifetimes. */
export class DebrisPool {
  readonly fades: Fades;
  readonly freezer: Freezer<Debris>;
  /** Seconds for which the pool has held anything. */
  private time = 0;
  /** Each with the time at which it joined. */
  private readonly members = new Map<Debris, number>();
  private readonly quotas: Record<Quota, Set<Debris>> = {
    'debris.maxLive': new Set(),
    'debris.maxPersistent': new Set(),
  };
  private readonly ended: Record<Ending, number> = { budget: 0, lifetime: 0 };
  /** No lifetime ends before this, as long as the world's is `plannedLifetime`. */
  private nextEnd = Infinity;
  private plannedLifetime = 0;
  private isClient = false;

  constructor(
    private readonly settings: Readonly<Settings>,
    private readonly physics: Physics<unknown>,
    private readonly viewers: Viewers,
  ) {
    this.fades = new Fades(physics);
    this.freezer = new Freezer(settings, physics);
  }

  get count(): number {
    return this.members.size;
  }

  get hasRoomToFade(): boolean {
    return this.fades.count < this.settings['debris.maxFading'];
  }

  /** Counts pieces that were over a cap before they could join. */
  noteRefused(count: number): void {
    this.ended.budget += count;
  }

  counters(): Record<string, number> {
    return {
      bodies: this.members.size,
      live: this.quotas['debris.maxLive'].size,
      persistent: this.quotas['debris.maxPersistent'].size,
      fading: this.fades.count,
      crumbled: this.ended.budget,
      expired: this.ended.lifetime,
    };
  }

  has(debris: Debris): boolean {
    return this.members.has(debris);
  }

  /** A member keeps its place and its age. */
  add(debris: Debris): void {
    if (this.members.has(debris)) return;
    this.members.set(debris, this.time);
    if (debris.freezable) this.freezer.add(debris.freezable, debris);
    if (debris.quota) this.quotas[debris.quota].add(debris);
    this.nextEnd = Math.min(this.nextEnd, this.endOf(debris, this.time));
  }

  remove(debris: Debris): void {
    if (!this.members.delete(debris)) return;
    if (debris.quota) this.quotas[debris.quota].delete(debris);
    if (debris.freezable) this.freezer.remove(debris.freezable, debris);
  }

  /**
   * Lets a body that is about to leave Rapier be drawn a while longer: its pose coasts on, and its `opacity` falls to
   * 0. Returns false if it will not be: it takes no time, is far from the viewers, or too many are fading.
   */
  fade(body: Body, seconds = this.settings['debris.fadeTime'], onEnd?: () => void): boolean {
    if (seconds === 0 || this.physics.isFreed || !this.hasRoomToFade) return false;
    if (this.viewers.distanceTo(body.pose.position) > this.settings['debris.maxSpawnDistance']) return false;
    this.fades.add(body, seconds, onEnd);
    return true;
  }

  /** Ends what is too old, and then the oldest of what is over a cap. */
  enforce(isClient: boolean): void {
    if (isClient !== this.isClient) this.nextEnd = 0;
    this.isClient = isClient;
    if (this.time >= this.nextEnd || this.plannedLifetime !== this.settings['debris.lifetime']) this.expire();
    this.trim(this.quotas['debris.maxLive'], this.settings['debris.maxLive']);
    this.trim(this.quotas['debris.maxPersistent'], this.settings['debris.maxPersistent']);
    this.trim(this.members, this.settings['debris.maxBodies']);
    if (!isClient) this.thin(this.settings['lod.maxMoving'] || Infinity);
    this.fades.trim(this.settings['debris.maxFading']);
  }

  /** After the world's step. */
  advance(): void {
    const isNeeded = this.members.size + this.fades.count > 0;
    const seconds = isNeeded ? this.physics.world.timestep : 0;
    this.time += seconds;
    this.fades.advance(seconds);
  }

  private mayEnd(debris: Debris): boolean {
    return !this.isClient || debris.isLocal === true;
  }

  private endOf(debris: Debris, joinedAt: number): number {
    const lifetime = debris.lifetime ?? this.settings['debris.lifetime'];
    return lifetime > 0 && this.mayEnd(debris) ? joinedAt + lifetime - TIME_SLACK : Infinity;
  }

  private expire(): void {
    this.plannedLifetime = this.settings['debris.lifetime'];
    this.nextEnd = Infinity;
    for (const [debris, joinedAt] of this.members) {
      const end = this.endOf(debris, joinedAt);
      if (end <= this.time) this.end(debris, 'lifetime');
      else this.nextEnd = Math.min(this.nextEnd, end);
    }
  }

  private trim(members: Set<Debris> | Map<Debris, number>, cap: number): void {
    if (members.size <= cap) return;
    for (const oldest of members.keys()) {
      if (members.size <= cap) break;
      if (this.mayEnd(oldest)) this.end(oldest, 'budget');
    }
  }

  /** A collapse keeps its large pieces. Fragments of props have caps of their own, and do not count. */
  private thin(cap: number): void {
    const { loose, count: frozen } = this.freezer;
    // What cannot freeze, such as a car's door, takes up room too.
    const room = cap - (this.members.size - frozen - loose.size);
    if (loose.size <= room) return;
    const moving: Debris[] = [];
    // What was saved frozen comes back loose, and must have the time to freeze again.
    const mayFreeze = this.settings['lod.freezeAfter'] > 0;
    for (const { owner, body } of loose.values())
      if (!owner.quota && !(mayFreeze && body.isRestored)) moving.push(owner);
    if (moving.length <= room) return;
    const byMass = moving.map((debris) => ({ debris, mass: debris.mass ?? Infinity })).sort((a, b) => a.mass - b.mass);
    for (const { debris, mass } of byMass.slice(0, moving.length - room))
      if (mass < Infinity) this.end(debris, 'budget');
  }

  private end(debris: Debris, ending: Ending): void {
    this.remove(debris);
    this.ended[ending]++;
    debris.crumble(ending);
  }
}
