// The public types of a live shape.
import type { Quat, Vec3, Vec3Like } from '../base/vector.js';
import type { Entity, Outcome } from '../runtime/entity.js';

export const FACES = ['+x', '-x', '+y', '-y', '+z', '-z'] as const;
export type VoxelFace = (typeof FACES)[number];

/** A sphere, a box about its center, or a capsule, in the world. A voxel is in it if its center is. */
export type Brush =
  | { position: Vec3Like; radius: number }
  | { position: Vec3Like; size: Vec3Like; rotation?: Quat }
  | { from: Vec3Like; to: Vec3Like; radius: number };

export interface VoxelCutOptions {
  point: Vec3Like;
  normal: Vec3Like;
  /** How far from `point` it cuts. Default: all the way. */
  radius?: number;
  /** Of a slot that it carves as well, so that the two sides can slide. Default 0. */
  width?: number;
}

export interface VoxelFractureOptions {
  position: Vec3Like;
  radius: number;
  /** At most 256. Default 8. */
  pieces?: number;
  /** Default 0. */
  seed?: number;
}

export interface VoxelRay {
  origin: Vec3Like;
  direction: Vec3Like;
  maxDistance?: number;
}

export interface VoxelRayHit {
  shape: VoxelShape;
  /** In the grid that the shape was spawned from, wherever its piece has gone since. */
  voxel: Vec3;
  /** Along the grid's axes. */
  face: VoxelFace;
  paletteIndex: number;
  position: Vec3;
  normal: Vec3;
  distance: number;
  /** The handle of its piece's body. */
  body: number;
}

/** Voxels in the world: what was spawned, and every piece that has come away. The next step commits each edit. */
export interface VoxelShape extends Entity {
  readonly kind: 'voxels';
  readonly size: Readonly<Vec3>;
  readonly voxelSize: number;
  /** The voxels of all its pieces. */
  readonly count: number;
  /** Those of them that have this index. It reads every voxel, so ask after a `damage` event and not in every frame. */
  countOf(paletteIndex: number): number;
  /** The palette index of that voxel of the grid, in whichever piece it is, or 0. */
  get(x: number, y: number, z: number): number;
  /** Each piece's body and voxels, oldest first. */
  pieces(): { body: number; count: number }[];
  carve(brush: Brush): Outcome;
  /** Fills the brush's empty places, inside the grid, on the piece that it touches or else the first. */
  add(brush: Brush, paletteIndex: number): Outcome;
  paint(brush: Brush, paletteIndex: number): Outcome;
  /** Disconnects the faces along a plane. */
  cut(plane: VoxelCutOptions): Outcome;
  /** Disconnects a sphere into Voronoi chunks. */
  fracture(region: VoxelFractureOptions): Outcome;
  /** Parts a voxel from its neighbor at that face, and removes neither. */
  disconnect(x: number, y: number, z: number, face: VoxelFace): void;
  /** Joins them again, if they are still in one piece. */
  connect(x: number, y: number, z: number, face: VoxelFace): void;
  castRay(ray: VoxelRay): VoxelRayHit | undefined;
  /** Crumbles all its loose pieces. */
  retireDebris(): Outcome;
}
