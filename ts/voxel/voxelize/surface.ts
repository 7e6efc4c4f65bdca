import type { Cells } from './cells.js';

/** In voxels. A triangle that only touches a cell does not count as in it. */
const MARGIN = 1e-4;

/** A triangle cut by four planes has at most seven corners. */
const polygons = /* @__PURE__ */ Array.from({ length: 5 }, () => new Float64Array(3 * 8));

/** Writes the part of a polygon where `side * (point[axis] - limit)` is not negative. Returns its length. */
function clip(from: Float64Array, length: number, to: Float64Array, axis: number, limit: number, side: number): number {
  let kept = 0;
  for (let at = 0, last = length - 3; at < length; last = at, at += 3) {
    const before = side * (from[last + axis] - limit);
    const now = side * (from[at + axis] - limit);
    if (before < 0 !== now < 0) {
      const share = before / (before - now);
      for (let i = 0; i < 3; i++) to[kept++] = from[last + i] + share * (from[at + i] - from[last + i]);
    }
    if (now >= 0) for (let i = 0; i < 3; i++) to[kept++] = from[at + i];
  }
  return kept;
}

/** The first and last cell that a polygon is in, along an axis. One on a boundary goes to the side that `lean` names. */
function span(polygon: Float64Array, length: number, axis: number, size: number, lean: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = axis; at < length; at += 3) {
    low = Math.min(low, polygon[at]);
    high = Math.max(high, polygon[at]);
  }
  let [first, last] = [Math.floor(low + MARGIN), Math.floor(high - MARGIN)];
  if (first > last) first = last = lean < 0 ? last : first;
  return [Math.max(0, Math.min(size - 1, first)), Math.max(0, Math.min(size - 1, last))];
}

/** Calls `visit` for each cell that each triangle passes through. The cells of a sheet are joined by their faces. */
export function traceSurface(cells: Cells, visit: (cell: number, triangle: number) => void): void {
  const { size, stride } = cells;
  const [whole, half, strip, quarter, column] = polygons;
  const normal = [0, 0, 0];
  for (let triangle = 0; triangle < cells.triangleCount; triangle++) {
    cells.read(triangle, whole, normal);
    const w = cells.steepest(normal);
    const [u, v] = [(w + 1) % 3, (w + 2) % 3];
    const [firstU, lastU] = span(whole, 9, u, size[u], 0);
    for (let i = firstU; i <= lastU; i++) {
      const halfLength = clip(whole, 9, half, u, i === firstU ? -Infinity : i, 1);
      const stripLength = clip(half, halfLength, strip, u, i === lastU ? Infinity : i + 1, -1);
      if (stripLength === 0) continue;
      const [firstV, lastV] = span(strip, stripLength, v, size[v], 0);
      for (let j = firstV; j <= lastV; j++) {
        const quarterLength = clip(strip, stripLength, quarter, v, j === firstV ? -Infinity : j, 1);
        const length = clip(quarter, quarterLength, column, v, j === lastV ? Infinity : j + 1, -1);
        if (length === 0) continue;
        const [first, last] = span(column, length, w, size[w], -normal[w]);
        for (let k = first; k <= last; k++)
          visit(cells.first + i * stride[u] + j * stride[v] + k * stride[w], triangle);
      }
    }
  }
}
