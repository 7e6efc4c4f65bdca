// What a collision does to a piece: how much of its energy may break voxels, and where.
import { toWorld } from '../base/pose.js';
import { addScaled, cross, distance, dot, length, normalize, subtract, times, type Vec3, vec } from '../base/vector.js';
import type { Collision, Party } from '../physics/collision.js';
import { boxOfColliders, poseOf } from '../physics/extent.js';
import type { ColliderOwner } from '../runtime/entity.js';
import { type Aim, priceOf } from './blasts.js';
import type { Piece } from './piece.js';

export interface Crash extends Aim {
  readonly collision: Collision<ColliderOwner>;
  readonly energy: number;
  /** Of the energy, what may be spent. */
  readonly budget: number;
  readonly position: Vec3;
  /** Out of the piece. */
  readonly normal: Vec3;
  readonly instigator: unknown;
  /** Whether what hit it carries on if it breaks. */
  readonly mayGiveWay: boolean;
}

/** In voxels: how much wider a hole is than what made it. */
const CLEARANCE = 1.5;
/** A collision whose normal is this near to gravity's line, as a cosine, is a landing. */
const STEEP = 0.7;
/** The most of a piece that one collision crushes as it is stopped, so that a long fall leaves rubble and not only dust. */
const MOST_CRUSHED = 0.2;

/** Undefined if the collision is too soft. */
export function crashOf(piece: Piece, collision: Collision<ColliderOwner>, side: 0 | 1): Crash | undefined {
  const { voxelSize, palette, runtime } = piece.shape;
  const { settings, physics } = runtime;
  const [self, other] = [collision.parties[side], collision.parties[1 - side]];
  const contact = findContact(piece, collision);
  if (!contact) return undefined;
  const { voxel, position } = contact;
  const { safeSpeed, toughness } = palette[piece.grid.get(voxel.x, voxel.y, voxel.z)].substance;

  const normal = times(collision.normal, side === 0 ? 1 : -1);
  const up = normalize(times(physics.world.gravity, -1));
  const isLanding = Math.abs(dot(normal, up)) > STEEP;
  const isTolerated = isLanding || pieceOf(other)?.isLoose === true;
  const safe = safeSpeed * (isTolerated ? settings['voxels.landingTolerance'] : 1);
  const share = Math.min(settings['contacts.damageShare'], other.owner ? 0.5 : 1);
  const energy = collision.energy * (1 - (safe / collision.speed) ** 2) * share;
  if (!(energy > 0)) return undefined;

  const price = priceOf(voxelSize, isTolerated);
  const aim = { piece, center: piece.toGrid(position), position, normal, energy, budget: energy, price, collision };
  const instigator = other.owner?.entity;
  const mayGiveWay = other.mass < self.mass || (other.mass < Infinity && !other.owner);
  const corners = mayGiveWay ? cornersOf(other) : [];
  // A blow on what is free to move goes half as far as the same energy in a blast.
  if (corners.length === 0) {
    const most = Math.ceil(MOST_CRUSHED * piece.grid.count) * toughness * voxelSize * voxelSize * price;
    const budget = piece.isAnchored ? energy : Math.min(energy, most);
    return { ...aim, instigator, mayGiveWay, budget, radius: 0.5 * Math.sqrt(energy / (2 * Math.PI * toughness)) };
  }
  // The hole fits what makes it, and a truck that hits a wall leaves the street whole.
  const width = Math.max(...corners.map((corner) => length(cross(subtract(corner, position), normal))));
  const lowest = Math.min(...corners.map((corner) => dot(subtract(corner, position), up)));
  const localUp = piece.turnToGrid(up);
  const height = dot(aim.center, localUp) + lowest / voxelSize - CLEARANCE;
  const floor = isLanding || length(up) === 0 ? undefined : { normal: localUp, height };
  return { ...aim, instigator, mayGiveWay, radius: width + CLEARANCE * voxelSize, floor };
}

function pieceOf({ owner }: Party<ColliderOwner>): Piece | undefined {
  return owner?.entity.kind === 'voxels' ? (owner as Piece) : undefined;
}

/** The middle of the contact, or if that is in the air, as on a hole's rim, the point of contact nearest to it. */
function findContact(piece: Piece, collision: Collision<ColliderOwner>): { position: Vec3; voxel: Vec3 } | undefined {
  const { position: middle, points, gap } = collision;
  const range = CLEARANCE * piece.shape.voxelSize + Math.max(0, gap);
  const nearest = points.reduce((a, b) => (distance(b, middle) < distance(a, middle) ? b : a), points[0] ?? middle);
  for (const position of [middle, nearest]) {
    const found = piece.nearest(position, range);
    if (found) return { position, voxel: found.voxel };
  }
  // The points lie on the first party, which may have bounced away within the step.
  const found = piece.nearest(nearest, range + collision.speed * piece.shape.runtime.physics.world.timestep);
  if (!found) return undefined;
  const way = normalize(subtract(piece.centerOf(found.voxel), nearest));
  return { position: addScaled(nearest, way, found.distance), voxel: found.voxel };
}

/** Of a box around a dynamic party, in the world. */
function cornersOf(party: Party<ColliderOwner>): Vec3[] {
  const [piece, rigid] = [pieceOf(party), party.motion?.rigid];
  const box = piece ? !piece.isRemoved && piece.bounds() : rigid && boxOfColliders(rigid);
  if (!box || !rigid) return [];
  const pose = poseOf(rigid);
  return Array.from({ length: 8 }, (_, end) => {
    const corner = vec(
      (end & 1 ? box.max : box.min).x,
      (end & 2 ? box.max : box.min).y,
      (end & 4 ? box.max : box.min).z,
    );
    return piece ? piece.fromGrid(corner) : toWorld(pose, corner);
  });
}
