// The dents that a part takes with it: a copy of the lattice's nodes around it.
import type { Box } from '../../base/box.js';
import { AXIS_NAMES, addScaled, type Vec3, vec, vecAt } from '../../base/vector.js';
import type { Plan } from '../profile.js';

export interface KeptDents {
  /** The first node along X, Y and Z, and then how many there are along each. */
  readonly range: readonly number[];
  /** Four numbers for each, in the lattice's order. */
  readonly values: Float32Array;
}

/** In cells. Normals are read from a little way off. */
const REACH = 0.35;

export function keepDents(plan: Plan, nodes: Float32Array, boxes: readonly Box[]): KeptDents {
  const spans = AXIS_NAMES.map((axis, at) => {
    const [last, { min, max }] = [plan.counts[at] - 1, plan.box];
    const placeOf = (value: number): number => (last * (value - min[axis])) / (max[axis] - min[axis]);
    const low = Math.floor(placeOf(Math.min(...boxes.map((box) => box.min[axis]))) - REACH);
    const high = Math.ceil(placeOf(Math.max(...boxes.map((box) => box.max[axis]))) + REACH);
    return [low, high].map((node) => Math.max(0, Math.min(last, node)));
  });
  const range = [...spans.map(([low]) => low), ...spans.map(([low, high]) => high - low + 1)];
  const values = new Float32Array(4 * range[3] * range[4] * range[5]);
  forEachRow(plan, range, (whole, kept, size) => values.set(nodes.subarray(whole, whole + size), kept));
  return { range, values };
}

/** As a whole lattice, with no dents away from the part. */
export function spreadDents(plan: Plan, { range, values }: KeptDents): Float32Array {
  const nodes = new Float32Array(4 * plan.counts[0] * plan.counts[1] * plan.counts[2]);
  forEachRow(plan, range, (whole, kept, size) => nodes.set(values.subarray(kept, kept + size), whole));
  return nodes;
}

/** Between the nodes of a whole lattice. */
export function displacementIn({ box: { min, max }, counts }: Plan, nodes: Float32Array, point: Vec3): Vec3 {
  const [xs, ys, zs] = AXIS_NAMES.map((axis, at) => {
    const place = (counts[at] - 1) * Math.max(0, Math.min(1, (point[axis] - min[axis]) / (max[axis] - min[axis])));
    const low = Math.min(Math.floor(place), counts[at] - 2);
    return [low, low + 1].map((node) => ({ node, weight: 1 - Math.abs(place - node) }));
  });
  const sum = vec();
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = [xs[corner & 1], ys[(corner >> 1) & 1], zs[corner >> 2]];
    const first = 4 * (x.node + counts[0] * (z.node + counts[2] * y.node));
    addScaled(sum, vecAt(nodes, first), x.weight * y.weight * z.weight, sum);
  }
  return sum;
}

function forEachRow(
  { counts }: Plan,
  [x, y, z, wide, high, deep]: readonly number[],
  visit: (whole: number, kept: number, size: number) => void,
): void {
  for (let row = 0; row < high * deep; row++) {
    const node = x + counts[0] * (z + (row % deep) + counts[2] * (y + Math.floor(row / deep)));
    visit(4 * node, 4 * wide * row, 4 * wide);
  }
}
