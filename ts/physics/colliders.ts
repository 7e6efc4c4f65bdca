import { identityPose, type Pose, toWorld } from '../base/pose.js';
import { times, ZERO } from '../base/vector.js';
import type { Hull, Measure } from '../kernel/asset.js';
import type { Collider, ColliderDesc, RapierApi, RigidBody, WorldApi } from './rapier.js';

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
}

const NO_ROTATION = identityPose().rotation;

/** One compound where Rapier has them, since each collider costs in every step. Otherwise one for each hull. */
export function createColliders(rapier: RapierApi, world: WorldApi, rigid: RigidBody, solid: Solid): Collider[] {
  const { ColliderDesc } = rapier;
  const { hulls, measure } = solid;
  const colliders: Collider[] = [];
  const tryCreate = (desc: ColliderDesc): boolean => {
    try {
      colliders.push(world.createCollider(configure(desc, solid, colliders.length === 0), rigid));
      return true;
    } catch {
      // Rapier takes any hull as a description, and refuses a degenerate one only here, with no harm done.
      return false;
    }
  };

  const descs = hulls.map((hull) => ColliderDesc.convexMesh(hull.points, hull.indices));
  if (descs.length > 1 && ColliderDesc.compound) {
    const shapes = descs.map((desc) => desc.shape);
    if (
      tryCreate(
        ColliderDesc.compound(
          shapes,
          shapes.map(() => ZERO),
          shapes.map(() => NO_ROTATION),
        ),
      )
    )
      return colliders;
  }
  for (const [index, desc] of descs.entries()) {
    if (!tryCreate(desc)) tryCreate(ColliderDesc.convexHull(hulls[index].points));
  }
  if (colliders.length > 0) return colliders;

  // A speck that Rapier cannot make a hull of must still land somewhere.
  const offset = { position: toWorld(solid.offset, measure.centroid), rotation: solid.offset.rotation };
  const ball = ColliderDesc.ball(Math.cbrt(measure.volume / 4));
  return [
    world.createCollider(configure(ball, { ...solid, offset, measure: { ...measure, centroid: ZERO } }, true), rigid),
  ];
}

function configure(desc: ColliderDesc, solid: Solid, carriesMass: boolean): ColliderDesc {
  const { position, rotation } = solid.offset;
  desc.setTranslation(position.x, position.y, position.z).setRotation(rotation);
  desc.setFriction(solid.friction).setRestitution(solid.restitution);
  if (solid.collisionGroups !== undefined) desc.setCollisionGroups(solid.collisionGroups);
  if (!carriesMass) return desc.setDensity(0);
  // Rapier would take the mass from the hulls, which are too large for a curved shard and weigh nothing for a thin one.
  const { volume, centroid, inertia, inertiaFrame } = solid.measure;
  return desc.setMassProperties(volume * solid.density, centroid, times(inertia, solid.density), inertiaFrame);
}
