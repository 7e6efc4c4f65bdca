export type Triple = [number, number, number];

/** Whole voxels, quarter turns and mirrors: component `i` of the result is `sign[i] * point[axis[i]] + shift[i]`. */
export interface Placement {
  readonly axis: Triple;
  readonly sign: Triple;
  readonly shift: Triple;
}

export const triple = (of: (index: number) => number): Triple => [of(0), of(1), of(2)];

export function shifted(shift: Triple): Placement {
  return { axis: [0, 1, 2], sign: [1, 1, 1], shift };
}

export function place({ axis, sign, shift }: Placement, point: Triple): Triple {
  return triple((i) => sign[i] * point[axis[i]] + shift[i] + 0);
}

/** Applies the last first. */
export function chain(...placements: Placement[]): Placement {
  return placements.reduce((outer, inner) => ({
    axis: triple((i) => inner.axis[outer.axis[i]]),
    sign: triple((i) => outer.sign[i] * inner.sign[outer.axis[i]]),
    shift: place(outer, inner.shift),
  }));
}

/** Column by column, as three.js keeps a Matrix4. */
export function toMatrix({ axis, sign, shift }: Placement): number[] {
  const matrix = [...new Array<number>(12).fill(0), ...shift, 1];
  for (let row = 0; row < 3; row++) matrix[4 * axis[row] + row] = sign[row];
  return matrix;
}

/** Undefined if the matrix does anything else than a placement can. */
export function fromMatrix(matrix: ArrayLike<number>): Placement | undefined {
  const axis = triple((row) => [0, 1, 2].findIndex((column) => Math.abs(matrix[4 * column + row]) === 1));
  const placement = {
    axis,
    sign: triple((row) => matrix[4 * axis[row] + row]),
    shift: triple((row) => matrix[12 + row]),
  };
  const isWhole = [0, 1, 2].every((index) => axis.includes(index) && Number.isInteger(placement.shift[index]));
  return isWhole && toMatrix(placement).every((value, index) => value === matrix[index]) ? placement : undefined;
}
