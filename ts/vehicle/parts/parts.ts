import { sizeOf } from '../../base/box.js';
import type { Counters } from '../../diagnostics/profiler.js';
import type { Ending } from '../../runtime/debris-pool.js';
import type { Outcome } from '../../runtime/entity.js';
import { serverDecides } from '../../runtime/replication.js';
import type { Deformable } from '../deformable.js';
import type { Follower } from '../follower.js';
import type { Report } from '../report.js';
import type { PartState } from './api.js';
import { Departures } from './departures.js';
import { LOOSE, SWINGING, TORN } from './kinds.js';
import { LostWheels } from './lost-wheels.js';
import { Part } from './part.js';
import type { PartPlan } from './plan.js';
import type { PartSystem } from './system.js';
import { crushAt } from './wear.js';

/** Damage within this many seconds is one crash's, whose own jolt does not shake off what it has only just damaged. */
const CRASH_SECONDS = 0.3;
/** Steps between looks at whether a torn part has come clear of the car. */
const CLEAR_STEPS = 4;
/** The joules that a part's tearing off sounds like, for each of its kilograms. */
const TEARING_ENERGY = 60;

/** One car's parts, and the damage that they take. */
export class Parts implements Follower {
  readonly list: Part[] = [];
  readonly departures = new Departures(this);
  readonly wheels: LostWheels;
  readonly length: number;
  /** Rises with each change of a part's state. */
  version = 0;
  /** Whether changes make sounds and events. A restore's do not. */
  isNews = true;
  private hasNewDents = false;
  private knownActive: Part[] | undefined;

  constructor(
    readonly system: PartSystem,
    readonly car: Deformable,
    plans: readonly PartPlan[],
  ) {
    for (const plan of plans) this.list.push(new Part(this, plan, this.list[plan.parent ?? -1]));
    this.length = sizeOf(car.plan.box)[car.plan.lengthAxis];
    this.wheels = new LostWheels(car);
  }

  /** Those that have left their places, or are bound to. */
  private get active(): readonly Part[] {
    this.knownActive ??= this.list.filter((part) => !part.isIdle);
    return this.knownActive;
  }

  /** Those of the car's first solid collider. */
  get collisionGroups(): number | undefined {
    const rigid = this.car.body.live;
    for (let index = 0; rigid && index < rigid.numColliders(); index++) {
      if (!rigid.collider(index).isSensor()) return rigid.collider(index).collisionGroups();
    }
    return undefined;
  }

  call(part: Part, work: () => void): Outcome {
    this.car.alive();
    if (this.system.runtime.isClient) return serverDecides();
    if (part.hasLostMount) return { accepted: false, reason: 'The part that it is mounted on has left the world.' };
    this.car.inbox.later(work);
    return { accepted: true };
  }

  /** After a step: what an open part ran into. */
  knock(part: Part, amount: number): void {
    if (!this.system.runtime.isClient)
      this.car.inbox.afterCollision(() => part.state === 'swinging' && this.hurt(part, amount));
  }

  struck(report: Report, moved: number): void {
    if (this.system.runtime.isClient) return;
    if (report.cause === 'hit' || report.cause === 'collision') this.jolt(report.speed);
    for (const part of this.list) {
      const crush = crushAt(part.plan.box, report, moved, this.length);
      if (crush > 0 && part.isWithCar) this.hurt(part, crush / part.plan.strength);
    }
  }

  /** `speed` is the car's sudden change of speed. */
  jolt(speed: number): void {
    const limit = this.system.runtime.settings['parts.joltSpeed'];
    for (const part of this.list) {
      const damage = this.car.system.time - part.hurtAt > CRASH_SECONDS ? part.damageTaken : part.oldDamage;
      if (damage >= LOOSE && speed * damage >= limit * SWINGING && part.isWithCar) this.hurt(part, TORN);
    }
  }

  hurt(part: Part, amount: number): void {
    const damage = Math.fround(Math.min(TORN, part.damageTaken + amount));
    if (!(damage > part.damageTaken)) return;
    const { time } = this.car.system;
    if (time - part.hurtAt > CRASH_SECONDS) [part.oldDamage, part.hurtAt] = [part.damageTaken, time];
    this.setDamage(part, damage);
  }

  setDamage(part: Part, damage: number): void {
    if (Math.max(damage, part.damageTaken) >= SWINGING) this.knownActive = undefined;
    part.damageTaken = damage;
    if (part.isOnBody) this.enter(part, damage >= LOOSE ? 'loose' : 'latched');
    this.system.busy.add(this);
    this.system.runtime.link?.changed(this.car);
  }

  enter(part: Part, state: PartState): void {
    if (part.state === state) return;
    const { car, system } = this;
    const { runtime } = system;
    part.state = state;
    this.knownActive = undefined;
    this.version++;
    this.car.revision++;
    if (state !== 'swinging') system.hinges.delete(part);
    if (part.kind === 'wheel') this.wheels.setAttached(part, state !== 'torn');
    if (!this.isNews) return;
    const { name, position, plan } = part;
    runtime.events.emit('part', { entity: car, part: name, state, position });
    if (state !== 'torn') return;
    runtime.cues.send({
      event: 'break',
      substance: 'metal',
      strength: TEARING_ENERGY * plan.mass,
      position,
      entity: car,
    });
  }

  /** Back in its place, with this much damage. */
  putBack(part: Part, damage = 0): void {
    this.dropBody(part, false);
    this.departures.setCut(part, false);
    this.system.hinges.delete(part);
    part.away = part.shape = part.waitingFor = undefined;
    part.hurtAt = -Infinity;
    this.enter(part, damage >= LOOSE ? 'loose' : 'latched');
    this.setDamage(part, damage);
  }

  /** `ending` is undefined if the pool did not decide it. */
  crumble(part: Part, ending: Ending | undefined): void {
    const { car, system } = this;
    const { name, position, plan } = part;
    this.dropBody(part, this.isNews);
    this.departures.setCut(part, true);
    part.waitingFor = undefined;
    this.enter(part, 'torn');
    this.setDamage(part, TORN);
    this.version++;
    this.car.revision++;
    if (this.isNews) for (const follower of car.followers) follower.partLost?.(part);
    if (ending)
      system.runtime.events.emit('crumble', { entity: car, parts: [name], mass: plan.mass, position, cause: ending });
  }

  private dropBody(part: Part, fades: boolean): void {
    const { away } = part;
    const { debris } = this.system.runtime;
    debris.remove(part);
    if (!away) return;
    if (!fades || away.isRemoved || !debris.fade(away.body)) {
      debris.fades.end(away.body);
      away.body.opacity = 0;
    }
    if (!away.isRemoved) this.car.system.defer(() => away.destroy());
    away.isRemoved = true;
  }

  changed(): void {
    this.hasNewDents = true;
    this.system.busy.add(this);
  }

  repaired(isRestore: boolean): void {
    // A client's parts are as the server says, whatever becomes of its lattice.
    if (this.system.runtime.isClient) return;
    this.isNews = !isRestore;
    for (const part of this.list) this.putBack(part);
    this.isNews = true;
  }

  /** After the car's own commit. */
  commit(): void {
    this.car.catchUp();
    for (const part of this.active) {
      // The game has removed the hinge.
      if (part.state === 'swinging' && part.away?.hinge?.isLive === false) this.knock(part, TORN);
      this.departures.prepare(part);
    }
  }

  /** After the blocks' flush. Returns whether anything is still under way. */
  settle(): boolean {
    const { scopes, runtime } = this.system;
    const { step } = runtime.physics;
    const { hasNewDents, departures } = this;
    let isBusy = false;
    this.hasNewDents = false;
    for (const part of this.active) {
      departures.release(part);
      const { away } = part;
      isBusy ||= part.waitingFor !== undefined || part.wish !== undefined;
      if (!away || away.isRemoved) continue;
      if (!away.body.rigid) departures.embody(part);
      isBusy ||= away.hinge !== undefined || away.passes.size > 0;
      if (!hasNewDents && Math.max(away.body.movedAt, this.car.body.movedAt) < step) continue;
      if (away.hinge?.isLive) {
        scopes.hinges.begin();
        away.followHinge(hasNewDents);
        scopes.hinges.end();
      }
      if (away.passes.size > 0 && step % CLEAR_STEPS === 0) away.keepPasses(departures.overlapsOf(away));
    }
    if (!isBusy) departures.freeRooms();
    return isBusy;
  }

  counters(): Counters {
    const count = (test: (part: Part) => boolean): number => this.list.filter(test).length;
    return {
      partsSwinging: count(({ state }) => state === 'swinging'),
      partsTorn: count(({ state }) => state === 'torn'),
      partsHeld: count(({ waitingFor }) => waitingFor !== undefined),
      hullsBuilt: this.departures.hullsBuilt,
    };
  }

  dispose(): void {
    for (const part of this.list) {
      this.dropBody(part, false);
      this.system.hinges.delete(part);
      if (part.kind === 'wheel') this.wheels.setAttached(part, true);
    }
    this.departures.freeRooms();
    this.system.remove(this);
  }
}
