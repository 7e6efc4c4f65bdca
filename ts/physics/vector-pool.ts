// For each vector that it is given, Rapier makes an object with a finalizer and frees it again. A body with one collider
// takes eight, and they cost a quarter of making it. Within Spall's own calls, a few such objects are used over and over.
import type { Vec3 } from '../base/vector.js';

type RawVector = Vec3 & { free(): void };

/** Rapier's `VectorOps`. */
export interface VectorOps {
  intoRaw(vector: Vec3): RawVector;
}

export class VectorPool {
  private readonly spare: RawVector[] = [];
  private readonly make: VectorOps['intoRaw'];

  /** With a Rapier that has no `VectorOps`, it does nothing. */
  constructor(private readonly ops = {} as VectorOps) {
    this.make = ops.intoRaw;
  }

  /** `work` must call none of the game's code. */
  during(work: () => void): void {
    const { intoRaw } = this.ops;
    this.ops.intoRaw = this.take;
    try {
      work();
    } finally {
      this.ops.intoRaw = intoRaw;
    }
  }

  private readonly take = (vector: Vec3): RawVector => {
    const known = this.spare.pop();
    if (known) {
      known.x = vector.x;
      known.y = vector.y;
      known.z = vector.z;
      return known;
    }
    const raw = this.make(vector);
    const canChange = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(raw), 'x')?.set;
    if (canChange) raw.free = () => void this.spare.push(raw);
    return raw;
  };
}
