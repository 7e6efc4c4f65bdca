// Which cells' centers are inside a mesh. Rays along each axis count signed crossings, and the three axes vote, so
// overlapping shells, inside-out meshes and holes all come out solid (after Nooruddin and Turk, 2003).
import { type Cells, weightAt } from './cells.js';

/** Rays pass a little off the centers, where no edge of a tidy mesh lies. */
const OFF_U = 0.500_013_7;
const OFF_V = 0.500_031_9;

/** Notes, in the first cell past each crossing, how the winding number changes there. */
function cross(cells: Cells, w: number, changes: Int8Array): void {
  const { size, stride } = cells;
  const [u, v] = [(w + 1) % 3, (w + 2) % 3];
  const [corners, normal] = [new Float64Array(9), [0, 0, 0]];
  const low = (axis: number): number => Math.min(corners[axis], corners[3 + axis], corners[6 + axis]);
  const high = (axis: number): number => Math.max(corners[axis], corners[3 + axis], corners[6 + axis]);
  for (let triangle = 0; triangle < cells.triangleCount; triangle++) {
    cells.read(triangle, corners, normal);
    const sign = Math.sign(normal[w]);
    if (sign === 0) continue;
    const [firstU, lastU] = [Math.max(0, Math.ceil(low(u) - OFF_U)), Math.min(size[u] - 1, high(u) - OFF_U)];
    const [firstV, lastV] = [Math.max(0, Math.ceil(low(v) - OFF_V)), Math.min(size[v] - 1, high(v) - OFF_V)];
    for (let j = firstV; j <= lastV; j++) {
      for (let i = firstU; i <= lastU; i++) {
        const a = sign * weightAt(corners, 0, u, v, i + OFF_U, j + OFF_V);
        const b = sign * weightAt(corners, 1, u, v, i + OFF_U, j + OFF_V);
        const c = sign * weightAt(corners, 2, u, v, i + OFF_U, j + OFF_V);
        if (a < 0 || b < 0 || c < 0 || a + b + c === 0) continue;
        const depth = (a * corners[w] + b * corners[3 + w] + c * corners[6 + w]) / (a + b + c);
        const k = Math.max(0, Math.min(size[w], Math.ceil(depth - 0.5)));
        changes[cells.first + i * stride[u] + j * stride[v] + k * stride[w]] += sign;
      }
    }
  }
}

/** 1 for each cell that is inside. */
export function findInterior(cells: Cells): Uint8Array {
  const { size, stride } = cells;
  const [votes, changes] = [new Uint8Array(cells.length), new Int8Array(cells.length)];
  for (let w = 0; w < 3; w++) {
    cross(cells, w, changes.fill(0));
    const [u, v] = [0, 1, 2].filter((axis) => axis !== w);
    const step = stride[w];
    for (let j = 0; j < size[v]; j++) {
      for (let i = 0; i < size[u]; i++) {
        const start = cells.first + i * stride[u] + j * stride[v];
        const end = start + size[w] * step;
        let winding = 0;
        for (let cell = start; cell <= end; cell += step) winding += changes[cell];
        // This ray went through a hole, and has no say.
        if (winding !== 0) continue;
        for (let cell = start; cell < end; cell += step) {
          winding += changes[cell];
          if (winding !== 0) votes[cell]++;
        }
      }
    }
  }
  for (let cell = 0; cell < votes.length; cell++) votes[cell] >>= 1;
  return votes;
}
