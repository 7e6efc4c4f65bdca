import type { Triple } from '../../kernel/voxel/placement.js';

/** A dense box of cells with an empty border, so that every cell has neighbors, and a mesh in the units of its cells. */
export class Cells {
  readonly stride: Triple;
  readonly length: number;
  /** The index of the cell (0, 0, 0). */
  readonly first: number;
  readonly triangleCount: number;

  constructor(
    readonly size: Triple,
    private readonly points: Float64Array,
    private readonly indices: ArrayLike<number>,
  ) {
    this.stride = [1, size[0] + 2, (size[0] + 2) * (size[1] + 2)];
    this.length = this.stride[2] * (size[2] + 2);
    this.first = 1 + this.stride[1] + this.stride[2];
    this.triangleCount = indices.length / 3;
  }

  /** The steps to the six cells that share a face with one. */
  get neighbors(): number[] {
    return this.stride.flatMap((step) => [-step, step]);
  }

  coordinate(cell: number, axis: number): number {
    return (Math.floor(cell / this.stride[axis]) % (this.size[axis] + 2)) - 1;
  }

  /** Writes a triangle's nine coordinates, and its normal, which is as long as twice its area. */
  read(triangle: number, corners: Float64Array, normal: number[]): void {
    for (let at = 0; at < 9; at++)
      corners[at] = this.points[3 * this.indices[3 * triangle + ((at / 3) | 0)] + (at % 3)];
    for (let w = 0; w < 3; w++) {
      const u = (w + 1) % 3;
      const v = (w + 2) % 3;
      normal[w] =
        (corners[3 + u] - corners[u]) * (corners[6 + v] - corners[v]) -
        (corners[3 + v] - corners[v]) * (corners[6 + u] - corners[u]);
    }
  }

  steepest(normal: number[]): number {
    const axis = Math.abs(normal[1]) > Math.abs(normal[0]) ? 1 : 0;
    return Math.abs(normal[2]) > Math.abs(normal[axis]) ? 2 : axis;
  }
}

/** How much the corner `corner` of a triangle counts at a point, both seen along the third axis. */
export function weightAt(
  corners: Float64Array,
  corner: number,
  u: number,
  v: number,
  atU: number,
  atV: number,
): number {
  const b = 3 * ((corner + 1) % 3);
  const c = 3 * ((corner + 2) % 3);
  return (corners[b + u] - atU) * (corners[c + v] - atV) - (corners[b + v] - atV) * (corners[c + u] - atU);
}
