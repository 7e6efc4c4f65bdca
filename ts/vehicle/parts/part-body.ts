import { boxOfPoints, centerOf, sizeOf } from '../../base/box.js';
import { compose, identityPose, invert, type Pose, toWorld, unturnedAt } from '../../base/pose.js';
import { add, distance, length, subtract, type Vec3, vec } from '../../base/vector.js';
import { Body, type Drift } from '../../physics/body.js';
import type { Collision } from '../../physics/collision.js';
import { Joint } from '../../physics/hinges.js';
import type { Physics } from '../../physics/physics.js';
import type { Collider } from '../../physics/rapier.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Deformable } from '../deformable.js';
import type { Part } from './part.js';

const [FRICTION, RESTITUTION] = [0.6, 0.1];
/** An open part bears a knock at the first speed, in m/s, and one faster by the second tears it off. */
const [HARMLESS_SPEED, TEARING_SPEED] = [2.5, 10];
/** A torn part that is slower than this harms nothing, so its contacts are not read as it tumbles. */
const UNHURTING_SPEED = 10;
/** A hinge whose halves are farther apart than this, in meters, has had its car moved by the game. */
const PARTED = 0.5;

/** A part's own body. Its space is the car's, as that was when the part was in its place. */
export class PartBody implements ColliderOwner {
  readonly body: Body;
  readonly entity: Deformable;
  colliders: Collider[] = [];
  /** It has left Rapier, or will at this step's flush. It may still be fading. */
  isRemoved = false;
  hinge: Joint | undefined;
  /** While it waits to tear off its hinge: its pose on the car, as the build has it. */
  cutAround: Pose | undefined;
  /** The bodies of its own car that it started inside. It does not touch them until it is clear. */
  readonly passes = new Map<Body, Joint>();
  private readonly physics: Physics<ColliderOwner>;
  /** Where the hinge is on the part, and on the car. */
  private pins: [Vec3, Vec3] | undefined;

  constructor(
    private readonly part: Part,
    readonly hull: Float32Array,
    pose: Pose,
    drift: Drift,
  ) {
    this.entity = part.owner.car;
    this.physics = this.entity.system.runtime.physics;
    this.body = new Body('dynamic', pose);
    this.body.drift = drift;
    this.body.harmlessSpeed = UNHURTING_SPEED;
    this.body.onLost = () => part.owner.crumble(part, undefined);
  }

  create(collisionGroups: number | undefined): void {
    const box = boxOfPoints(this.hull);
    const [{ x, y, z }, center] = [sizeOf(box), centerOf(box)];
    // A box's inertia, for a volume of 1.
    const inertia = vec((y * y + z * z) / 12, (x * x + z * z) / 12, (x * x + y * y) / 12);
    const offset = identityPose();
    const radius = length(sizeOf(box)) / 2;
    const solid = {
      hulls: [{ points: this.hull, indices: new Uint32Array() }],
      offset,
      measure: { volume: 1, centroid: center, inertia, inertiaFrame: offset.rotation, center, radius },
      density: this.part.plan.mass,
      friction: FRICTION,
      restitution: RESTITUTION,
      collisionGroups,
    };
    this.colliders = this.physics.attach(this.physics.create(this.body), solid, this);
    this.body.resumeDrift();
  }

  poseOnCar(): Pose {
    return compose(invert(this.entity.body.pose), this.body.pose);
  }

  hang(): void {
    const [frame, own, { hinge }] = [this.entity.body.live, this.body.live, this.part.plan];
    if (!frame || !own || !hinge) return;
    const position = this.dented(hinge.position);
    this.pins = [position, position];
    // Contacts are read from half of this, and a knock stops the part outright.
    this.body.harmlessSpeed = 2 * HARMLESS_SPEED;
    const { hinges: scope } = this.part.owner.system.scopes;
    scope.begin();
    this.hinge = new Joint(this.physics, frame, own, { ...hinge, position });
    scope.end();
  }

  unhang(): void {
    this.hinge?.remove();
    this.hinge = this.pins = undefined;
    this.body.harmlessSpeed = UNHURTING_SPEED;
  }

  passThrough(others: readonly Body[]): void {
    const own = this.body.live;
    for (const other of others) {
      if (own && other.live && !this.passes.has(other))
        this.passes.set(other, new Joint(this.physics, other.live, own));
    }
  }

  /** Ends each pass but those through `others`. */
  keepPasses(others: readonly Body[]): void {
    for (const [other, joint] of this.passes) {
      if (others.includes(other)) continue;
      joint.remove();
      this.passes.delete(other);
    }
  }

  /** Goes with its hinge where a dent, or the game, has moved that. The solver would fling it there. */
  followHinge(hasNewDents: boolean): void {
    const { pins, body, entity } = this;
    if (!pins || !this.part.plan.hinge) return;
    if (hasNewDents) {
      pins[1] = this.dented(this.part.plan.hinge.position);
      this.hinge?.moveOnFrame(pins[1]);
    }
    const [own, frame] = [toWorld(body.pose, pins[0]), toWorld(entity.body.pose, pins[1])];
    const isParted = distance(own, frame) > PARTED;
    if (!hasNewDents && !isParted) return;
    const pose = isParted
      ? compose(entity.body.pose, unturnedAt(subtract(pins[1], pins[0])))
      : { position: add(body.pose.position, subtract(frame, own)), rotation: body.pose.rotation };
    body.teleport(pose, (isParted ? entity.body : body).readDrift(), this.physics.step);
    body.resumeDrift();
  }

  private dented(point: Vec3): Vec3 {
    return add(point, this.entity.displacementAt(point));
  }

  destroy(): void {
    for (const collider of this.colliders) this.physics.owners.delete(collider);
    this.physics.destroy(this.body);
  }

  partAt(): string {
    return this.part.name;
  }

  isHurtBy(other: ColliderOwner | undefined, collider: Collider): boolean {
    return this.part.state === 'swinging' && this.entity.skin.isHurtBy(other, collider);
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { parties, speed } = collision;
    const { owner, collider, mass } = parties[1 - side];
    if (speed <= HARMLESS_SPEED || !this.isHurtBy(owner, collider)) return;
    for (const follower of this.entity.followers) follower.collided?.(collision, side);
    const share = 1 / (1 + this.part.plan.mass / mass);
    this.part.owner.knock(this.part, Math.max(0, share * speed - HARMLESS_SPEED) / TEARING_SPEED);
  }
}
