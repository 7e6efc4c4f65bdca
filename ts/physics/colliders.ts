import { identityPose, type Pose, toWorld } from '../base/pose.js';
import { faceNormal, length, subtract, times, type Vec3, vec, ZERO } from '../base/vector.js';
import type { Hull, Measure } from '../kernel/asset.js';
import { ALL_GROUPS } from './groups.js';
import { inset, insetWidth } from './inset.js';
import { type Bounds, boundsOfBox, mergeBoxes } from './merged-boxes.js';
import type { Collider, ColliderDesc, RapierApi, RigidBody, WorldApi } from './rapier.js';
import { SharedShape } from './shared-shapes.js';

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
  /** Draws the hulls in a little, after scaling each by this. */
  inset?: number;
  /** Keeps Rapier's shapes for the next solid with this list. If it has any, they are used, and `hulls` is not. */
  shapes?: SharedShape[];
}

interface Part {
  desc: ColliderDesc;
  center: Vec3;
  hull?: Hull;
}

const NO_ROTATION = identityPose().rotation;
const scratch = vec();

/** As one compound of many small hulls, a body rocks on a floor and never sleeps. Dealt out to a few, it rests. */
const HULLS_IN_COMPOUND = 16;
const MOST_COMPOUNDS = 8;
/** Rapier finds no normal for a triangle of a tenth of this, in square meters. */
const LEAST_TWICE_AREA = 1e-6;
/** As a share of a triangle's distance from the origin. Rounding then tilts it by a few thousandths at most. */
const LEAST_HEIGHT = 1e-4;

/** Compounds where Rapier has them, since each collider costs in every step. Otherwise one for each hull. */
export function createColliders(rapier: RapierApi, world: WorldApi, rigid: RigidBody, solid: Solid): Collider[] {
  const { shapes, measure } = solid;
  const colliders: Collider[] = [];
  if (shapes?.length) {
    for (let at = 0; at < shapes.length; at++) {
      configure(shapes[at].desc, solid, shapes[at].center, at === 0);
      colliders.push(shapes[at].create(world, rigid));
    }
    return colliders;
  }

  const { ColliderDesc } = rapier;
  const tryCreate = (desc: ColliderDesc, center = ZERO): boolean => {
    try {
      configure(desc, solid, center, colliders.length === 0);
      const shared = shapes && new SharedShape(desc, center);
      colliders.push(shared ? shared.create(world, rigid) : world.createCollider(desc, rigid));
      if (shared) shapes.push(shared);
      return true;
    } catch {
      // Rapier takes any hull as a description, and refuses a degenerate one only here, with no harm done.
      return false;
    }
  };
  const all = partsOf(rapier, solid);
  const groups =
    all.length > HULLS_IN_COMPOUND && rigid.isDynamic()
      ? Math.min(MOST_COMPOUNDS, Math.ceil(all.length / HULLS_IN_COMPOUND))
      : 1;
  for (let turn = 0; turn < groups; turn++) {
    const parts = groups > 1 ? all.filter((_, index) => index % groups === turn) : all;
    if (parts.length > 1 && ColliderDesc.compound) {
      const compound = ColliderDesc.compound(
        parts.map(({ desc }) => desc.shape),
        parts.map(({ center }) => center),
        parts.map(() => NO_ROTATION),
      );
      if (tryCreate(compound)) continue;
    }
    for (const { desc, center, hull } of parts) {
      if (!tryCreate(desc, center) && hull) tryCreate(ColliderDesc.convexMesh(hull.points, hull.indices));
    }
  }
  // A speck that Rapier cannot make a hull of must still land somewhere.
  if (colliders.length === 0) tryCreate(ColliderDesc.ball(Math.cbrt(measure.volume / 4)), measure.centroid);
  return colliders;
}

/** Ahead of the first solid that has just this hull. None if Rapier refuses it. */
export function prepareShapes(rapier: RapierApi, hull: Hull): SharedShape[] {
  return partsOf(rapier, { hulls: [hull] })
    .map(({ desc, center }) => new SharedShape(desc, center))
    .filter((shape) => shape.isBuilt);
}

function partsOf({ ColliderDesc }: RapierApi, { hulls, inset: factor }: Pick<Solid, 'hulls' | 'inset'>): Part[] {
  const parts: Part[] = [];
  const boxes: Bounds[] = [];
  for (const given of hulls) {
    const box = boundsOfBox(given.points);
    if (box) boxes.push(box);
    else {
      const hull = factor ? inset(given, factor) : given;
      const desc = isSound(hull) ? ColliderDesc.convexMesh(hull.points, hull.indices) : undefined;
      parts.push({ desc: desc ?? ColliderDesc.convexHull(hull.points), center: ZERO, hull });
    }
  }
  for (const box of mergeBoxes(boxes)) {
    const half = (axis: number): number => insetWidth(box[axis + 3] - box[axis], factor) / 2;
    const center = vec((box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2);
    parts.push({ desc: ColliderDesc.cuboid(half(0), half(1), half(2)), center });
  }
  return parts;
}

/**
 * Whether Rapier may be given its triangles, which is several times as fast. It takes a face's normal from any one of
 * them, and with a sliver's would report meters of overlap.
 */
function isSound({ points, indices }: Hull): boolean {
  if (indices.length !== 2 * points.length - 12) return false;
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const side = Math.sqrt(
      Math.max(squaredGap(points, a, 3 * indices[at + 1]), squaredGap(points, a, 3 * indices[at + 2])),
    );
    const twiceArea = length(faceNormal(points, indices, at, scratch));
    const reach = Math.abs(points[a]) + Math.abs(points[a + 1]) + Math.abs(points[a + 2]) + side;
    if (twiceArea < LEAST_TWICE_AREA || twiceArea < LEAST_HEIGHT * reach * side) return false;
  }
  return true;
}

function squaredGap(points: Float32Array, a: number, b: number): number {
  return (points[a] - points[b]) ** 2 + (points[a + 1] - points[b + 1]) ** 2 + (points[a + 2] - points[b + 2]) ** 2;
}

/** `center` is where the shape's origin lies in the hulls' space. */
function configure(desc: ColliderDesc, solid: Solid, center: Vec3, carriesMass: boolean): void {
  const { offset, density } = solid;
  const position = toWorld(offset, center, scratch);
  desc.setTranslation(position.x, position.y, position.z).setRotation(offset.rotation);
  desc.setFriction(solid.friction).setRestitution(solid.restitution);
  desc.setCollisionGroups(solid.collisionGroups ?? ALL_GROUPS).setSolverGroups(solid.solverGroups ?? ALL_GROUPS);
  // Rapier would take the mass from the hulls, which are too large for a curved shard and weigh nothing for a thin one.
  const { volume, centroid, inertia, inertiaFrame } = solid.measure;
  if (!carriesMass) desc.setDensity(0);
  else desc.setMassProperties(volume * density, subtract(centroid, center), times(inertia, density), inertiaFrame);
}
