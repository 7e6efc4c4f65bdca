// Rapier's types, by shape, so that 0.19.2, 0.21 and their SIMD and deterministic builds all fit.
// Older versions ignore a getter's `target`, so always use what it returns.
import type { Quat, Vec3 } from '../base/vector.js';
import type { VectorOps } from './vector-pool.js';

/** The module that `import RAPIER from '@dimforge/rapier3d-compat'` gives. */
export interface Rapier {
  readonly World: object;
  readonly RigidBodyDesc: object;
  readonly ColliderDesc: object;
}

/** A `RAPIER.World`. */
export interface World {
  readonly gravity: Vec3;
  readonly timestep: number;
  readonly bodies: object;
  readonly colliders: object;
}

/** A `RAPIER.EventQueue`. Spall passes it on, and never drains it. */
export type EventQueue = object;
export type PhysicsHooks = object;

/** From `RAPIER.RigidBodyType`. */
export const [DYNAMIC, FIXED, KINEMATIC_POSITION_BASED] = [0, 1, 2];

export interface RapierApi extends Rapier {
  readonly World: new (gravity: Vec3) => WorldApi & { free(): void };
  readonly VectorOps?: VectorOps;
  readonly RigidBodyDesc: {
    dynamic(): RigidBodyDesc;
    fixed(): RigidBodyDesc;
    kinematicPositionBased(): RigidBodyDesc;
  };
  readonly ColliderDesc: {
    convexMesh(points: Float32Array, indices: Uint32Array): ColliderDesc;
    convexHull(points: Float32Array): ColliderDesc;
    cuboid(x: number, y: number, z: number): ColliderDesc;
    ball(radius: number): ColliderDesc;
    trimesh(points: Float32Array, indices: Uint32Array): ColliderDesc;
    /** From 0.21. */
    compound?(shapes: Shape[], positions: Vec3[], rotations: Quat[]): ColliderDesc;
  };
}

export interface WorldApi extends World {
  readonly bodies: { len(): number; forEach(visit: (body: RigidBody) => void): void };
  /** From 0.21. */
  readonly softBodies?: { len(): number };
  readonly colliders: { forEach(visit: (collider: Collider) => void): void };
  readonly impulseJoints: JointSet & { get(handle: number): { body1(): RigidBody; body2(): RigidBody } | null };
  readonly multibodyJoints: JointSet;
  readonly vehicleControllers: Iterable<RayVehicle>;
  propagateModifiedBodyPositionsToColliders(): void;
  step(queue?: EventQueue, hooks?: PhysicsHooks): void;
  getRigidBody(handle: number): RigidBody | null;
  getCollider(handle: number): Collider | null;
  createRigidBody(desc: RigidBodyDesc): RigidBody;
  createCollider(desc: ColliderDesc, parent?: RigidBody): Collider;
  removeRigidBody(body: RigidBody): void;
  removeCollider(collider: Collider, wakeUp: boolean): void;
  contactPairsWith(collider: Collider, visit: (other: Collider) => void): void;
  contactPair(a: Collider, b: Collider, visit: (manifold: Manifold, flipped: boolean) => void): void;
}

interface RayVehicle {
  chassis(): RigidBody;
  numWheels(): number;
  wheelIsInContact(wheel: number): boolean;
  wheelContactPoint(wheel: number): Vec3 | null;
  wheelGroundObject(wheel: number): Collider | null;
}

interface JointSet {
  len(): number;
  forEachJointHandleAttachedToRigidBody(body: number, visit: (joint: number) => void): void;
}

/** Rapier only reads these, when it makes the body. */
export interface RigidBodyDesc {
  translation: Vec3;
  rotation: Quat;
  linvel: Vec3;
  angvel: Vec3;
  gravityScale: number;
  setTranslation(x: number, y: number, z: number): this;
}

export interface RigidBody {
  readonly handle: number;
  isValid(): boolean;
  isFixed(): boolean;
  isDynamic(): boolean;
  isKinematic(): boolean;
  userForce(): Vec3;
  isSleeping(): boolean;
  isEnabled(): boolean;
  setEnabled(enabled: boolean): void;
  setBodyType(type: number, wakeUp: boolean): void;
  sleep(): void;
  wakeUp(): void;
  setTranslation(position: Vec3, wakeUp: boolean): void;
  setRotation(rotation: Quat, wakeUp: boolean): void;
  translation(target?: Vec3): Vec3;
  rotation(target?: Quat): Quat;
  linvel(target?: Vec3): Vec3;
  angvel(target?: Vec3): Vec3;
  worldCom(target?: Vec3): Vec3;
  mass(): number;
  gravityScale(): number;
  setGravityScale(scale: number, wakeUp: boolean): void;
  setLinvel(velocity: Vec3, wakeUp: boolean): void;
  setAngvel(velocity: Vec3, wakeUp: boolean): void;
  applyImpulse(impulse: Vec3, wakeUp: boolean): void;
  applyTorqueImpulse(impulse: Vec3, wakeUp: boolean): void;
  recomputeMassPropertiesFromColliders(): void;
  numColliders(): number;
  collider(index: number): Collider;
}

export interface Shape {
  readonly type: number;
  /** Of a hull or a triangle mesh. */
  readonly vertices?: Float32Array;
  /** Of a compound's parts. */
  readonly shapes?: Shape[];
  readonly positions?: Vec3[];
  readonly rotations?: Quat[];
  /** Of the simple shapes. */
  readonly halfExtents?: Vec3;
  readonly halfHeight?: number;
  readonly radius?: number;
  readonly borderRadius?: number;
}

export interface ColliderDesc {
  readonly shape: Shape;
  setTranslation(x: number, y: number, z: number): this;
  setRotation(rotation: Quat): this;
  setDensity(density: number): this;
  setMassProperties(mass: number, centroid: Vec3, inertia: Vec3, frame: Quat): this;
  setFriction(friction: number): this;
  setRestitution(restitution: number): this;
  setCollisionGroups(groups: number): this;
  setSolverGroups(groups: number): this;
}

export interface Collider {
  readonly handle: number;
  readonly shape: Shape;
  isValid(): boolean;
  isSensor(): boolean;
  setSensor(isSensor: boolean): void;
  isEnabled(): boolean;
  setEnabled(enabled: boolean): void;
  parent(): RigidBody | null;
  translation(): Vec3;
  rotation(): Quat;
  mass(): number;
  volume(): number;
  translationWrtParent(): Vec3 | null;
  rotationWrtParent(): Quat | null;
  collisionGroups(): number;
  solverGroups(): number;
  setSolverGroups(groups: number): void;
  contactShape(shape: Shape, position: Vec3, rotation: Quat, prediction: number): { distance: number } | null;
  /** Negative for a miss. */
  castRay(ray: { origin: Vec3; dir: Vec3 }, range: number, isSolid: boolean): number;
  castShape(
    velocity: Vec3,
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    shapeVelocity: Vec3,
    targetDistance: number,
    maxTime: number,
    stopAtPenetration: boolean,
  ): object | null;
}

export interface Manifold {
  /** From the pair's first collider to its second, in world space. */
  normal(): Vec3;
  numContacts(): number;
  contactDist(index: number): number;
  contactImpulse(index: number): number;
  localContactPoint1(index: number): Vec3 | null;
  localContactPoint2(index: number): Vec3 | null;
  subshape1(): number;
  subshape2(): number;
}
