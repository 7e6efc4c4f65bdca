import { blend, compose, identityPose, toLocal } from '../../base/pose.js';
import { AXIS_NAMES, distance, times, type Vec3, vec } from '../../base/vector.js';
import { TILE_SIDE, tileCorner } from '../../kernel/voxel/grid.js';
import { meshTile, voxelsInTile } from '../../kernel/voxel/mesh.js';
import type { Piece } from '../../voxel/piece.js';
import { shrink } from '../fading.js';
import type { Patch } from './page.js';
import type { Pages } from './pages.js';
import type { Swatches } from './palette-atlas.js';
import { type Style, splitByClearness } from './quads.js';

const [pose, scratch] = [identityPose(), vec()];

/** The meshes of one piece, by tile, and its pose. */
export class DrawnPiece {
  /** The keys of the tiles that are not drawn as they are. */
  readonly stale = new Set<number>();
  private readonly tiles = new Map<number, Patch[]>();
  private readonly swatches: Swatches;
  private readonly style: Style;
  private readonly slot: number;
  private drawnBody: Piece['body'] | undefined;
  /** Known once it fades. */
  private bulk: { centroid: Vec3; volume: number } | undefined;

  constructor(
    readonly piece: Piece,
    private readonly pages: Pages,
  ) {
    this.swatches = pages.atlas.take(piece.shape.palette);
    this.style = { voxelSize: piece.shape.voxelSize, row: this.swatches.row, alphas: this.swatches.alphas };
    this.slot = pages.poses.take();
  }

  /** `since` is the first step whose movement may not be fully drawn yet. */
  move(since: number, step: number, alpha: number): void {
    const { body, offset } = this.piece;
    if (body.movedAt < since && body === this.drawnBody) return;
    this.drawnBody = body;
    const now = body.movedAt === step && alpha < 1 ? blend(body.previous, body.pose, alpha, pose) : body.pose;
    compose(now, offset, pose);
    this.pages.poses.write(this.slot, pose, this.bulk ? shrink(pose, body.opacity, this.bulk) : 1);
    for (const patches of this.tiles.values()) for (const { page } of patches) page.noteMovement();
  }

  /** Returns a function that gives the distance from `point` to the center of a tile, by its key. */
  distancesFrom(point: Vec3): (key: number) => number {
    const { voxelSize } = this.style;
    const local = times(toLocal(compose(this.piece.body.pose, this.piece.offset, pose), point, scratch), 1 / voxelSize);
    for (const axis of AXIS_NAMES) local[axis] -= TILE_SIDE / 2;
    return (key) => distance(local, tileCorner(key)) * voxelSize;
  }

  /** Returns how many quads the tile has. */
  rebuild(key: number): number {
    this.erase(key);
    const quads = meshTile(this.piece.grid, key, this.swatches.clear);
    if (quads.length === 0) return 0;
    const [solid, glass] = splitByClearness(quads, this.style.alphas);
    const kinds = [this.piece.body.type === 'fixed' ? 'standing' : 'moving', 'glass'] as const;
    const patches = [solid, glass].flatMap((part, index) =>
      part.length > 0 ? [this.pages.place(kinds[index], part, key, this.style, this.slot)] : [],
    );
    this.tiles.set(key, patches);
    return quads.length / 2;
  }

  /** Returns whether the tile has no voxels left. */
  eraseIfEmpty(key: number): boolean {
    const isEmpty = voxelsInTile(this.piece.grid, key) === 0;
    if (isEmpty) this.erase(key);
    return isEmpty;
  }

  /** Takes over the meshes of the tiles that came away with it, so that it is seen before its turn comes. */
  inherit(parent: DrawnPiece, isParentGone: boolean): void {
    for (const key of this.stale) {
      const patches = parent.tiles.get(key);
      if (!patches || this.tiles.has(key)) continue;
      const isMostlyHere = (): boolean => voxelsInTile(this.piece.grid, key) > voxelsInTile(parent.piece.grid, key);
      if (!(isParentGone || (parent.stale.has(key) && isMostlyHere()))) continue;
      parent.tiles.delete(key);
      for (const patch of patches) patch.page.follow(patch, this.slot);
      this.tiles.set(key, patches);
    }
  }

  /** Call it while the piece still has its grid. */
  prepareToFade(): void {
    const [{ grid, measure }, { voxelSize }] = [this.piece, this.style];
    this.bulk = { centroid: times(measure?.centroid ?? vec(), voxelSize), volume: grid.count * voxelSize ** 3 };
  }

  private erase(key: number): void {
    for (const patch of this.tiles.get(key) ?? []) patch.page.erase(patch);
    this.tiles.delete(key);
    this.stale.delete(key);
  }

  dispose(): void {
    for (const key of this.tiles.keys()) this.erase(key);
    this.pages.poses.give(this.slot);
    this.pages.atlas.give(this.swatches);
  }
}
