// A kinematic body that Rapier's character controller moves.
import { add, copy, type Vec3, vec } from '../base/vector.js';
import type { Physics } from './physics.js';
import type { Collider, ColliderDesc, RigidBody } from './rapier.js';

interface Controller {
  enableAutostep(height: number, minWidth: number, includeDynamic: boolean): void;
  enableSnapToGround(distance: number): void;
  setMaxSlopeClimbAngle(angle: number): void;
  setMinSlopeSlideAngle(angle: number): void;
  setApplyImpulsesToDynamicBodies(applies: boolean): void;
  setCharacterMass(mass: number): void;
  computeColliderMovement(collider: Collider, movement: Vec3, flags?: number, groups?: number): void;
  computedMovement(): Vec3;
  computedGrounded(): boolean;
}

interface CharacterWorld {
  createCharacterController(gap: number): Controller;
  removeCharacterController(controller: Controller): void;
  castRay(
    ray: { origin: Vec3; dir: Vec3 },
    range: number,
    isSolid: boolean,
    flags: number,
    groups: number | undefined,
    except: Collider,
  ): { timeOfImpact: number } | null;
}

interface KinematicBody extends RigidBody {
  setNextKinematicTranslation(position: Vec3): void;
}

export interface Figure {
  readonly height: number;
  readonly radius: number;
  readonly stepHeight: number;
  readonly mass: number;
  readonly collisionGroups: number | undefined;
}

/** Between the character and all else, in meters. */
const GAP = 0.02;
/** In Rapier's `QueryFilterFlags`. */
const [EXCLUDE_DYNAMIC, EXCLUDE_SENSORS] = [4, 8];

/** Its body's origin is at its feet. */
export class Walker {
  readonly rigid: KinematicBody;
  readonly collider: Collider;
  private readonly controller: Controller;

  constructor(
    private readonly physics: Physics<unknown>,
    { x, y, z }: Vec3,
    private readonly figure: Figure,
  ) {
    const { RigidBodyDesc, ColliderDesc } = physics.rapier;
    const { height, radius, stepHeight, mass, collisionGroups } = figure;
    this.rigid = physics.world.createRigidBody(
      RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z),
    ) as KinematicBody;
    const shapes = ColliderDesc as unknown as { cylinder(halfHeight: number, radius: number): ColliderDesc };
    // The controller takes a capsule up no step of more than a third of its radius.
    const desc = shapes.cylinder((height - GAP) / 2, radius).setTranslation(0, (height + GAP) / 2, 0);
    if (collisionGroups !== undefined) desc.setCollisionGroups(collisionGroups);
    this.collider = physics.world.createCollider(desc, this.rigid);

    this.controller = (physics.world as unknown as CharacterWorld).createCharacterController(GAP);
    if (stepHeight > 0) {
      this.controller.enableAutostep(stepHeight, 0.01, false);
      this.controller.enableSnapToGround(stepHeight);
    }
    this.controller.setApplyImpulsesToDynamicBodies(true);
    this.controller.setCharacterMass(mass);
  }

  /** Has the next step take it as far as it can go. */
  move(movement: Vec3): { moved: Vec3; isGrounded: boolean } {
    const { controller, rigid } = this;
    controller.computeColliderMovement(this.collider, movement, EXCLUDE_SENSORS, this.figure.collisionGroups);
    const moved = copy(controller.computedMovement());
    const feet = add(rigid.translation(), moved);
    const sunk = this.depthAt(feet);
    rigid.setNextKinematicTranslation(vec(feet.x, feet.y + Math.max(0, sunk), feet.z));
    return { moved, isGrounded: sunk > -GAP || controller.computedGrounded() };
  }

  /** How far under the ground the feet are. Swept against a very wide collider, a cylinder can sink in. A ray cannot. */
  private depthAt({ x, y, z }: Vec3): number {
    const { height, collisionGroups } = this.figure;
    const ray = { origin: vec(x, y + height / 2, z), dir: vec(0, -1, 0) };
    const world = this.physics.world as unknown as CharacterWorld;
    const hit = world.castRay(
      ray,
      height / 2 + GAP,
      true,
      EXCLUDE_SENSORS | EXCLUDE_DYNAMIC,
      collisionGroups,
      this.collider,
    );
    return hit?.timeOfImpact ? height / 2 - hit.timeOfImpact : -Infinity;
  }

  teleport(position: Vec3): void {
    this.rigid.setTranslation(position, true);
    this.physics.world.propagateModifiedBodyPositionsToColliders();
  }

  remove(): void {
    const { world, isFreed } = this.physics;
    if (isFreed) return;
    (world as unknown as CharacterWorld).removeCharacterController(this.controller);
    if (this.rigid.isValid()) world.removeRigidBody(this.rigid);
  }
}
