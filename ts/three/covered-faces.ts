// Which of a leaf's triangles cannot be seen, because neighbors that it is joined to lie against them.
import { adjacencyOf } from '../kernel/adjacency.js';
import type { KernelAsset } from '../kernel/asset.js';
import { addRange, type Ranges } from './ranges.js';

/** The share of a face that its neighbors must lie against. The rest is rounding. */
const COVER = 0.999;
/** How far a corner may be from a bond's plane: as a share of the leaf's size, and of its distance from the origin. */
const SLACK = 1e-4;
const ROUNDING = 1e-6;

// A plane holds the bonds of a leaf that lie in it. Its row is its normal, its offset, and the area of those bonds that
// hold, less that of the triangles in it. As objects, each of these numbers would be a fetch of its own.
const OFFSET = 3;
const SPARE = 4;
const ROW = 5;
let planes = new Float64Array(32 * ROW);
let planesEnd = 0;

/** A cut face that is not flat is covered until any neighbor leaves. */
export function coveredTriangles(asset: KernelAsset, leaf: number, isJoined: (other: number) => boolean): Ranges {
  const { starts, others, rows, bonds } = adjacencyOf(asset);
  const { min, max } = asset.leaf(leaf);
  const reach = Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z);
  const slack = SLACK * Math.max(max.x - min.x, max.y - min.y, max.z - min.z) + ROUNDING * reach;
  let isBuried = true;
  const most = ROW * (starts[leaf + 1] - starts[leaf]);
  if (planes.length < most) planes = new Float64Array(2 * most);
  planesEnd = 0;
  for (let at = starts[leaf]; at < starts[leaf + 1]; at++) {
    const plane = planeOf(bonds, rows[at], slack);
    const holds = isJoined(others[at]);
    planes[plane + SPARE] += holds ? bonds[rows[at] + 2] : -Infinity;
    isBuried &&= holds;
  }

  const found: number[] = [];
  let mayCover = isBuried;
  for (let plane = 0; plane < planesEnd; plane += ROW) mayCover ||= planes[plane + SPARE] >= 0;
  if (!mayCover) return found;
  const { positions, indices, groups } = asset.peekMesh(asset.leaves[leaf]);
  /** Three numbers each: the first index, the end, and the plane, which is -1 for what is buried. */
  const runs: number[] = [];
  for (const { start, count, materialIndex } of groups) {
    const isCut = materialIndex === asset.interiorMaterial;
    if (isCut && isBuried) runs.push(start, start + count, -1);
    // Only parts that were put together lie against each other with their own surfaces.
    else if (isCut || asset.isAuthored) findRuns(positions, indices, start, start + count, slack, runs);
  }
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at + 2] < 0 || planes[runs[at + 2] + SPARE] >= 0) addRange(found, runs[at], runs[at + 1]);
  }
  return found;
}

/** The plane of a bond, which is added if it is new. */
function planeOf(bonds: Float64Array, row: number, slack: number): number {
  const x = bonds[row + 6];
  const y = bonds[row + 7];
  const z = bonds[row + 8];
  for (let plane = 0; plane < planesEnd; plane += ROW) {
    const isParallel = Math.abs(planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z) > 0.9999;
    if (isParallel && isOn(plane, bonds[row + 3], bonds[row + 4], bonds[row + 5], slack)) return plane;
  }
  const plane = planesEnd;
  planesEnd += ROW;
  planes[plane] = x;
  planes[plane + 1] = y;
  planes[plane + 2] = z;
  planes[plane + OFFSET] = x * bonds[row + 3] + y * bonds[row + 4] + z * bonds[row + 5];
  planes[plane + SPARE] = 0;
  return plane;
}

function isOn(plane: number, x: number, y: number, z: number, slack: number): boolean {
  return Math.abs(planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z - planes[plane + OFFSET]) <= slack;
}

/** Adds the runs of triangles that lie in a plane, and takes their areas from it. */
function findRuns(
  points: Float32Array,
  indices: Uint32Array,
  start: number,
  end: number,
  slack: number,
  runs: number[],
): void {
  for (let at = start; at < end; ) {
    const plane = planeUnder(points, indices, at, slack);
    const next = plane < 0 ? at + 3 : takeFace(plane, points, indices, at, end, slack);
    if (plane >= 0) runs.push(at, next, plane);
    at = next;
  }
}

/**
 * Follows a face from its first triangle, takes its area from its plane, and returns its end. Its triangles come one
 * after another, and it has vertices of its own. A heavy mesh has thousands, so the loop calls nothing.
 */
function takeFace(
  plane: number,
  points: Float32Array,
  indices: Uint32Array,
  first: number,
  end: number,
  slack: number,
): number {
  const x = planes[plane];
  const y = planes[plane + 1];
  const z = planes[plane + 2];
  const offset = planes[plane + OFFSET];
  let twiceArea = 0;
  let highest = 0;
  let at = first;
  for (; at < end; at += 3) {
    const a = Math.imul(3, indices[at]);
    const b = Math.imul(3, indices[at + 1]);
    const c = Math.imul(3, indices[at + 2]);
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const uz = points[b + 2] - points[a + 2];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const vz = points[c + 2] - points[a + 2];
    const height = x * points[a] + y * points[a + 1] + z * points[a + 2] - offset;
    const isOff =
      Math.abs(height) > slack ||
      Math.abs(height + x * ux + y * uy + z * uz) > slack ||
      Math.abs(height + x * vx + y * vy + z * vz) > slack;
    if (at > first && (isOff || Math.min(a, b, c) > highest)) break;
    highest = Math.max(highest, a, b, c);
    twiceArea += Math.abs(x * (uy * vz - uz * vy) + y * (uz * vx - ux * vz) + z * (ux * vy - uy * vx));
  }
  planes[plane + SPARE] -= (COVER * twiceArea) / 2;
  return at;
}

/** Of a triangle, or -1. A sliver may lie in two, and then the barer counts. */
function planeUnder(points: Float32Array, indices: Uint32Array, at: number, slack: number): number {
  const x = points[3 * indices[at]];
  const y = points[3 * indices[at] + 1];
  const z = points[3 * indices[at] + 2];
  let under = -1;
  for (let plane = 0; plane < planesEnd; plane += ROW) {
    if (!isOn(plane, x, y, z, slack) || !liesIn(plane, points, indices, at, slack)) continue;
    if (under < 0 || planes[plane + SPARE] < planes[under + SPARE]) under = plane;
  }
  return under;
}

function liesIn(plane: number, points: Float32Array, indices: Uint32Array, at: number, slack: number): boolean {
  for (let corner = at; corner < at + 3; corner++) {
    const point = 3 * indices[corner];
    if (!isOn(plane, points[point], points[point + 1], points[point + 2], slack)) return false;
  }
  return true;
}
