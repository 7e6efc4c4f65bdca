// A piece's colliders: merged boxes, in units that are rebuilt one at a time.
//
// What stands has a unit for each tile, and one for each block's floors, which then have few seams. Each block has a
// body of its own, since a change wakes all that sleeps on a body. What moves has a unit for each window.
import { areEqual } from '../base/collections.js';
import { compose, identityPose, type Pose, toWorld } from '../base/pose.js';
import { add, addScaled, length, subtract, times, type Vec3, vec } from '../base/vector.js';
import { TILE_SIDE, tileCorner } from '../kernel/voxel/grid.js';
import { BLOCK_SIDE, WINDOW_SIDE } from '../kernel/voxel/piece.js';
import { Body } from '../physics/body.js';
import type { Physics } from '../physics/physics.js';
import type { Collider } from '../physics/rapier.js';
import { attachVoxels, unweigh, weigh } from '../physics/voxel-boxes.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Substance } from '../settings/substances.js';
import type { Piece } from './piece.js';

interface Unit {
  readonly boxes: Int32Array;
  readonly substance: Substance;
  readonly colliders: readonly Collider[];
}

/** As one compound of many small boxes, a body rocks on a floor and never sleeps. Dealt out to a few, it rests. */
const BOXES_IN_COMPOUND = 16;
const MOST_COMPOUNDS = 4;
/** A loose piece is this much smaller at its ends, in voxels and in meters at most, so it slides out of its place. */
const INSET = { voxels: 0.01, meters: 0.001 };

export class PieceColliders {
  private readonly units = new Map<number | string, Unit>();
  private readonly blocks = new Map<number, Body>();
  private carrier: Collider | undefined;
  /** Fixed at the first build: where the windows start, and how the boxes are placed on the body. */
  private frame: { corner: Vec3; offset: Pose; voxelSize: number } | undefined;

  constructor(
    private readonly piece: Piece,
    private readonly physics: Physics<ColliderOwner>,
  ) {}

  /** Brings the units that meet these tiles up to date. */
  update(tiles: Uint32Array): void {
    const { body } = this.piece;
    if (body.type === 'fixed') this.updateStanding(tiles);
    else this.updateMoving(tiles);
    if (body.type === 'dynamic') this.updateMass();
  }

  remove(): void {
    // A lent body stays in the world.
    for (const { colliders } of this.units.values()) this.physics.detach(colliders);
    for (const body of this.blocks.values()) if (body !== this.piece.body) this.physics.destroy(body);
    this.units.clear();
    this.blocks.clear();
  }

  private updateStanding(tiles: Uint32Array): void {
    const { grid } = this.piece;
    const blocks = new Set<number>();
    for (const tile of tiles) {
      const { x, y, z } = times(tileCorner(tile), 1 / BLOCK_SIDE);
      const block = Math.floor(x) | (Math.floor(y) << 8) | (Math.floor(z) << 16);
      blocks.add(block);
      this.set(tile, grid.detailBoxes(tile), block);
    }
    for (const block of blocks) this.set(-1 - block, grid.slabBoxes(block), block);
  }

  private updateMoving(tiles: Uint32Array): void {
    const { corner } = this.frameOf();
    const { min, max } = this.piece.bounds();
    const seen = new Set<string>();
    for (const tile of tiles) {
      const from = subtract(tileCorner(tile), corner);
      for (let end = 0; end < 8; end++) {
        const { x, y, z } = addScaled(from, vec(end & 1, (end >> 1) & 1, end >> 2), TILE_SIDE - 1);
        const place = vec(Math.floor(x / WINDOW_SIDE), Math.floor(y / WINDOW_SIDE), Math.floor(z / WINDOW_SIDE));
        const key = `${place.x} ${place.y} ${place.z}`;
        if (seen.size === seen.add(key).size) continue;
        const low = addScaled(corner, place, WINDOW_SIDE);
        const meets = (axis: keyof Vec3): boolean => low[axis] < max[axis] && low[axis] + WINDOW_SIDE > min[axis];
        if (this.units.has(key) || (meets('x') && meets('y') && meets('z')))
          this.set(key, this.piece.grid.windowBoxes(low));
      }
    }
  }

  private set(key: number | string, boxes: Int32Array, block?: number): void {
    const { piece, physics } = this;
    const old = this.units.get(key);
    const substance = boxes.length > 0 ? this.surfaceOf(boxes) : undefined;
    if (old?.substance === substance && (!old || areEqual(old.boxes, boxes))) return;
    if (old) physics.detach(old.colliders);
    const rigid = substance && (block === undefined ? piece.body : this.bodyOf(block)).live;
    if (!substance || !rigid) {
      this.units.delete(key);
      return;
    }
    const { shape, isAnchored, isLoose } = piece;
    const unit = {
      ...this.frameOf(),
      list: boxes,
      groups: isAnchored ? 1 : Math.min(MOST_COMPOUNDS, Math.ceil(boxes.length / 6 / BOXES_IN_COMPOUND)),
      mayBeVoxels: typeof key === 'number' && key >= 0,
      friction: substance.friction,
      restitution: substance.restitution,
      collisionGroups: (isLoose ? shape.plan.debrisCollisionGroups : undefined) ?? shape.collisionGroups,
    };
    this.units.set(key, { boxes, substance, colliders: attachVoxels<ColliderOwner>(physics, rigid, unit, piece) });
    shape.system.counters.boxesBuilt += boxes.length / 6;
  }

  /** A collider has one friction: that of the top of its widest box. */
  private surfaceOf(boxes: Int32Array): Substance {
    let widest = 0;
    for (let at = 6; at < boxes.length; at += 6) {
      if (boxes[at + 3] * boxes[at + 5] > boxes[widest + 3] * boxes[widest + 5]) widest = at;
    }
    const index = this.piece.grid.get(boxes[widest], boxes[widest + 1] + boxes[widest + 4] - 1, boxes[widest + 2]);
    return this.piece.shape.palette[index].substance;
  }

  private bodyOf(block: number): Body {
    const { body } = this.piece;
    let own = this.blocks.get(block) ?? (body.isLent || this.blocks.size === 0 ? body : undefined);
    if (!own?.live) {
      own = new Body('fixed', body.pose);
      this.physics.create(own);
    }
    this.blocks.set(block, own);
    return own;
  }

  private frameOf(): NonNullable<PieceColliders['frame']> {
    if (this.frame) return this.frame;
    const { shape, offset, isLoose } = this.piece;
    const { min, max } = this.piece.bounds();
    const reach = length(subtract(max, min)) / 2;
    const shrink = isLoose ? Math.min(INSET.voxels, INSET.meters / shape.voxelSize) / reach : 0;
    const shift = { ...identityPose(), position: times(add(min, max), 0.5 * shape.voxelSize * shrink) };
    this.frame = { corner: min, offset: compose(offset, shift), voxelSize: shape.voxelSize * (1 - shrink) };
    return this.frame;
  }

  private updateMass(): void {
    const { measure, offset, shape } = this.piece;
    const carrier = this.units.values().next().value?.colliders[0];
    if (this.carrier && this.carrier !== carrier) unweigh(this.carrier);
    this.carrier = carrier;
    if (!measure || !carrier?.isValid()) return;
    const centroid = toWorld(offset, times(measure.centroid, shape.voxelSize));
    const inertia = times(measure.inertia, shape.voxelSize * shape.voxelSize);
    weigh(carrier, measure.mass, centroid, inertia, measure.inertiaFrame);
  }
}
