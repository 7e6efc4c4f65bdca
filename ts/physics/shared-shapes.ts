// Rapier builds a hull anew for each collider, and that is most of what a body costs to make and to remove. Its shapes
// are shared by reference inside its module, so one that will be needed again is built once here, and lent to each.
import type { Vec3 } from '../base/vector.js';
import type { Collider, ColliderDesc, RigidBody, Shape, WorldApi } from './rapier.js';

interface Raw {
  free(): void;
}

let isLending = false;
const doNothing = (): void => {};

/** One collider's description, whose shape is built once. Rapier's own finalizer frees that if `free` does not. */
export class SharedShape {
  private readonly raw: Raw | undefined;

  constructor(
    readonly desc: ColliderDesc,
    /** Where the shape's origin lies in the hulls' space. */
    readonly center: Vec3,
  ) {
    const shape = desc.shape as { intoRaw?(): Raw | undefined };
    const { intoRaw } = shape;
    const raw = intoRaw?.call(shape);
    this.raw = raw;
    if (!raw) return;
    raw.free = doNothing;
    // The game can reach the shape through a collider, and might hand it to a call that consumes it.
    shape.intoRaw = () => (isLending ? raw : intoRaw?.call(shape));
  }

  get isBuilt(): boolean {
    return this.raw !== undefined;
  }

  create(world: WorldApi, rigid: RigidBody): Collider {
    return this.lend(() => world.createCollider(this.desc, rigid));
  }

  /** Rapier's calls within `work` get the shape that was built. */
  lend<T>(work: (shape: Shape) => T): T {
    isLending = true;
    try {
      return work(this.desc.shape);
    } finally {
      isLending = false;
    }
  }

  free(): void {
    if (this.raw) Object.getPrototypeOf(this.raw).free.call(this.raw);
  }
}
