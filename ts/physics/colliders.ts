import { identityPose, type Pose, toWorld } from '../base/pose.js';
import { subtract, times, type Vec3, vec, ZERO } from '../base/vector.js';
import type { Hull, Measure } from '../kernel/asset.js';
import type { Collider, ColliderDesc, RapierApi, RigidBody, WorldApi } from './rapier.js';
import { createSharing, type ShapeKey } from './shared-shapes.js';

/** Convex hulls that collide as one solid. */
export interface Solid {
  hulls: readonly Hull[];
  /** From the hulls' space to the body's. */
  offset: Pose;
  /** The true shape's, which the hulls only approach. */
  measure: Measure;
  density: number;
  friction: number;
  restitution: number;
  collisionGroups: number | undefined;
  solverGroups?: number;
  /** Many solids have these very hulls, so Rapier's shapes are worth keeping. */
  isShared?: boolean;
}

const NO_ROTATION = identityPose().rotation;

/** As one compound of many small hulls, a body rocks on a floor and never sleeps. Dealt out to a few, it rests. */
const HULLS_IN_COMPOUND = 16;
const MOST_COMPOUNDS = 8;

/** Compounds where Rapier has them, since each collider costs in every step. Otherwise one for each hull. */
export function createColliders(rapier: RapierApi, world: WorldApi, rigid: RigidBody, solid: Solid): Collider[] {
  const { ColliderDesc } = rapier;
  const { hulls, measure } = solid;
  const colliders: Collider[] = [];
  const tryCreate = (desc: ColliderDesc, center = ZERO, key?: ShapeKey): boolean => {
    try {
      configure(desc, solid, center, colliders.length === 0);
      colliders.push(key ? createSharing(world, desc, rigid, key) : world.createCollider(desc, rigid));
      return true;
    } catch {
      // Rapier takes any hull as a description, and refuses a degenerate one only here, with no harm done.
      return false;
    }
  };
  const keyOf = (first: Hull, count: number): ShapeKey | undefined => (solid.isShared ? { first, count } : undefined);

  const groups = rigid.isDynamic() ? Math.min(MOST_COMPOUNDS, Math.ceil(hulls.length / HULLS_IN_COMPOUND)) : 1;
  for (let turn = 0; turn < groups; turn++) {
    const group = hulls.filter((_, index) => index % groups === turn);
    const parts = group.map((hull) => {
      // Rapier makes a cuboid several times as fast as a hull.
      const box = asBox(hull);
      // Given our triangles, it can take a sliver's normal for a face's, and report meters of overlap.
      const desc = box ? ColliderDesc.cuboid(box.half.x, box.half.y, box.half.z) : ColliderDesc.convexHull(hull.points);
      return { desc, center: box?.center ?? ZERO };
    });
    if (parts.length > 1 && ColliderDesc.compound) {
      const [shapes, centers] = [parts.map(({ desc }) => desc.shape), parts.map(({ center }) => center)];
      const rotations = parts.map(() => NO_ROTATION);
      if (tryCreate(ColliderDesc.compound(shapes, centers, rotations), ZERO, keyOf(group[0], group.length))) continue;
    }
    for (const [index, { desc, center }] of parts.entries()) {
      if (tryCreate(desc, center, keyOf(group[index], 1))) continue;
      tryCreate(ColliderDesc.convexMesh(group[index].points, group[index].indices));
    }
  }
  // A speck that Rapier cannot make a hull of must still land somewhere.
  if (colliders.length === 0) tryCreate(ColliderDesc.ball(Math.cbrt(measure.volume / 4)), measure.centroid);
  return colliders;
}

/** If the hull is exactly a box along the axes. */
function asBox({ points }: Hull): { center: Vec3; half: Vec3 } | undefined {
  if (points.length !== 24) return undefined;
  const opposite = [points[0], points[1], points[2]];
  let corners = 0;
  for (let at = 0; at < 24; at += 3) {
    let corner = 0;
    for (let axis = 0; axis < 3; axis++) {
      const value = points[at + axis];
      if (value === points[axis]) continue;
      if (opposite[axis] !== points[axis] && opposite[axis] !== value) return undefined;
      opposite[axis] = value;
      corner |= 1 << axis;
    }
    corners |= 1 << corner;
  }
  if (corners !== 0xff) return undefined;
  const [x, y, z] = opposite.map((value, axis) => (value - points[axis]) / 2);
  return { center: vec(points[0] + x, points[1] + y, points[2] + z), half: vec(Math.abs(x), Math.abs(y), Math.abs(z)) };
}

/** `center` is where the shape's origin lies in the hulls' space. */
function configure(desc: ColliderDesc, solid: Solid, center: Vec3, carriesMass: boolean): ColliderDesc {
  const [position, { rotation }] = [toWorld(solid.offset, center), solid.offset];
  desc.setTranslation(position.x, position.y, position.z).setRotation(rotation);
  desc.setFriction(solid.friction).setRestitution(solid.restitution);
  if (solid.collisionGroups !== undefined) desc.setCollisionGroups(solid.collisionGroups);
  if (solid.solverGroups !== undefined) desc.setSolverGroups(solid.solverGroups);
  if (!carriesMass) return desc.setDensity(0);
  // Rapier would take the mass from the hulls, which are too large for a curved shard and weigh nothing for a thin one.
  const { volume, centroid, inertia, inertiaFrame } = solid.measure;
  return desc.setMassProperties(
    volume * solid.density,
    subtract(centroid, center),
    times(inertia, solid.density),
    inertiaFrame,
  );
}
