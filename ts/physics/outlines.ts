import type { Collider, World } from './rapier.js';

interface Drawable {
  debugRender(
    flags: undefined,
    filter: (collider: Collider) => boolean,
  ): { vertices: Float32Array; colors: Float32Array };
}

/** Visits each edge of the enabled colliders that pass `filter`, as Rapier has them. An edge is six numbers from `at`. */
export function forEachEdge(
  world: World,
  filter: (collider: Collider) => boolean,
  visit: (ends: Float32Array, at: number) => void,
): void {
  const isWanted = (collider: Collider): boolean => filter(collider) && collider.isEnabled() && !collider.isSensor();
  const { vertices, colors } = (world as unknown as Drawable).debugRender(undefined, isWanted);
  for (let edge = 0; edge < vertices.length / 6; edge++) {
    // Rapier also draws each body's axes, and only those in pure red, green and blue.
    let channels = 0;
    for (let at = 8 * edge; at < 8 * edge + 3; at++) if (colors[at] > 1e-4) channels++;
    if (channels > 1) visit(vertices, 6 * edge);
  }
}

export function stateOf(collider: Collider): 'fixed' | 'asleep' | 'awake' {
  const body = collider.parent();
  if (!body || body.isFixed()) return 'fixed';
  return body.isSleeping() ? 'asleep' : 'awake';
}
