// What Spall needs of `@react-three/rapier`, and that package does not offer as a hook.
import type { RapierContext, WorldStepCallback } from '@react-three/rapier';
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { SpallError } from '../base/error.js';

export type BodyState = NonNullable<ReturnType<RapierContext['rigidBodyStates']['get']>>;

/**
 * `<Physics>` hands out a proxy, which makes a new world when it is used after the old one was freed. Spall must see
 * that its own world is gone. A getter on the prototype is the one thing that the proxy calls on the world itself.
 */
export function worldBehind({ rapier, world }: RapierContext): RapierContext['world'] {
  const [key, { prototype }] = [Symbol(), rapier.World];
  Object.defineProperty(prototype, key, {
    configurable: true,
    get(): unknown {
      return this;
    },
  });
  const found = Reflect.get(world, key);
  Reflect.deleteProperty(prototype, key);
  return found;
}

/**
 * Calls the two right around each step, inside the game's own step hooks whenever those were added. An impulse that
 * the game gave between them would be taken for a collision's. Returns a function that stops it.
 */
export function aroundSteps(physics: RapierContext, onBefore: () => void, onAfter: () => void): () => void {
  const { beforeStepCallbacks: befores, afterStepCallbacks: afters } = physics;
  const after = { current: onAfter };
  const before: { current: WorldStepCallback } = {
    current() {
      // A set's `forEach` comes again to what is added during it.
      if (lastOf(befores) !== before) return moveToEnd(befores, before);
      if (afters.values().next().value !== after)
        for (const other of [...afters]) if (other !== after) moveToEnd(afters, other);
      onBefore();
    },
  };
  befores.add(before);
  afters.add(after);
  return () => {
    befores.delete(before);
    afters.delete(after);
  };
}

function lastOf<T>(set: Set<T>): T | undefined {
  let last: T | undefined;
  for (last of set);
  return last;
}

function moveToEnd<T>(set: Set<T>, item: T): void {
  set.delete(item);
  set.add(item);
}

/** The `<RigidBody>` inside a node, or else the nearest one around it. */
export function findBody(node: Object3D, byObject: ReadonlyMap<Object3D, BodyState>): BodyState | undefined {
  const found: BodyState[] = [];
  const look = (object: Object3D): void => {
    const state = byObject.get(object);
    if (state) found.push(state);
  };
  node.traverse(look);
  if (found.length > 1) {
    throw new SpallError('react/many-bodies', `A <Breakable> holds ${found.length} <RigidBody>s. Give each its own.`);
  }
  node.traverseAncestors(look);
  return found[0];
}

/** Runs `work` with a body's object exactly where the body is. It is drawn up to a step behind. */
export function atTruePose<T>({ object, rigidBody, scale, invertedWorldMatrix }: BodyState, work: () => T): T {
  const [position, quaternion] = [object.position.clone(), object.quaternion.clone()];
  new Matrix4()
    .compose(new Vector3().copy(rigidBody.translation()), new Quaternion().copy(rigidBody.rotation()), scale)
    .premultiply(invertedWorldMatrix)
    .decompose(object.position, object.quaternion, new Vector3());
  try {
    return work();
  } finally {
    object.position.copy(position);
    object.quaternion.copy(quaternion);
  }
}
