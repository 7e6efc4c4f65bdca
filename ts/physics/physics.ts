import { invalid, isObject } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { length, times, type Vec3, vec } from '../base/vector.js';
import { Body, type BodyType, type Drift } from './body.js';
import { createColliders, type Solid } from './colliders.js';
import { Motion } from './motion.js';
import type {
  Collider,
  EventQueue,
  PhysicsHooks,
  Rapier,
  RapierApi,
  RigidBody,
  RigidBodyDesc,
  World,
  WorldApi,
} from './rapier.js';
import { DYNAMIC, FIXED } from './rapier.js';
import { Roll } from './roll.js';
import { followBody } from './switches.js';
import { VectorPool } from './vector-pool.js';

const MANY_SOLIDS = 4;
/** Past this much moving rubble, a step has less time for other work. */
export const CROWD = 64;

const skipSweep = (): void => {};
const [scratch, still] = [vec(), vec()];

/** Spall's side of the game's Rapier world. `Owner` is whatever a collider stands for. */
export class Physics<Owner> {
  readonly world: WorldApi;
  /** Steps taken. */
  step = 0;
  /** By how much the rubble in `moved` passes a `CROWD`. */
  excessRubble = 0;
  /** In this step. */
  solidsAttached = 0;
  /** The velocity that gravity added in the last step. */
  readonly fall: Vec3 = vec();
  /** The bodies that may have moved in the last step, the game's too. */
  readonly moved: Motion[] = [];
  readonly owners = new Map<Collider, Owner>();
  /** The colliders that `attach` made on the game's bodies. */
  readonly attached = new WeakSet<Collider>();
  readonly rapier: RapierApi;
  readonly vectors: VectorPool;
  private readonly bodies = new Set<Body>();
  private readonly lent = new Set<Body>();
  // Rapier keeps one object for each body, and those are safer keys than handles, whose slots are used again.
  private readonly gameMotions = new WeakMap<RigidBody, Motion>();
  /** Apart, since a weak map is several times as dear to add to. */
  private readonly ownMotions = new Map<RigidBody, Motion>();
  private readonly movable: Motion[] = [];
  private movableCount = 0;
  private readonly descs: Partial<Record<BodyType, RigidBodyDesc>> = {};
  private readonly roll: Roll;
  /** The world, as it is stepped while it has no soft bodies. */
  private readonly rigidWorld: WorldApi;

  constructor(rapier: Rapier, world: World) {
    if (typeof rapier?.RigidBodyDesc !== 'function') throw invalid('rapier', "Rapier's module, RAPIER", rapier);
    if (!isObject(world) || typeof world.createRigidBody !== 'function')
      throw invalid('world', 'a RAPIER.World', world);
    this.rapier = rapier as RapierApi;
    this.world = world as unknown as WorldApi;
    this.assertAlive();
    this.vectors = new VectorPool(this.rapier.VectorOps);
    this.roll = new Roll(this.world, (rigid) => this.motionOf(rigid));
    // After each step, Rapier 0.21 goes over every body and collider to find those that soft bodies have made.
    const isPlain = world.constructor === this.rapier.World;
    this.rigidWorld = isPlain ? Object.create(world, { mapNewSoftBodies: { value() {} } }) : world;
  }

  get isFreed(): boolean {
    return !this.world.bodies;
  }

  get bodyCount(): number {
    return this.bodies.size;
  }

  /** Of what can wait, the share to do in this step. The more has broken in it, the less. */
  get leisure(): number {
    return this.solidsAttached < MANY_SOLIDS ? 1 : Math.min(0.25, MANY_SOLIDS / this.solidsAttached);
  }

  assertAlive(): void {
    if (this.isFreed) throw new SpallError('physics/world-freed', 'The Rapier world has been freed.');
  }

  /** A world of the same build of Rapier, with nothing but a floor. */
  createScratchWorld(): WorldApi & { free(): void } {
    const world = new this.rapier.World(vec(0, -20, 0));
    world.createCollider(this.rapier.ColliderDesc.cuboid(500, 1, 500).setTranslation(0, -1, 0));
    return world;
  }

  motionOf(rigid: RigidBody): Motion {
    let motion = this.ownMotions.get(rigid) ?? this.gameMotions.get(rigid);
    if (!motion) {
      motion = new Motion(rigid);
      this.gameMotions.set(rigid, motion);
    }
    return motion;
  }

  canBorrow(handle: number): boolean {
    const rigid = this.isFreed ? null : this.world.getRigidBody(handle);
    return rigid?.handle === handle && !this.motionOf(rigid).body;
  }

  /** Takes one of the game's bodies into Spall's care, changing nothing. */
  borrow(handle: number): Body {
    this.assertAlive();
    const rigid = this.world.getRigidBody(handle);
    // A stale handle resolves to its slot's new occupant.
    if (rigid?.handle !== handle) throw new SpallError('physics/unknown-body', 'The body is not in this Rapier world.');
    if (this.motionOf(rigid).body) {
      throw new SpallError('physics/body-in-use', "The body already belongs to another of Spall's objects.");
    }
    const type = rigid.isFixed() ? 'fixed' : rigid.isDynamic() ? 'dynamic' : 'kinematic';
    const body = new Body(type, { position: rigid.translation(), rotation: rigid.rotation() }, true);
    this.adopt(body, this.motionOf(rigid));
    this.roll.isStale = true;
    this.lent.add(body);
    return body;
  }

  /** Makes the Rapier body for one of Spall's records. */
  create(body: Body): RigidBody {
    const { type, pose, drift } = body;
    this.descs[type] ??= this.rapier.RigidBodyDesc[type === 'kinematic' ? 'kinematicPositionBased' : type]();
    const desc = this.descs[type];
    const isLaunched = body.isCentered && drift && !drift.isAsleep;
    desc.translation = pose.position;
    desc.rotation = pose.rotation;
    desc.gravityScale = drift?.gravityScale ?? 1;
    desc.linvel = isLaunched ? drift.velocityAt(pose.position, scratch) : still;
    desc.angvel = isLaunched ? drift.angular : still;
    if (isLaunched) body.drift = undefined;
    const rigid = this.world.createRigidBody(desc);
    const motion = new Motion(rigid);
    this.ownMotions.set(rigid, motion);
    this.adopt(body, motion);
    this.roll.add(rigid);
    if (body.type !== 'fixed') this.movable[this.movableCount++] = motion;
    return rigid;
  }

  /**
   * Puts a body to sleep if it is still and nothing pulls on it. Rapier 0.21 takes some hulls of a few centimeters for
   * overlapping when they are only close, and would set weightless debris adrift.
   */
  restIfIdle({ rigid }: Body, drift?: Drift): void {
    if (!rigid?.isValid() || length(this.world.gravity) * (drift?.gravityScale ?? rigid.gravityScale()) !== 0) return;
    if (length(rigid.linvel()) + length(rigid.angvel()) === 0) rigid.sleep();
  }

  /** Makes one of Spall's dynamic bodies fixed, or dynamic again. Call it only after `survey`, before the step. */
  setFrozen(body: Body, isFrozen: boolean): void {
    const rigid = body.live;
    body.isFrozen = isFrozen;
    // The game may have made it something else since.
    if (!rigid || rigid.isFixed() === isFrozen) return;
    rigid.setBodyType(isFrozen ? FIXED : DYNAMIC, !isFrozen);
    this.roll.remove(rigid);
    this.roll.add(rigid);
    const motion = this.motionOf(rigid);
    // Rapier 0.21 goes on updating the contacts of a fixed body that is not asleep.
    if (isFrozen) rigid.sleep();
    else this.movable[this.movableCount++] = motion;
    motion.remember();
  }

  /** For a save. A frozen body does not count while others move, since a pile must sleep all or none. */
  isAsleep({ live, isFrozen }: Body): boolean {
    if (isFrozen) return !this.moved.some(({ body }) => body?.type === 'dynamic' && !body.isLent);
    return live?.isSleeping() ?? false;
  }

  /** After `rememberVelocities`. */
  forEachAwake(visit: (motion: Motion) => void): void {
    for (const motion of this.movable) if (motion.wasAwake && motion.rigid.isValid()) visit(motion);
  }

  private adopt(body: Body, motion: Motion): void {
    body.rigid = motion.rigid;
    this.bodies.add(body);
    motion.body = body;
  }

  /** Spall stops caring for the body. Its own is removed by `destroy`; a lent one is the game's again. */
  forget(body: Body): void {
    if (body.rigid && this.bodies.delete(body)) {
      const motion = this.motionOf(body.rigid);
      motion.body = motion.parking = undefined;
      if (!body.isLent) this.roll.remove(body.rigid);
      this.ownMotions.delete(body.rigid);
    }
    if (this.lent.delete(body)) this.roll.isStale = true;
  }

  destroy(body: Body): void {
    this.forget(body);
    const rigid = body.isLent || this.isFreed ? undefined : body.live;
    body.rigid = undefined;
    if (!rigid) return;
    // Rapier 0.21 goes over all the world's colliders after each removal, for those of soft bodies. Ours have none.
    const colliders = Object.getPrototypeOf(this.world.colliders);
    const sweep = colliders.unmapRemovedColliders;
    if (sweep) colliders.unmapRemovedColliders = skipSweep;
    try {
      this.world.removeRigidBody(rigid);
    } finally {
      if (sweep) colliders.unmapRemovedColliders = sweep;
    }
  }

  attach(rigid: RigidBody, solid: Solid, owner: Owner): Collider[] {
    const colliders = createColliders(this.rapier, this.world, rigid, solid);
    const isOwn = this.ownMotions.has(rigid);
    this.solidsAttached++;
    for (const collider of colliders) {
      this.owners.set(collider, owner);
      if (!isOwn) this.attached.add(collider);
    }
    followBody(this.rapier, rigid);
    return colliders;
  }

  detach(colliders: readonly Collider[]): void {
    for (const collider of colliders) {
      this.owners.delete(collider);
      if (!this.isFreed && collider.isValid()) this.world.removeCollider(collider, true);
    }
  }

  ownerOf(handle: number): Owner | undefined {
    const collider = this.isFreed ? null : this.world.getCollider(handle);
    return collider?.handle === handle ? this.owners.get(collider) : undefined;
  }

  /** Catches up with whatever the game has done to the world since the last step. */
  survey(): void {
    this.assertAlive();
    this.movableCount = this.solidsAttached = 0;
    // Rapier's list of active bodies would be shorter, but it lacks those made or woken since the last step.
    if (this.roll.update() < this.bodies.size) {
      for (const body of [...this.bodies].filter((body) => !body.live)) {
        this.destroy(body);
        body.onLost?.();
      }
    }
    for (const motion of this.roll.others) {
      if (motion.rigid.isValid() && !motion.rigid.isFixed()) this.movable[this.movableCount++] = motion;
      else motion.parking?.leave();
    }
    for (const body of this.lent) if (!body.isParked) body.refresh(this.step, body.rigid);
  }

  refreshLent(): void {
    if (this.lent.size > 0 && !this.isFreed) for (const body of this.lent) body.refresh(this.step);
  }

  rememberVelocities(): void {
    this.movable.length = this.movableCount;
    for (const motion of this.movable) if (motion.rigid.isValid()) motion.remember();
  }

  stepWorld(queue?: EventQueue, hooks?: PhysicsHooks): void {
    (this.world.softBodies?.len() === 0 ? this.rigidWorld : this.world).step(queue, hooks);
  }

  /** Reads what the step did. */
  observe(): void {
    this.assertAlive();
    this.step++;
    let count = 0;
    let isAnyDozing = false;
    let rubble = 0;
    for (const motion of this.movable) {
      if (!motion.rigid.isValid() || !motion.observe()) continue;
      this.moved[count++] = motion;
      motion.body?.advance(motion.rigid, this.step);
      if (motion.body?.isRubble) rubble++;
      if (motion.body?.isDozing) isAnyDozing = true;
    }
    this.moved.length = count;
    this.excessRubble = Math.max(0, rubble - CROWD);
    if (count > 0) times(this.world.gravity, this.world.timestep, this.fall);
    if (isAnyDozing) this.dozeOff();
  }

  /**
   * Bodies that were saved asleep sleep on, unless one has begun to fall. They must first find their contacts awake:
   * Rapier 0.21 would wake them for those, and let them fall through for a step. It is all or none, since Rapier also
   * drops the contacts of a pile that is only partly asleep.
   */
  private dozeOff(): void {
    const dozing = this.moved.filter(({ body }) => body?.isDozing);
    const isFalling = dozing.some(({ after }) => length(after.linear) >= 0.5 * length(this.fall));
    for (const { rigid, body } of dozing) {
      (body as Body).isDozing = false;
      if (!isFalling) rigid.sleep();
    }
  }
}
