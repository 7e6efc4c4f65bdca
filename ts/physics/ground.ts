// What lies under a wheel.
import type { Vec3 } from '../base/vector.js';
import type { Collider, RigidBody, World } from './rapier.js';

export interface Ray {
  origin: Vec3;
  dir: Vec3;
}

export interface RayHit {
  collider: Collider;
  timeOfImpact: number;
  normal: Vec3;
}

export interface RayFilter {
  /** The body that the ray belongs to. */
  body: RigidBody | undefined;
  collisionGroups: number | undefined;
  /** Whether the collider belongs to that body in some other way, as a wheel on a joint does. */
  isOwn(collider: Collider): boolean;
}

interface Queries {
  castRayAndGetNormal(
    ray: Ray,
    range: number,
    isSolid: boolean,
    flags: number,
    groups: number | undefined,
    excludedCollider: undefined,
    excludedBody: RigidBody | undefined,
    accepts: ((collider: Collider) => boolean) | undefined,
  ): RayHit | null;
  intersectionsWithPoint(point: Vec3, visit: (collider: Collider) => boolean, flags: number): void;
}

const [EXCLUDE_SENSORS, EXCLUDE_SOLIDS] = [8, 16];
/** Rapier's numbers for a polyline, a triangle mesh, a height field and voxels. */
const COMPLEX_SHAPES = [4, 6, 7, 18];

const isSimple = (collider: Collider): boolean => !COMPLEX_SHAPES.includes(collider.shape.type);

/** The first solid thing along a ray. One that the ray starts inside is passed over. */
export function castAtGround(
  world: World,
  ray: Ray,
  range: number,
  filter: RayFilter,
  simpleOnly = false,
): RayHit | null {
  const hit = cast(world, ray, range, filter, simpleOnly ? isSimple : undefined);
  // A test of each collider is a call out of Rapier, so it is made only once the plain ray has gone wrong.
  if (!hit || (hit.timeOfImpact > 0 && !filter.isOwn(hit.collider))) return hit;
  const around = hit.collider;
  const isGround = (collider: Collider): boolean =>
    collider !== around && !filter.isOwn(collider) && (!simpleOnly || isSimple(collider));
  const next = cast(world, ray, range, filter, isGround);
  return next && next.timeOfImpact > 0 ? next : null;
}

function cast(world: World, ray: Ray, range: number, filter: RayFilter, accepts?: typeof isSimple): RayHit | null {
  const { collisionGroups, body } = filter;
  const queries = world as unknown as Queries;
  return queries.castRayAndGetNormal(ray, range, true, EXCLUDE_SENSORS, collisionGroups, undefined, body, accepts);
}

/** Until `visit` returns false. */
export function visitSensorsAt(world: World, point: Vec3, visit: (sensor: Collider) => boolean): void {
  (world as unknown as Queries).intersectionsWithPoint(point, visit, EXCLUDE_SOLIDS);
}
