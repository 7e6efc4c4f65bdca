import { readChoice, readNumber } from '../base/check.js';
import { disposedError } from '../base/error.js';
import { compose, copyPose, identityPose, invert, type Pose } from '../base/pose.js';
import { AXES, subtract, times, type Vec3, vec } from '../base/vector.js';
import { type Edit, edits } from '../kernel/voxel/edits.js';
import type { KernelGrid } from '../kernel/voxel/grid.js';
import { createMatter, KernelPiece, type Matter } from '../kernel/voxel/piece.js';
import { Body } from '../physics/body.js';
import { Loan } from '../physics/loan.js';
import type { Outcome } from '../runtime/entity.js';
import { serverDecides } from '../runtime/replication.js';
import type { Runtime } from '../runtime/runtime.js';
import { type Placed, readBrush, readCut, readFracture } from './brushes.js';
import { Damage } from './damage.js';
import { checkVoxel, isInside } from './grid.js';
import type { FullEntry } from './palette.js';
import { MAIN, Piece } from './piece.js';
import { castRay } from './rays.js';
import type { VoxelPlan } from './spawn-options.js';
import type { VoxelSystem } from './system.js';
import {
  type Brush,
  FACES,
  type VoxelCutOptions,
  type VoxelFace,
  type VoxelFractureOptions,
  type VoxelRay,
  type VoxelRayHit,
  type VoxelShape,
} from './voxel-shape.js';

const SOLID_INDEX = { integer: true, min: 1, max: 255 };
/** In m/s. A loose piece's contacts are not read for slower collisions, which break nothing at the default settings. */
const HARMLESS_SPEED = 3;

/** A voxel shape's pieces, and the calls that queue edits of them. */
export class Shape implements VoxelShape {
  readonly kind = 'voxels';
  readonly runtime: Runtime;
  readonly size: Readonly<Vec3>;
  readonly voxelSize: number;
  readonly palette: readonly FullEntry[];
  /** As it was spawned. Saves hold only what differs from it. */
  readonly original: KernelPiece;
  /** One voxel's, by palette index. */
  readonly masses: readonly number[];
  readonly matter: Matter;
  readonly damage = new Damage(this);
  /** By their keys, in rising order. */
  readonly live = new Map<number, Piece>();
  /** Where the grid was spawned, and how it lies on its first body. */
  readonly home: Pose;
  readonly offset: Pose;
  readonly loan: Loan | undefined;
  readonly collisionGroups: number | undefined;
  isDisposed = false;
  /** Whether calls, or a restore, wait for the next commit. */
  hasCalls = false;
  isRestoring = false;
  /** The pieces that a queued edit adds to. What it adds may be in the reach of later ones. */
  readonly growing = new Set<Piece>();

  constructor(
    readonly system: VoxelSystem,
    readonly id: string,
    grid: KernelGrid,
    readonly plan: VoxelPlan,
    public userData: unknown,
  ) {
    this.runtime = system.runtime;
    this.size = Object.freeze(grid.size);
    this.voxelSize = plan.voxelSize;
    this.palette = plan.palette;

    const lent = typeof plan.body === 'object' ? this.runtime.physics.borrow(plan.body.handle) : undefined;
    const base = lent?.pose ?? identityPose();
    const corner = compose(base, { ...identityPose(), position: plan.localPosition ?? vec() }).position;
    this.home = copyPose({ position: plan.position ?? corner, rotation: plan.rotation ?? base.rotation });
    this.offset = lent ? compose(invert(base), this.home) : identityPose();
    const body = typeof plan.body === 'object' ? (lent as Body) : new Body(plan.body, this.home);
    this.loan = lent?.rigid && new Loan(this.runtime.physics, lent.rigid);
    this.collisionGroups = plan.collisionGroups ?? this.loan?.collisionGroups;

    this.original = KernelPiece.copyOf(grid);
    if (plan.support) this.original.findStrays(body.type !== 'dynamic');
    const face = this.voxelSize * this.voxelSize;
    const toughness = this.palette.map(({ substance }) => substance.toughness * face);
    this.masses = this.massesFor(plan.mass ?? (this.loan?.colliders.length ? this.loan.mass : 0), toughness);
    this.matter = createMatter(this.masses, toughness);

    // A body with no colliders changes nothing in the world, and its handle can then be given out at once.
    if (!lent) this.runtime.physics.create(body);
    this.place(new Piece(this, MAIN, KernelPiece.copyOf(this.original), body, this.offset));
  }

  /** By the densities, which are scaled to make up `total` unless that is 0. */
  private massesFor(total: number, toughness: readonly number[]): number[] {
    const volume = this.voxelSize * this.voxelSize * this.voxelSize;
    const masses = this.palette.map(({ substance }) => substance.density * volume);
    if (total === 0) return masses;
    const matter = createMatter(masses, toughness);
    const natural = this.original.measure(matter)?.mass ?? total;
    matter.free();
    return masses.map((mass) => (mass * total) / natural);
  }

  /** Its pieces that are left, and with the poses that the game may have given their bodies since the step. */
  current(): Piece[] {
    const pieces = [...this.alive().live.values()];
    const { step, isFreed } = this.runtime.physics;
    for (const { body } of pieces) if (!isFreed && (body.type !== 'fixed' || body.isLent)) body.refresh(step);
    return pieces;
  }

  place(piece: Piece): Piece {
    this.live.set(piece.key, piece);
    piece.body.onLost = () => this.drop(piece);
    if (piece.isLoose) this.runtime.debris.add(piece);
    this.system.noteChange(piece);
    return piece;
  }

  /** A new loose piece, whose body has its origin at the voxel corner `origin`. `pose` is the grid's. */
  placeLoose(key: number, grid: KernelPiece, origin: Vec3, pose: Pose): Piece {
    const toOrigin = { ...identityPose(), position: times(origin, this.voxelSize) };
    const body = new Body('dynamic', compose(pose, toOrigin));
    body.harmlessSpeed = HARMLESS_SPEED;
    return this.place(new Piece(this, key, grid, body, invert(toOrigin), origin));
  }

  /** It leaves the world in the next flush. */
  drop(piece: Piece): void {
    if (piece.isRemoved) return;
    piece.isRemoved = true;
    this.live.delete(piece.key);
    this.runtime.debris.remove(piece);
    this.damage.noteDrop(piece);
    this.system.noteChange(piece);
  }

  get count(): number {
    return [...this.alive().live.values()].reduce((sum, { grid }) => sum + grid.count, 0);
  }

  countOf(paletteIndex: number): number {
    const index = readNumber('paletteIndex', paletteIndex, SOLID_INDEX);
    return [...this.alive().live.values()].reduce((sum, { grid }) => sum + (grid.asCrumbs().counts[index] ?? 0), 0);
  }

  get(x: number, y: number, z: number): number {
    const pieces = this.alive().live.values();
    for (const { grid } of isInside(this.size, x, y, z) ? pieces : []) {
      const index = grid.get(x, y, z);
      if (index !== 0) return index;
    }
    return 0;
  }

  pieces(): { body: number; count: number }[] {
    this.runtime.physics.assertAlive();
    return [...this.alive().live.values()].flatMap(({ body: { live }, grid: { count } }) =>
      live && count > 0 ? [{ body: live.handle, count }] : [],
    );
  }

  carve(brush: Brush): Outcome {
    const placed = readBrush('carve()', brush, this.voxelSize);
    return this.queue({ ...placed, on: (piece) => [edits.carve(placed.on(piece))] });
  }

  add(brush: Brush, paletteIndex: number): Outcome {
    const placed = readBrush('add()', brush, this.voxelSize);
    const index = readNumber('paletteIndex', paletteIndex, SOLID_INDEX);
    const pieces = this.current();
    const gapTo = (piece: Piece): number =>
      piece.nearest(placed.center, placed.reach + this.voxelSize)?.distance ?? Infinity;
    const gaps = pieces.length > 1 ? pieces.map(gapTo) : [0];
    const piece = pieces[gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap)))];
    const edit = piece && edits.add(placed.on(piece), index);
    // A queued carve may yet make room.
    const reaches = edit && (piece.grid.reaches(edit) || this.hasCalls);
    const outcome = this.submit(reaches ? [[piece, edit]] : [], placed.center);
    if (outcome.accepted) this.growing.add(piece);
    return outcome;
  }

  paint(brush: Brush, paletteIndex: number): Outcome {
    const placed = readBrush('paint()', brush, this.voxelSize);
    const index = readNumber('paletteIndex', paletteIndex, SOLID_INDEX);
    return this.queue({ ...placed, on: (piece) => [edits.paint(placed.on(piece), index)] });
  }

  cut(plane: VoxelCutOptions): Outcome {
    return this.queue(readCut(plane, this.voxelSize));
  }

  fracture(region: VoxelFractureOptions): Outcome {
    return this.queue(readFracture(region, this.voxelSize));
  }

  disconnect(x: number, y: number, z: number, face: VoxelFace): void {
    this.queueFace(vec(x, y, z), face, false);
  }

  connect(x: number, y: number, z: number, face: VoxelFace): void {
    this.queueFace(vec(x, y, z), face, true);
  }

  castRay(ray: VoxelRay): VoxelRayHit | undefined {
    return castRay(this.current(), ray);
  }

  retireDebris(): Outcome {
    const refusal = this.refusal();
    if (refusal) return refusal;
    this.system.queueCall(this, () => {
      for (const piece of this.live.values()) if (piece.isLoose) this.damage.crumble(piece, 'retired');
    });
    return { accepted: true };
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    for (const piece of this.live.values()) {
      // It may be lent again at once.
      if (piece.body.isLent) this.runtime.physics.forget(piece.body);
      this.drop(piece);
    }
    this.system.remove(this);
    this.original.free();
    this.matter.free();
  }

  private queue({ center, reach, on }: Placed<Edit[]>): Outcome {
    const found = this.current().flatMap((piece) => {
      const isGrowing = this.growing.has(piece);
      const near = isGrowing || piece.mayBeWithin(center, reach) ? on(piece) : [];
      return near.filter((edit) => isGrowing || piece.grid.reaches(edit)).map((edit) => [piece, edit] as const);
    });
    return this.submit(found, center);
  }

  private queueFace(voxel: Vec3, face: VoxelFace, isJoined: boolean): void {
    const { live } = this.alive();
    checkVoxel(this.size, voxel.x, voxel.y, voxel.z);
    const side = FACES.indexOf(readChoice('face', face, FACES));
    const edit = edits.connect(side & 1 ? subtract(voxel, AXES[side >> 1]) : voxel, side >> 1, isJoined);
    for (const piece of live.values()) {
      const mayHold = this.growing.has(piece) || piece.grid.get(voxel.x, voxel.y, voxel.z) !== 0;
      if (mayHold) this.submit([[piece, edit]], piece.centerOf(voxel));
    }
  }

  private submit(found: readonly (readonly [Piece, Edit])[], position: Vec3): Outcome {
    const refusal = this.refusal();
    if (refusal) return refusal;
    if (found.length === 0) return { accepted: false, reason: 'Nothing is in reach.' };
    this.system.queueCall(this, () => {
      for (const [piece, edit] of found) this.damage.edit(piece, edit, { position });
    });
    return { accepted: true };
  }

  private refusal(): Outcome | undefined {
    if (this.alive().runtime.isClient) return serverDecides();
    return this.isRestoring ? { accepted: false, reason: 'A restore is queued.' } : undefined;
  }

  private alive(): this {
    if (this.isDisposed) throw disposedError('This voxel shape');
    return this;
  }
}
