// Rapier builds a hull anew for each collider, and that is most of what a new body costs. Its shapes are shared by
// reference inside its module, so one that many colliders have is built once here, and lent to each.
import type { Collider, ColliderDesc, RigidBody, WorldApi } from './rapier.js';

interface Buildable {
  intoRaw?(): object | undefined;
}

/** By world, since two worlds may be of two modules. Rapier's own finalizer frees a shape once it is dropped here. */
const built = new WeakMap<WorldApi, WeakMap<object, object | undefined>>();

/** `key` stands for the shape of `desc`. */
export function createSharing(world: WorldApi, desc: ColliderDesc, rigid: RigidBody, key: object): Collider {
  const shape = desc.shape as Buildable;
  if (!built.has(world)) built.set(world, new WeakMap());
  const shapes = built.get(world) as WeakMap<object, object | undefined>;
  if (!shapes.has(key)) {
    const raw = shape.intoRaw?.();
    shapes.set(key, raw && Object.create(raw, { free: { value: () => {} } }));
  }
  const loan = shapes.get(key);
  if (!loan) return world.createCollider(desc, rigid);
  shape.intoRaw = () => loan;
  try {
    return world.createCollider(desc, rigid);
  } finally {
    // The game can reach the shape through the collider, and might hand it to a call that consumes it.
    delete shape.intoRaw;
  }
}
