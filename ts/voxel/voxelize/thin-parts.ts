// A sheet or a rod may hold no cell's center. It keeps the cells that its surface passes through instead.
import type { Cells } from './cells.js';

/** How many steps, through faces, lead from a cell to the farthest that touches it. */
const JOINING_STEPS = 3;

/** Adds to `filled` the cells of the surface that no filled cell touches, and those that join them to the rest. */
export function addThinParts(cells: Cells, filled: Uint8Array, surface: readonly number[], paint: Uint8Array): void {
  const around = cells.stride.reduce((steps, step) => steps.flatMap((at) => [at, at - step, at + step]), [0]);
  let front = surface.filter((cell) => !around.some((step) => filled[cell + step]));
  for (const cell of front) filled[cell] = 1;
  const { neighbors } = cells;
  for (let round = 0; round < JOINING_STEPS; round++) {
    const next: number[] = [];
    for (const cell of front) {
      for (const step of neighbors) {
        if (filled[cell + step] || !paint[cell + step]) continue;
        filled[cell + step] = 1;
        next.push(cell + step);
      }
    }
    front = next;
  }
}
