import { LatticeHandle } from '../../../wasm/vehicle.js';
import type { Box } from '../../base/box.js';
import { toHex } from '../../base/hasher.js';
import type { Vec3 } from '../../base/vector.js';
import { vehicleModule } from './module.js';

export interface LatticePlan {
  /** In the body's space. The outermost nodes lie on it. */
  readonly box: Box;
  /** Nodes along the body's own X, Y and Z. */
  readonly counts: readonly [number, number, number];
  readonly stiffness: number;
  readonly maxDent: number;
  readonly zones: readonly (Box & { readonly stiffness: number })[];
}

/** A rectangle on a body's surface, in the body's space. */
export interface Patch {
  readonly point: Vec3;
  /** Into the body, of length 1. */
  readonly direction: Vec3;
  /** The rectangle's first axis, of length 1. Its second is `direction × across`. */
  readonly across: Vec3;
  /** From `point`: the least along each axis, then the most along each. */
  readonly extent: readonly number[];
}

/** A blow's depth and a load's are for metal of stiffness 1, and a load's includes the dent that is there. */
const PUSHES = ['blow', 'travel', 'load'] as const;
export type Push = (typeof PUSHES)[number];

const flat = ({ x, y, z }: Vec3): number[] => [x, y, z];
const packBox = ({ min, max }: Box): number[] => [...flat(min), ...flat(max)];
const packPatch = ({ point, direction, across, extent }: Patch): Float32Array =>
  Float32Array.of(...flat(point), ...flat(direction), ...flat(across), ...extent);

/** One body's dents and scratches, in the module. */
export class KernelLattice {
  readonly handle: LatticeHandle;

  constructor({ box, counts, stiffness, maxDent, zones }: LatticePlan) {
    const zoneRows = zones.flatMap((zone) => [...packBox(zone), zone.stiffness]);
    const table = Float64Array.from([...packBox(box), ...counts, stiffness, maxDent, ...zoneRows]);
    this.handle = vehicleModule.call(() => new LatticeHandle(table));
  }

  /** Returns the farthest that a node moved. */
  dent(patch: Patch, push: Push, depth: number): number {
    return vehicleModule.call(() => this.handle.dent(packPatch(patch), PUSHES.indexOf(push), depth));
  }

  /** Returns whether any node changed. */
  scratch(patch: Patch, amount: number): boolean {
    return vehicleModule.call(() => this.handle.scratch(packPatch(patch), amount));
  }

  /** The displacement and the scratch amount. */
  sample({ x, y, z }: Vec3): Float32Array {
    return vehicleModule.call(() => this.handle.sample(x, y, z));
  }

  copyNodes(): Float32Array {
    return vehicleModule.call(() => vehicleModule.copyFloats(this.handle.nodes(), 0));
  }

  /** An empty array stands for an undamaged lattice. */
  chunksChangedSince(nodes: Float32Array): number {
    return vehicleModule.call(() => this.handle.chunksChangedSince(nodes));
  }

  repair(): void {
    this.handle.repair();
  }

  hash(): string {
    return toHex(this.handle.hash());
  }

  toBytes(): Uint8Array {
    return vehicleModule.call(() => this.handle.toBytes());
  }

  /** Throws unless the bytes are sound and fit. */
  check(bytes: Uint8Array): void {
    vehicleModule.call(() => this.handle.restore(bytes, false));
  }

  restore(bytes: Uint8Array): void {
    vehicleModule.call(() => this.handle.restore(bytes, true));
  }

  free(): void {
    this.handle.free();
  }
}
