import type { Box } from '../base/box.js';
import { compose, type Pose, toLocal, toWorld, unrotate } from '../base/pose.js';
import { add, addScaled, distance, times, type Vec3, vec, ZERO } from '../base/vector.js';
import type { KernelPiece, VoxelMeasure } from '../kernel/voxel/piece.js';
import type { Body } from '../physics/body.js';
import type { Collision } from '../physics/collision.js';
import type { Debris, Ending } from '../runtime/debris-pool.js';
import type { ColliderOwner } from '../runtime/entity.js';
import { PieceColliders } from './colliders.js';
import type { Shape } from './shape.js';

const ONE: Readonly<Vec3> = { x: 1, y: 1, z: 1 };

/** The key of the piece that has the shape's first body. */
export const MAIN = 0;

/** Voxels that move as one. They keep the coordinates that they had in the shape's grid. */
export class Piece implements ColliderOwner, Debris {
  readonly colliders: PieceColliders;
  /** What it broke from, until the views have heard of it. */
  parent: Piece | undefined;
  isRemoved = false;
  /** Whether it has been through a flush. */
  isBuilt = false;
  private measured: VoxelMeasure | undefined;
  private hashed: string | undefined;

  constructor(
    readonly shape: Shape,
    /** Rises with the time at which it was made. */
    readonly key: number,
    readonly grid: KernelPiece,
    readonly body: Body,
    /** From the grid's space, in meters, to the body's. */
    readonly offset: Pose,
    /** For a loose piece, the voxel corner at its body's origin. */
    readonly origin: Vec3 = ZERO,
  ) {
    this.colliders = new PieceColliders(this, shape.runtime.physics);
  }

  get entity(): Shape {
    return this.shape;
  }

  get isLoose(): boolean {
    return this.key !== MAIN;
  }

  get freezable(): Body {
    return this.body;
  }

  /** Whether its bottom row holds it. */
  get isAnchored(): boolean {
    return this.body.type !== 'dynamic';
  }

  /** In units of voxels. Undefined if it has none. */
  get measure(): VoxelMeasure | undefined {
    this.measured ??= this.grid.measure(this.shape.matter);
    return this.measured;
  }

  get hash(): string {
    this.hashed ??= this.grid.hash();
    return this.hashed;
  }

  /** Call it after its voxels have changed. */
  forget(): void {
    this.measured = this.hashed = undefined;
  }

  /** From the grid's space, in meters, to the world. */
  pose(): Pose {
    return compose(this.body.pose, this.offset);
  }

  toGrid(point: Vec3): Vec3 {
    const { x, y, z } = toLocal(this.offset, toLocal(this.body.pose, point));
    const { voxelSize } = this.shape;
    return vec(x / voxelSize, y / voxelSize, z / voxelSize);
  }

  turnToGrid(direction: Vec3): Vec3 {
    return unrotate(this.offset.rotation, unrotate(this.body.pose.rotation, direction));
  }

  fromGrid(point: Vec3): Vec3 {
    return toWorld(this.body.pose, toWorld(this.offset, times(point, this.shape.voxelSize)));
  }

  centerOf(voxel: Vec3): Vec3 {
    return this.fromGrid(addScaled(voxel, ONE, 0.5));
  }

  /** The corners of a box around its voxels. For what stands it is the grid's, which costs nothing to find. */
  bounds(): Box {
    const measure = this.isAnchored ? undefined : this.measure;
    return measure ? { min: measure.min, max: add(measure.max, ONE) } : { min: ZERO, max: this.shape.size };
  }

  /** Of its bounds, in the world. */
  middle(): Vec3 {
    const { min, max } = this.bounds();
    return this.fromGrid(times(add(min, max), 0.5));
  }

  /** A quick test that never misses. */
  mayBeWithin(point: Vec3, radius: number): boolean {
    const { min, max } = this.bounds();
    return distance(point, this.middle()) <= radius + (this.shape.voxelSize * distance(min, max)) / 2;
  }

  /** The voxel that is nearest to a point of the world, and how many meters away. */
  nearest(point: Vec3, range: number): { voxel: Vec3; distance: number } | undefined {
    const { voxelSize } = this.shape;
    const found = this.mayBeWithin(point, range) ? this.grid.nearest(this.toGrid(point), range / voxelSize) : undefined;
    return found && { voxel: found.voxel, distance: found.distance * voxelSize };
  }

  /** The nearest voxel, as `x,y,z`. */
  partAt(point: Vec3 | undefined, range = 2 * this.shape.voxelSize): string | undefined {
    const found = point && !this.isRemoved ? this.nearest(point, range) : undefined;
    return found && `${found.voxel.x},${found.voxel.y},${found.voxel.z}`;
  }

  isHurtBy(): boolean {
    const { plan, runtime } = this.shape;
    if (!plan.collisionDamage || this.isRemoved) return false;
    return !this.isLoose || this.grid.count >= runtime.settings['voxels.minBreakableVoxels'];
  }

  collide(collision: Collision<ColliderOwner>, side: 0 | 1): void {
    if (this.isHurtBy()) this.shape.system.hits.collide(this, collision, side);
  }

  crumble(ending: Ending): void {
    this.shape.damage.crumble(this, ending);
  }
}
