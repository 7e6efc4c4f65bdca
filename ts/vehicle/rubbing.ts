// Slow damage: presses and scrapes. A body that is awake is asked for its contacts a few times a second.

import { toLocal, toWorld, unrotate } from '../base/pose.js';
import { TIME_SLACK } from '../base/time.js';
import { add, addScaled, distance, dot, length, subtract, times, type Vec3 } from '../base/vector.js';
import type { Push } from '../kernel/vehicle/lattice.js';
import { poseOf } from '../physics/extent.js';
import { nearestOf, nearPairs, type Pair } from '../physics/pairs.js';
import type { Collider, RigidBody } from '../physics/rapier.js';
import { centerOf, readTouches, type Touch, velocityAt } from '../physics/touches.js';
import type { Deformable } from './deformable.js';
import { type Contact, imprintOf, patchOf } from './imprint.js';
import { Looks } from './looks.js';
import { isFromBelow, scuffOf, YIELD_SPEED } from './report.js';

/** The longest time between looks, in seconds. */
const LOOK_INTERVAL = 0.1;
/** Rapier lets bodies that only rest on each other overlap by less than this. */
const RESTING_OVERLAP = 0.015;
/** A slower press's travel is saved up until it comes to this. */
const LEAST_TRAVEL = 0.004;
/** A body bears this many times its own weight unharmed, and each one more crushes it by so many meters. */
const BEARABLE_WEIGHTS = 4;
const CRUSH_PER_WEIGHT = 0.03;
const STANDARD_GRAVITY = 9.81;
/** Slower sliding, in m/s, leaves no mark. Nor does something lighter than this share of the body. */
const SCRAPE_SPEED = 0.5;
const SCRAPE_MASS_SHARE = 0.05;
/** The share of the paint that each meter of sliding takes, and the most for one report. */
const WEAR_PER_METER = 0.25;
const MOST_WEAR = 0.5;
/** This many contact points are enough to place a scrape. */
const SCRAPE_POINTS = 8;
/** They are looked for among this many pairs, whose boxes are no farther apart than this. */
const SCRAPE_PAIRS = 12;
const SCRAPE_GAP = 0.1;

interface Squeeze {
  readonly jaws: readonly [Touch, Touch];
  readonly overlap: number;
  readonly force: number;
  readonly marks: readonly Mark[];
}

/** A point on a kinematic jaw. Its speed would not do: one that the game sets in place has none. */
interface Mark {
  readonly collider: Collider;
  readonly local: Vec3;
  readonly point: Vec3;
  readonly direction: Vec3;
}

/** What rests on one body, or slides along it. */
export class Rubbing {
  private readonly looks: Looks;
  private lookedAt: number;
  private scrapedAt = -Infinity;
  private isAlerted = false;
  /** A press's travel that has not become a dent yet. */
  private slack = 0;
  private squeeze: Squeeze | undefined;

  /** `phase`, from 0 to 1, spreads the bodies' looks over the steps. */
  constructor(
    private readonly victim: Deformable,
    phase: number,
  ) {
    this.looks = victim.system.runtime.system(Looks);
    this.lookedAt = victim.system.time - phase * LOOK_INTERVAL;
  }

  /** A glancing blow may be over before the next look. */
  alert(): void {
    this.isAlerted = true;
  }

  /** A body between driven jaws rattles against them, and those are no crashes. */
  isPressedBy(collider: Collider): boolean {
    return this.squeeze?.marks.some((mark) => mark.collider === collider) === true;
  }

  private get mayScrape(): boolean {
    const { time, runtime } = this.victim.system;
    return time - this.scrapedAt + TIME_SLACK >= runtime.settings['dents.scrapeInterval'];
  }

  /** After a step in which the body was awake. */
  watch(): void {
    const { time, runtime } = this.victim.system;
    const { step, fall } = runtime.physics;
    // Listeners make more bodies polled, and must not change when colliders do.
    const { motion } = this.victim;
    if (motion.polledAt === step && motion.jolt(fall) >= YIELD_SPEED / 2) this.looks.noteStruck();
    const elapsed = time - this.lookedAt;
    const isDue = elapsed + TIME_SLACK >= Math.min(LOOK_INTERVAL, runtime.settings['dents.scrapeInterval']);
    const isGlancing = this.isAlerted && this.mayScrape && elapsed > LOOK_INTERVAL / 4;
    this.isAlerted = false;
    if (isDue || isGlancing) this.looks.line.add(this);
  }

  look(): number {
    const { victim, mayScrape } = this;
    const { time, runtime, scopes } = victim.system;
    const rigid = victim.isDisposed ? undefined : victim.body.live;
    if (!rigid) return 0;
    scopes.touches.begin();
    this.lookedAt = time;
    const { world } = runtime.physics;
    const others = nearPairs(world, victim.skin.claim());
    const touches = this.feel(rigid, others, mayScrape);
    if (mayScrape) this.scrape(rigid, touches, Math.max(runtime.settings['dents.scrapeInterval'], world.timestep));
    this.press(touches);
    // A car in a press stands still, but must be watched.
    if (this.squeeze || this.scrapedAt === time) victim.parking.leave();
    scopes.touches.end();
    return others.reduce((sum, pairs) => sum + pairs.length, 0);
  }

  /** Reads no more than can matter, since a wreck among wrecks has hundreds of pairs. */
  private feel(rigid: RigidBody, others: readonly Pair[][], mayScrape: boolean): Touch[] {
    const { victim } = this;
    const { physics } = victim.system.runtime;
    if (others.length === 0) return [];
    const { mass } = victim;
    const mayBePressed = others.length > 1 && others.some(([[, other]]) => this.mayPress(other, mass));
    const reach = distance(victim.plan.box.min, victim.plan.box.max) / 2;
    const maySlide = (other: RigidBody | null): boolean =>
      physics.motionOf(rigid).fastestAgainst(other ? physics.motionOf(other) : undefined, reach) > SCRAPE_SPEED &&
      !this.isTooLight(other, mass);
    return others.flatMap((pairs) => {
      const [[, first]] = pairs;
      if (!(mayBePressed || (mayScrape && maySlide(first.parent()))) || victim.isOwnPart(first)) return [];
      const harmful = pairs.filter(([, other]) => victim.isHurtBy(physics.owners.get(other), other));
      if (mayBePressed) return readTouches(physics, harmful, Infinity);
      return readTouches(physics, nearestOf(physics, harmful, SCRAPE_PAIRS, SCRAPE_GAP), SCRAPE_POINTS);
    });
  }

  /** Scenery cannot, nor can a car or a part of one that is light enough to bear. */
  private mayPress(other: Collider, mass: number): boolean {
    const { system } = this.victim;
    const rigid = other.parent();
    if (!rigid || rigid.isFixed()) return false;
    const isCar = system.runtime.physics.owners.get(other)?.entity.kind === 'deformable';
    return !isCar || system.runtime.physics.motionOf(rigid).bulk.mass > BEARABLE_WEIGHTS * mass;
  }

  private isTooLight(other: RigidBody | null, mass: number): boolean {
    return other?.isDynamic() === true && other.mass() < SCRAPE_MASS_SHARE * mass;
  }

  private isFloor({ direction }: Touch): boolean {
    return isFromBelow(unrotate(this.victim.body.pose.rotation, direction));
  }

  /** Only the fastest slide is reported. */
  private scrape(rigid: RigidBody, touches: readonly Touch[], seconds: number): void {
    const { victim } = this;
    const { physics } = victim.system.runtime;
    let fastest: { touch: Touch; speed: number } | undefined;
    for (const touch of touches) {
      const other = touch.other.parent();
      if (this.isFloor(touch) || this.isTooLight(other, victim.mass)) continue;
      const point = centerOf(touch);
      const slip = subtract(velocityAt(physics, rigid, point), velocityAt(physics, other, point));
      const speed = length(addScaled(slip, touch.direction, -dot(slip, touch.direction)));
      if (speed > (fastest?.speed ?? SCRAPE_SPEED)) fastest = { touch, speed };
    }
    if (!fastest) return;
    const { touch, speed } = fastest;
    this.scrapedAt = victim.system.time;
    const patch = patchOf(victim.body.pose, contactOf(touch));
    const scratch = Math.min(MOST_WEAR, WEAR_PER_METER * speed * seconds);
    const instigator = physics.owners.get(touch.other)?.entity;
    victim.inbox.report({ cause: 'scrape', patch, push: 'blow', depth: 0, scratch, speed, instigator });
  }

  private press(touches: readonly Touch[]): void {
    const last = this.squeeze;
    const squeeze = this.tightest(touches);
    this.squeeze = squeeze;
    if (!squeeze) return;
    const { jaws, overlap, force } = squeeze;
    const hasLasted = last?.jaws.every((old) => jaws.some(({ other }) => other.parent() === old.other.parent()));

    // A kinematic jaw cannot be stopped, so the body gives by as much as it advances.
    const isDriven = squeeze.marks.length > 0;
    const advance = last && hasLasted ? last.marks.reduce((sum, mark) => sum + advanceOf(mark), 0) : overlap;
    const owed = Math.min(overlap, advance + (hasLasted ? this.slack : 0));
    const travel = isDriven && overlap > RESTING_OVERLAP && owed > LEAST_TRAVEL ? owed : 0;
    this.slack = owed - travel;
    // A crash is a great force too, but does not last from one look to the next.
    const load = last && hasLasted && !isDriven ? Math.min(force, last.force) : 0;
    const sag = CRUSH_PER_WEIGHT * (load / (this.victim.mass * STANDARD_GRAVITY) - BEARABLE_WEIGHTS);

    const crushing = jaws.filter((jaw) => !this.isFloor(jaw));
    for (const jaw of crushing) {
      if (travel > 0) this.crush(jaw, 'travel', travel / crushing.length);
      else if (sag > 0) this.crush(jaw, 'load', sag);
    }
  }

  private crush(jaw: Touch, push: Push, depth: number): void {
    const { victim } = this;
    const patch = imprintOf(victim, contactOf(jaw), jaw.other, 0.15);
    const instigator = victim.system.runtime.physics.owners.get(jaw.other)?.entity;
    const scratch = push === 'travel' ? scuffOf(depth) / 2 : 0;
    victim.inbox.report({ cause: 'press', patch, push, depth, scratch, speed: 0, instigator });
  }

  /** Of the pairs of touches that push against each other, the one that overlaps most. */
  private tightest(touches: readonly Touch[]): Squeeze | undefined {
    let jaws: [Touch, Touch] | undefined;
    let most = -Infinity;
    for (const [index, a] of touches.entries()) {
      for (const b of touches.slice(0, index)) {
        if (dot(a.direction, b.direction) > -0.7 || a.overlap + b.overlap <= most) continue;
        [jaws, most] = [[a, b], a.overlap + b.overlap];
      }
    }
    if (!jaws) return undefined;
    const marks = jaws.filter(({ other }) => other.parent()?.isKinematic()).map(markOn);
    return { jaws, overlap: most, force: Math.max(this.forceOf(jaws[0]), this.forceOf(jaws[1])), marks };
  }

  /** Where Rapier tells no impulse, the other's weight and the force that the game put on it have to do. */
  private forceOf({ other, direction, impulse }: Touch): number {
    const { gravity, timestep } = this.victim.system.runtime.physics.world;
    const rigid = other.parent();
    if (impulse > 0 || !rigid?.isDynamic()) return impulse / timestep;
    return dot(add(times(gravity, rigid.mass() * rigid.gravityScale()), rigid.userForce()), direction);
  }
}

function contactOf(touch: Touch): Contact {
  return { point: centerOf(touch), direction: touch.direction, points: touch.points };
}

function markOn(jaw: Touch): Mark {
  const point = centerOf(jaw);
  return { collider: jaw.other, local: toLocal(poseOf(jaw.other), point), point, direction: jaw.direction };
}

function advanceOf({ collider, local, point, direction }: Mark): number {
  return collider.isValid() ? dot(subtract(toWorld(poseOf(collider), local), point), direction) : 0;
}
