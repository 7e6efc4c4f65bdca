import { DirtHandle } from '../../../wasm/vehicle.js';
import type { Box } from '../../base/box.js';
import { toHex } from '../../base/hasher.js';
import type { Vec3 } from '../../base/vector.js';
import { vehicleModule } from './module.js';

/** Nodes along a body's length, height and width. */
export const DIRT_COUNTS = [16, 6, 6] as const;

/** Where each number is in the row for one wheel's splash. The look is red, green, blue and clumping. */
export const SPLASH = { point: 0, radius: 3, heading: 4, deposit: 6, wash: 7, look: 8, length: 12 } as const;

/** One body's dirt, in the module. */
export class KernelDirt {
  private readonly handle: DirtHandle;

  constructor({ min, max }: Box, isAlongZ: boolean) {
    const corners = Float32Array.of(min.x, min.y, min.z, max.x, max.y, max.z);
    this.handle = vehicleModule.call(() => new DirtHandle(corners, isAlongZ));
  }

  splash(rows: Float32Array): void {
    vehicleModule.call(() => this.handle.splash(rows));
  }

  wash(share: number): void {
    this.handle.wash(share);
  }

  /** The mean amount, from 0 to 1. */
  cover(): number {
    return this.handle.cover();
  }

  amountAt({ x, y, z }: Vec3): number {
    return this.handle.amountAt(x, y, z);
  }

  /** Two blocks of RGBA bytes: each node's color and amount, and then its clumping in red. */
  texels(): Uint8Array {
    return vehicleModule.call(() => this.handle.texels());
  }

  hash(): string {
    return toHex(this.handle.hash());
  }

  toBytes(): Uint8Array {
    return vehicleModule.call(() => this.handle.toBytes());
  }

  /** Throws, and changes nothing, unless the bytes are sound. */
  restore(bytes: Uint8Array): void {
    vehicleModule.call(() => this.handle.restore(bytes));
  }

  free(): void {
    this.handle.free();
  }
}
