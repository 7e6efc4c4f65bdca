import { copyPose, identityPose, type Pose } from '../base/pose.js';
import { add, copy, cross, subtract, type Vec3, vec } from '../base/vector.js';
import { Velocity } from './motion.js';
import type { RigidBody } from './rapier.js';

export type BodyType = 'fixed' | 'dynamic' | 'kinematic';

/** How a body moves as a whole, in a form that a part of it can take over. */
export class Drift extends Velocity {
  /** The point that has the linear velocity. */
  center = vec();
  gravityScale = 1;
  /** Only a restore sets it. */
  isAsleep = false;

  velocityAt(point: Vec3, out = vec()): Vec3 {
    const { center, linear, angular } = this;
    const x = point.x - center.x;
    const y = point.y - center.y;
    const z = point.z - center.z;
    out.x = angular.y * z - angular.z * y + linear.x;
    out.y = angular.z * x - angular.x * z + linear.y;
    out.z = angular.x * y - angular.y * x + linear.z;
    return out;
  }
}

const scratch = identityPose();

/** A Rapier body that Spall made or was lent. Spall's own exist as a record first, and in Rapier from the next commit. */
export class Body {
  /** Undefined until it is made, and again once it is gone. */
  rigid: RigidBody | undefined;
  readonly pose: Pose;
  /** One step earlier, for interpolation. */
  readonly previous: Pose;
  /** The motion that it starts with, or must keep through a change of colliders. */
  drift: Drift | undefined;
  /** Its origin is its first center of mass, so it can be made with its motion. */
  isCentered = false;
  /** It was saved asleep, and has not been through a step since it was restored. */
  isDozing = false;
  /** It is a loose chunk, fragment or voxel piece in the debris pool. */
  isRubble = false;
  /** It is rubble that has been made fixed for as long as it lies still. Its `type` stays dynamic. */
  isFrozen = false;
  /** It was put here, as by a restore, and has neither moved nor thawed since. */
  isRestored = false;
  /** Called before its colliders change. */
  onReshape: (() => void) | undefined;
  /** It is awake but stands still, and its pose is read only after each step, or when it is needed. */
  isParked = false;
  /** Slower collisions do nothing to it, so its contacts need not be read for them. */
  harmlessSpeed = 0;
  /** Under 1 while it is drawn fading, after it has left Rapier. */
  opacity = 1;
  /** Called when the game has removed it from the world. */
  onLost: (() => void) | undefined;
  /** Called when it moves after two steps or more of rest. */
  onWake: (() => void) | undefined;
  private lastMove = -1;

  constructor(
    readonly type: BodyType,
    pose: Pose,
    readonly isLent = false,
  ) {
    this.pose = copyPose(pose);
    this.previous = copyPose(pose);
  }

  /** The last step in which it may have moved. */
  get movedAt(): number {
    return this.lastMove;
  }

  set movedAt(step: number) {
    if (this.lastMove < step - 1) this.onWake?.();
    this.lastMove = step;
  }

  /** The Rapier body, if it is safe to read. */
  get live(): RigidBody | undefined {
    return this.rigid?.isValid() ? this.rigid : undefined;
  }

  /** The game may have changed the type since. */
  get isDynamic(): boolean {
    return this.live?.isDynamic() ?? this.type === 'dynamic';
  }

  readPose(rigid: RigidBody): void {
    const { position, rotation } = this.pose;
    const readPosition = rigid.translation(position);
    const readRotation = rigid.rotation(rotation);
    if (readPosition !== position) copyPose({ position: readPosition, rotation: readRotation }, this.pose);
  }

  advance(rigid: RigidBody, step: number): void {
    copyPose(this.pose, this.previous);
    this.readPose(rigid);
    this.movedAt = step;
  }

  /** Catches up with a game that has moved the body between steps. */
  refresh(step: number, rigid = this.live): void {
    if (!rigid) return;
    const p = rigid.translation(scratch.position);
    const q = rigid.rotation(scratch.rotation);
    const { position, rotation } = this.pose;
    const stayed = p.x === position.x && p.y === position.y && p.z === position.z;
    if (stayed && q.x === rotation.x && q.y === rotation.y && q.z === rotation.z) return;
    this.readPose(rigid);
    copyPose(this.pose, this.previous);
    this.movedAt = step;
  }

  /** Puts it somewhere else at once. The motion follows with the next change of colliders. */
  teleport(pose: Pose, drift: Drift, step: number): void {
    copyPose(pose, this.pose);
    copyPose(pose, this.previous);
    this.drift = drift;
    this.isRestored = true;
    this.movedAt = step;
    this.live?.setTranslation(pose.position, true);
    this.live?.setRotation(pose.rotation, true);
  }

  /** Notes the present motion, before colliders change and take the center of mass with them. */
  captureDrift(): Drift {
    this.onReshape?.();
    this.drift ??= this.readDrift();
    return this.drift;
  }

  readDrift(): Drift {
    if (this.drift) return this.drift;
    const drift = new Drift();
    const rigid = this.live;
    if (rigid && !rigid.isFixed()) {
      drift.read(rigid);
      copy(rigid.worldCom(drift.center), drift.center);
      drift.gravityScale = rigid.gravityScale();
    }
    return drift;
  }

  /** After a change of colliders: every point moves as it did. */
  resumeDrift(): void {
    const { drift, live: rigid } = this;
    this.drift = undefined;
    if (!rigid?.isDynamic()) return;
    rigid.recomputeMassPropertiesFromColliders();
    if (!drift) return;
    rigid.setLinvel(drift.velocityAt(rigid.worldCom()), true);
    rigid.setAngvel(drift.angular, true);
    this.isDozing = drift.isAsleep;
  }

  /** `torque` is about `origin`. */
  push(impulse: Vec3, torque: Vec3, origin: Vec3): void {
    const rigid = this.live;
    if (!rigid) return;
    rigid.applyImpulse(impulse, true);
    rigid.applyTorqueImpulse(add(torque, cross(subtract(origin, rigid.worldCom()), impulse)), true);
  }
}
