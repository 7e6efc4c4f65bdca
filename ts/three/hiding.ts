import type { Object3D } from 'three';

/** One model of fragments may serve many objects, so it is shown again only when the last lets go. */
const holds = new WeakMap<Object3D, { count: number; wasVisible: boolean }>();

/** Hides the objects until the result is called. */
export function hide(objects: readonly Object3D[]): () => void {
  const held = objects.map((object) => {
    const hold = holds.get(object) ?? { count: 0, wasVisible: object.visible };
    holds.set(object, hold);
    hold.count++;
    object.visible = false;
    return { object, hold };
  });
  return () => {
    for (const { object, hold } of held.splice(0)) {
      if (--hold.count > 0) continue;
      holds.delete(object);
      object.visible = hold.wasVisible;
    }
  };
}
