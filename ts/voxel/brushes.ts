// Reads what users give to an edit, and puts it in a piece's own space.
import { checkOptions, NOT_NEGATIVE, readNumber, readRotation, readVector } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { compose, identityPose, invert } from '../base/pose.js';
import {
  AXIS_NAMES,
  addScaled,
  distance,
  length,
  normalize,
  subtract,
  times,
  type Vec3,
  type Vec3Like,
} from '../base/vector.js';
import { type BrushRow, brushRows, type Edit, edits } from '../kernel/voxel/edits.js';
import type { Piece } from './piece.js';
import type { Brush, VoxelCutOptions, VoxelFractureOptions } from './voxel-shape.js';

/** Something that acts within a sphere of the world. */
export interface Placed<T> {
  readonly center: Vec3;
  readonly reach: number;
  on(piece: Piece): T;
}

/** Farther than anything can be. */
export const EVERYWHERE = 1e16;
const LENGTH = { above: 0, max: EVERYWHERE };

type AnyBrush = Partial<Record<'position' | 'size' | 'from' | 'to', Vec3Like> & { radius: number; rotation: object }>;

export function readBrush(owner: string, brush: Brush, voxelSize: number): Placed<BrushRow> {
  const given: AnyBrush = brush;
  checkOptions(owner, given, ['position', 'radius', 'size', 'rotation', 'from', 'to']);
  if (given.size !== undefined) return readBox(owner, given, voxelSize);
  const isCapsule = given.from !== undefined || given.to !== undefined;
  checkOptions(owner, given, isCapsule ? ['from', 'to', 'radius'] : ['position', 'radius']);
  const from = isCapsule ? readVector('from', given.from) : readVector('position', given.position);
  const to = isCapsule ? readVector('to', given.to) : from;
  const radius = readNumber('radius', given.radius, LENGTH);
  return {
    center: addScaled(from, subtract(to, from), 0.5),
    reach: radius + distance(from, to) / 2,
    on: (piece) => brushRows.capsule(piece.toGrid(from), piece.toGrid(to), radius / voxelSize),
  };
}

function readBox(owner: string, given: AnyBrush, voxelSize: number): Placed<BrushRow> {
  checkOptions(owner, given, ['position', 'size', 'rotation']);
  const [position, size] = [readVector('position', given.position), readVector('size', given.size)];
  for (const axis of AXIS_NAMES) readNumber(`size.${axis}`, size[axis], LENGTH);
  const rotation = given.rotation === undefined ? identityPose().rotation : readRotation('rotation', given.rotation);
  return {
    center: position,
    reach: length(size) / 2,
    on(piece) {
      const turn = compose(invert(piece.pose()), { position, rotation }).rotation;
      return brushRows.box(piece.toGrid(position), times(size, 0.5 / voxelSize), turn);
    },
  };
}

export function readDirection(name: string, value: unknown): Vec3 {
  const direction = readVector(name, value);
  if (length(direction) === 0) throw new SpallError('options/invalid', `${name} is all zeros, which is no direction.`);
  return normalize(direction);
}

export function readCut(plane: VoxelCutOptions, voxelSize: number): Placed<Edit[]> {
  checkOptions('cut()', plane, ['point', 'normal', 'radius', 'width']);
  const [point, normal] = [readVector('point', plane.point), readDirection('normal', plane.normal)];
  const radius = readNumber('radius', plane.radius ?? EVERYWHERE, LENGTH);
  const width = readNumber('width', plane.width ?? 0, { ...NOT_NEGATIVE, max: EVERYWHERE });
  return {
    center: point,
    reach: radius + width + voxelSize,
    on(piece) {
      const disc = [piece.toGrid(point), piece.turnToGrid(normal), radius / voxelSize] as const;
      const slot = width > 0 ? [edits.carve(brushRows.disc(...disc, width / 2 / voxelSize))] : [];
      return [...slot, edits.cut(...disc)];
    },
  };
}

export function readFracture(region: VoxelFractureOptions, voxelSize: number): Placed<Edit[]> {
  checkOptions('fracture()', region, ['position', 'radius', 'pieces', 'seed']);
  const [center, reach] = [readVector('position', region.position), readNumber('radius', region.radius, LENGTH)];
  const count = readNumber('pieces', region.pieces ?? 8, { integer: true, min: 1, max: 256 });
  const seed = readNumber('seed', region.seed ?? 0, { integer: true, min: 0, max: Number.MAX_SAFE_INTEGER });
  return { center, reach, on: (piece) => [edits.fracture(piece.toGrid(center), reach / voxelSize, count, seed)] };
}
