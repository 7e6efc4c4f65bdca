// Leaves a broken window's triangles out of a mesh.
import type { BufferGeometry } from 'three';
import { spanOf } from './subdivide.js';

/**
 * A copy of a geometry that `subdivide` returned, without these triangles of its source. They are only collapsed, so
 * that the groups hold. It shares no attribute, since disposing a geometry frees the buffers of all that it has.
 */
export function withOpenings(fine: BufferGeometry, triangles: readonly number[]): BufferGeometry {
  const copy = fine.clone();
  if (!copy.index) copy.setIndex(Array.from({ length: copy.attributes.position.count }, (_, at) => at));
  for (const triangle of triangles) copy.index?.array.fill(0, ...spanOf(fine, triangle));
  return copy;
}
