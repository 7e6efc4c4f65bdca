// Finds the step's collisions without an event queue, which stays the game's.
//
// Only bodies whose velocity jumped are asked for their contacts, so things at rest cost nothing. Impulses come from
// the bodies' change of momentum: Rapier 0.21 reports none for a compound or a triangle mesh, and 0.19.2 stale ones.
import { toWorld } from '../base/pose.js';
import { addScaled, copy, normalize, times, type Vec3 } from '../base/vector.js';
import { Collision, type Party } from './collision.js';
import { collidersOf, poseOf } from './extent.js';
import type { Motion } from './motion.js';
import { nearestOf, nearPairs, type Pair } from './pairs.js';
import { CROWD, type Physics } from './physics.js';
import type { Collider, Manifold, RigidBody } from './rapier.js';

/** A contact point nearer than this touches, whatever the speed. */
const TOUCH_DISTANCE = 0.01;
/** Now and then Rapier takes two small hulls for meters deep in each other. */
const FALSE_OVERLAP = 2;
/** In meters from their centers: where the speed at which two bodies part is judged. */
const PARTING_REACH = 1;
/** Up to this many pairs with one other body are all read. Of more, only the nearest are. */
const FEW_PAIRS = 10;
const NEAREST_PAIRS = 40;
/** Pairs that touch, times pairs read: four out of four place a collision, and so does one out of sixteen. */
const ENOUGH = 16;
/** The same while none has closed fast enough to do harm. */
const ENOUGH_IF_SOFT = 4;
/** Between bodies that take no harm from a slow bump, so many pairs are read, and as many for each such bump in the jolt. */
const PAIRS_PER_BUMP = 2;

/** A jolt this many times as hard as begins to matter is read whatever the budget. */
const SURE_FORCE = 7;

/** Short of twice a crowd, so many causes of a jolt are found whatever they take, or a large slab would seldom crack. */
const FEW_COLLISIONS = 3;
/** Listing this many pairs takes as long as reading one. */
const LISTED_PER_READ = 4;
/** Rubble past a crowd counts again for every so many new solids. */
const BUSY_SOLIDS = 4;

/** Whether anything would come of a collision between these two, which `Owner` may or may not stand for. */
export type Interest<Owner> = (owner: Owner, other: Owner | undefined, otherCollider: Collider) => boolean;

export class ContactReader<Owner> {
  /** Pairs of colliders whose points were read, ever. */
  pairsRead = 0;
  private readonly collisions: Collision<Owner>[] = [];
  /** Jolted bodies that a slow bump does no harm. At a force of 1, a jolt begins to matter. */
  private readonly sturdy: { motion: Motion; force: number }[] = [];
  /** Jolted rubble, while only some is read. */
  private readonly rubble: { motion: Motion; energy: number }[] = [];
  private wantsHarmless = false;
  /** While rubble is read, how many more pairs may be. Harmless ones are free, so that a listener changes nothing. */
  private room = Infinity;

  constructor(
    private readonly physics: Physics<Owner>,
    private readonly isHurt: Interest<Owner>,
  ) {}

  /** The list is good until the next call. */
  read(minSpeed: number, budget: number, wantsHarmless: boolean, rubblePairs: number): readonly Collision<Owner>[] {
    const { physics, collisions, sturdy } = this;
    const { fall } = physics;
    collisions.length = 0;
    this.wantsHarmless = wantsHarmless;
    if (physics.owners.size === 0) return collisions;
    for (const motion of physics.moved) {
      const harmless = motion.body?.harmlessSpeed ?? 0;
      const least = wantsHarmless ? minSpeed : Math.max(minSpeed, harmless);
      const jolt = motion.jolt(fall);
      if (!(jolt >= least / 2) || !motion.rigid.isDynamic()) continue;
      if (harmless > minSpeed) sturdy.push({ motion, force: (2 * jolt) / harmless });
      else if (rubblePairs === 0 || !motion.body?.isRubble) this.readBody(motion, minSpeed);
      else this.rubble.push({ motion, energy: motion.rigid.mass() * jolt * jolt });
    }
    if (this.rubble.length > 0) {
      const excess = physics.excessRubble * (1 + physics.solidsAttached / BUSY_SOLIDS);
      this.room = (rubblePairs * CROWD) / (CROWD + excess);
      for (const { motion } of this.rubble.splice(0).sort((a, b) => b.energy - a.energy)) {
        const listed = this.readBody(motion, minSpeed);
        this.room -= listed / LISTED_PER_READ;
        if (this.room <= 0) break;
      }
      this.room = Infinity;
    }
    if (sturdy.length > 0) this.readSturdy(minSpeed, budget);
    shareImpulses(collisions);
    // What is read only for a listener must take no share from the rest.
    if (collisions.some(({ isFelt }) => !isFelt)) shareImpulses(collisions.filter(({ isFelt }) => isFelt));
    return collisions;
  }

  /** Hardest first. With each `budget` of pairs that has been listed, a jolt must be harder by as much as it took at first. */
  private readSturdy(minSpeed: number, budget: number): void {
    let listed = 0;
    for (const { motion, force } of this.sturdy.sort((a, b) => b.force - a.force)) {
      // One that is too light to do harm is here only for a listener, which must not change what is found of the rest.
      if (force < 1 || force >= Math.min(SURE_FORCE, 1 + Math.floor(listed / (budget || Infinity))))
        listed += this.readBody(motion, minSpeed, force >= 1);
      else motion.polledAt = this.physics.step;
    }
    this.sturdy.length = 0;
  }

  /** Returns how many pairs it listed. */
  private readBody(motion: Motion, minSpeed: number, mayHarm = true): number {
    const { physics } = this;
    motion.polledAt = physics.step;
    const isUnread = (other: RigidBody): boolean =>
      other.isFixed() || physics.motionOf(other).polledAt !== physics.step;
    const colliders = collidersOf(motion.rigid).reverse();
    let listed = colliders.length;
    const others = nearPairs(physics.world, colliders, isUnread).map((pairs) => {
      listed += pairs.length;
      const rigid = pairs[0][1].parent();
      return { pairs, other: rigid && !rigid.isFixed() ? physics.motionOf(rigid) : undefined };
    });
    // Its whole change of momentum goes to those that are read, so the likeliest causes come first.
    if (listed > this.room) others.sort((a, b) => massOf(b.other) - massOf(a.other) || 0);
    // A car's own read would skip this body from now on. Nor may the car get the scenery's share.
    const meetsCar = listed > this.room && others.some(({ other }) => other && !other.body?.isRubble);
    let owed = physics.excessRubble > CROWD ? 0 : FEW_COLLISIONS;
    for (const { pairs, other } of others) {
      if (this.room <= 0 && owed <= 0 && (other ? other.body?.isRubble : !meetsCar)) continue;
      const spared: Pair[] = [];
      const felt = this.readPairs(pairs, motion, other, spared);
      const collision = felt ?? (spared.length > 0 ? this.readPairs(spared, motion, other) : undefined);
      if (!collision || !finish(collision, minSpeed)) continue;
      collision.isFelt = mayHarm && collision === felt;
      if (collision.isFelt) owed--;
      this.collisions.push(collision);
    }
    return listed;
  }

  private harms(collider: Collider, other: Collider): boolean {
    const owner = this.physics.owners.get(collider);
    const otherOwner = this.physics.owners.get(other);
    if (owner && this.isHurt(owner, otherOwner, other)) return true;
    return otherOwner !== undefined && this.isHurt(otherOwner, owner, collider);
  }

  /** All with one other body, as one collision. With `spared`, the harmless ones go there if a listener wants them. */
  private readPairs(
    pairs: Pair[],
    motion: Motion,
    otherMotion: Motion | undefined,
    spared?: Pair[],
  ): Collision<Owner> | undefined {
    const { physics } = this;
    const { world, owners, fall } = physics;
    const harmless = harmlessTo(motion, otherMotion);
    let nearest = pairs;
    if (harmless > 0 || pairs.length > FEW_PAIRS) {
      // Two that met may have parted again within the step.
      const parted = motion.fastestAgainst(otherMotion, PARTING_REACH) * world.timestep;
      // The harder the jolt, the longer the search for its cause.
      const most = Math.ceil(PAIRS_PER_BUMP * (1 + motion.joltAgainst(otherMotion) / harmless));
      nearest = nearestOf(physics, pairs, Math.min(most, NEAREST_PAIRS), TOUCH_DISTANCE + parted);
    }
    let read = 0;
    let touching = 0;
    let whole: Collision<Owner> | undefined;
    for (const [collider, other] of nearest) {
      const owner = owners.get(collider);
      const otherOwner = owners.get(other);
      if (spared && !this.harms(collider, other)) {
        if (this.wantsHarmless && (owner || otherOwner)) spared.push([collider, other]);
        continue;
      }

      if (spared) this.room--;
      this.pairsRead++;
      let pair: Collision<Owner> | undefined;
      world.contactPair(collider, other, (manifold, flipped) => {
        // Most pairs are only near each other.
        if (manifold.numContacts() === 0) return;
        pair ??= new Collision([party(collider, owner, motion), party(other, otherOwner, otherMotion)], fall);
        gather(pair, manifold, flipped, world.timestep);
      });
      if (pair?.weight) whole = whole ? merge(whole, pair) : pair;
      read++;
      if (pair) touching++;
      const isSoft = (whole?.speed ?? 0) < harmless;
      if (nearest !== pairs && touching * read >= (isSoft ? ENOUGH_IF_SOFT : ENOUGH)) break;
    }
    return whole;
  }
}

/** A body's change of momentum goes to its collisions, in proportion to the speed that each took away. */
function shareImpulses(collisions: readonly Collision<unknown>[]): void {
  if (collisions.length === 0) return;
  const slowing = new Map<Motion | undefined, number>();
  for (const { parties, speed, speedAfter } of collisions) {
    for (const { motion } of parties) slowing.set(motion, (slowing.get(motion) ?? 0) + speed - speedAfter);
  }
  for (const collision of collisions) {
    const { parties, speed, speedAfter } = collision;
    collision.impulse = 0;
    for (const [side, { motion }] of parties.entries()) {
      if (!motion) continue;
      const momentum = collision.gainOf(side);
      // The larger of the two: a body that is backed by the floor passes its share on.
      collision.impulse = Math.max(collision.impulse, (momentum * (speed - speedAfter)) / (slowing.get(motion) ?? 1));
    }
    const mass = collision.impulse / (speed - speedAfter);
    collision.energy = 0.5 * mass * (speed ** 2 - Math.max(speedAfter, 0) ** 2);
  }
}

/** The speed that harms neither, of those that Spall knows. */
function harmlessTo({ body }: Motion, other: Motion | undefined): number {
  const theirs = other?.body ?? body;
  return theirs ? Math.min((body ?? theirs).harmlessSpeed, theirs.harmlessSpeed) : 0;
}

function party<Owner>(collider: Collider, owner: Owner | undefined, motion: Motion | undefined): Party<Owner> {
  return { collider, owner, motion, mass: massOf(motion) };
}

const massOf = (motion: Motion | undefined): number => motion?.bulk.mass ?? Infinity;

/** The pair of colliders that took the most names the parties. */
function merge<Owner>(known: Collision<Owner>, pair: Collision<Owner>): Collision<Owner> {
  const [main, rest] = known.weight >= pair.weight ? [known, pair] : [pair, known];
  addPoint(main, times(rest.position, 1 / rest.weight), times(rest.normal, 1 / rest.weight), rest.weight);
  for (const point of rest.points) main.points.push(point);
  main.gap = Math.min(main.gap, rest.gap);
  main.speed = Math.max(main.speed, rest.speed);
  return main;
}

function addPoint(collision: Collision<unknown>, point: Vec3, normal: Vec3, weight: number): void {
  addScaled(collision.position, point, weight, collision.position);
  addScaled(collision.normal, normal, weight, collision.normal);
  collision.weight += weight;
}

/** Reads a manifold's points on `collider`, in the world. */
export function contactPoints(
  collider: Collider,
  manifold: Manifold,
  flipped: boolean,
): (index: number) => Vec3 | null {
  const pose = poseOf(collider);
  const { positions, rotations } = collider.shape;
  const part = positions && (flipped ? manifold.subshape2() : manifold.subshape1());
  return (index) => {
    const found = flipped ? manifold.localContactPoint2(index) : manifold.localContactPoint1(index);
    const point = found && copy(found);
    if (point && part !== undefined && positions?.[part] && rotations) {
      toWorld({ position: positions[part], rotation: rotations[part] }, point, point);
    }
    return point && toWorld(pose, point, point);
  };
}

/** Adds the manifold's points that met in this step, weighted by how hard. */
function gather(collision: Collision<unknown>, manifold: Manifold, flipped: boolean, timestep: number): void {
  const count = manifold.numContacts();
  const normal = times(copy(manifold.normal()), flipped ? -1 : 1);
  const pointAt = contactPoints(collision.parties[0].collider, manifold, flipped);
  for (let index = 0; index < count; index++) {
    const point = pointAt(index);
    if (!point) continue;
    const speed = collision.closingSpeed('before', point, normal);
    if (speed <= 0) continue;
    const gap = manifold.contactDist(index);
    if (gap > speed * timestep + TOUCH_DISTANCE || gap < -speed * timestep - FALSE_OVERLAP) continue;
    const slowed = speed - collision.closingSpeed('after', point, normal);
    if (!(slowed > 0)) continue;
    addPoint(collision, point, normal, speed * slowed);
    collision.points.push(point);
    collision.gap = Math.min(collision.gap, gap);
    collision.speed = Math.max(collision.speed, speed);
  }
}

/** Turns the sums into one point. Returns whether the collision was fast enough to count. */
function finish(collision: Collision<unknown>, minSpeed: number): boolean {
  const { position, normal } = collision;
  times(position, 1 / collision.weight, position);
  normalize(normal, normal);
  collision.speed = collision.closingSpeed('before', position, normal);
  collision.speedAfter = collision.closingSpeed('after', position, normal);
  return collision.speed >= minSpeed && collision.speed > collision.speedAfter;
}
