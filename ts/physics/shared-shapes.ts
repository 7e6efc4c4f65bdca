// Rapier builds a hull anew for each collider, and that is most of what a body costs to make and to remove. Its shapes are shared by
// reference inside its module, so one that many colliders have is built once here, and lent to each.
import type { Collider, ColliderDesc, RigidBody, WorldApi } from './rapier.js';

interface Buildable {
  intoRaw?(): object | undefined;
}

/** Stands for a shape: its first hull, and how many it has. */
export interface ShapeKey {
  first: object;
  count: number;
}

type Shapes = WeakMap<object, Map<number, object | undefined>>;

/** By world, since two worlds may be of two modules. Rapier's own finalizer frees a shape once it is dropped here. */
const built = new WeakMap<WorldApi, Shapes>();

export function createSharing(
  world: WorldApi,
  desc: ColliderDesc,
  rigid: RigidBody,
  { first, count }: ShapeKey,
): Collider {
  const shape = desc.shape as Buildable;
  const byFirst: Shapes = built.get(world) ?? new WeakMap();
  const shapes = byFirst.get(first) ?? new Map<number, object | undefined>();
  if (!shapes.has(count)) {
    built.set(world, byFirst.set(first, shapes));
    const raw = shape.intoRaw?.();
    shapes.set(count, raw && Object.create(raw, { free: { value: () => {} } }));
  }
  const loan = shapes.get(count);
  if (!loan) return world.createCollider(desc, rigid);
  shape.intoRaw = () => loan;
  try {
    return world.createCollider(desc, rigid);
  } finally {
    // The game can reach the shape through the collider, and might hand it to a call that consumes it.
    delete shape.intoRaw;
  }
}
