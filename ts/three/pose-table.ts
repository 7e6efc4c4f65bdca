import { DataTexture, FloatType, RGBAFormat, Skeleton } from 'three';
import type { Pose } from '../base/pose.js';

const FIRST_SIDE = 32;

/**
 * A matrix for each drawn chunk, in the form of a skeleton with no bones. Skinning is the one way of moving vertices
 * that every three.js pass already knows, so shadows, override materials and post-processing need no patching.
 */
export class PoseTable extends Skeleton {
  /** Rises whenever a matrix changes. */
  version = 0;
  matrices: Float32Array = new Float32Array(0);
  private slotCount = 0;
  private uploadedVersion = 0;
  private readonly freeSlots: number[] = [];

  constructor() {
    super([]);
    this.resize(FIRST_SIDE);
  }

  take(): number {
    const slot = this.freeSlots.pop() ?? this.slotCount++;
    if (16 * this.slotCount > this.matrices.length) this.resize(Math.sqrt(this.matrices.length));
    return slot;
  }

  give(slot: number): void {
    this.hide(slot);
    this.freeSlots.push(slot);
  }

  /** Collapses the chunk to a point. */
  hide(slot: number): void {
    this.matrices.fill(0, 16 * slot, 16 * slot + 16);
    this.version++;
  }

  isHidden(slot: number): boolean {
    return this.matrices[16 * slot + 15] === 0;
  }

  write(slot: number, pose: Pose, size = 1): void {
    writePose(this.matrices, 16 * slot, pose, size);
    this.version++;
  }

  put(slot: number, matrix: Float32Array): void {
    // For so few, a loop is several times as fast as `set`.
    const { matrices } = this;
    for (let at = 0; at < 16; at++) matrices[16 * slot + at] = matrix[at];
    this.version++;
  }

  /** Has the changes uploaded. `WebGPURenderer` calls it only once in an animation frame, however often it draws. */
  override update(): void {
    if (this.boneTexture && this.uploadedVersion !== this.version) this.boneTexture.needsUpdate = true;
    this.uploadedVersion = this.version;
  }

  /** The shader expects a square texture, with four texels for each matrix. */
  private resize(side: number): void {
    const matrices = new Float32Array(4 * side * side);
    matrices.set(this.matrices);
    this.matrices = matrices;
    this.boneMatrices = matrices;
    // The last frame's poses go too, which `WebGPURenderer` keeps for motion vectors and makes anew.
    this.dispose();
    this.previousBoneMatrices = null;
    this.boneTexture = new DataTexture(matrices, side, side, RGBAFormat, FloatType);
    this.boneTexture.needsUpdate = true;
  }
}

/** The rest of the matrix's last row must be 0 already. */
export function writePose(
  matrices: Float32Array,
  at: number,
  { position, rotation: { x, y, z, w } }: Pose,
  size: number,
): void {
  matrices[at] = 1 - 2 * (y * y + z * z);
  matrices[at + 1] = 2 * (x * y + w * z);
  matrices[at + 2] = 2 * (x * z - w * y);
  matrices[at + 4] = 2 * (x * y - w * z);
  matrices[at + 5] = 1 - 2 * (x * x + z * z);
  matrices[at + 6] = 2 * (y * z + w * x);
  matrices[at + 8] = 2 * (x * z + w * y);
  matrices[at + 9] = 2 * (y * z - w * x);
  matrices[at + 10] = 1 - 2 * (x * x + y * y);
  if (size !== 1) for (let entry = at; entry < at + 11; entry++) matrices[entry] *= size;
  matrices[at + 12] = position.x;
  matrices[at + 13] = position.y;
  matrices[at + 14] = position.z;
  matrices[at + 15] = 1;
}
