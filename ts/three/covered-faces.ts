// Which of a leaf's triangles cannot be seen, because neighbors that it is joined to lie against them.
import { faceNormal, vec } from '../base/vector.js';
import { adjacencyOf } from '../kernel/adjacency.js';
import type { KernelAsset } from '../kernel/asset.js';
import { addRange, type Ranges } from './ranges.js';

/** The share of a face that its neighbors must lie against. The rest is rounding. */
const COVER = 0.999;
/** How far a corner may be from a bond's plane: as a share of the leaf's size, and of its distance from the origin. */
const SLACK = 1e-4;
const ROUNDING = 1e-6;

const normal = vec();

/** The bonds of a leaf that lie in one plane. */
interface Plane {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly offset: number;
  /** The area of those that hold, less that of the triangles in it. */
  spare: number;
}

/** Indices of triangles that lie in one plane, or that are buried. */
interface Run {
  readonly start: number;
  readonly end: number;
  readonly plane: Plane | undefined;
}

/** A cut face that is not flat is covered until any neighbor leaves. */
export function coveredTriangles(asset: KernelAsset, leaf: number, isJoined: (other: number) => boolean): Ranges {
  const { starts, others, rows, bonds } = adjacencyOf(asset);
  const { positions, indices, groups } = asset.peekMesh(asset.leaves[leaf]);
  const { min, max } = asset.leaf(leaf);
  const reach = Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z);
  const slack = SLACK * Math.max(max.x - min.x, max.y - min.y, max.z - min.z) + ROUNDING * reach;
  const planes: Plane[] = [];
  let isBuried = true;
  for (let at = starts[leaf]; at < starts[leaf + 1]; at++) {
    const row = rows[at];
    const x = bonds[row + 6];
    const y = bonds[row + 7];
    const z = bonds[row + 8];
    let plane = planes.find(
      (one) => Math.abs(one.x * x + one.y * y + one.z * z) > 0.9999 && isOn(one, bonds, row + 3, slack),
    );
    if (!plane) {
      plane = { x, y, z, offset: x * bonds[row + 3] + y * bonds[row + 4] + z * bonds[row + 5], spare: 0 };
      planes.push(plane);
    }
    if (isJoined(others[at])) plane.spare += bonds[row + 2];
    else {
      plane.spare = -Infinity;
      isBuried = false;
    }
  }

  const found: number[] = [];
  if (!isBuried && planes.every(({ spare }) => spare < 0)) return found;
  const runs: Run[] = [];
  for (const { start, count, materialIndex } of groups) {
    const isCut = materialIndex === asset.interiorMaterial;
    if (isCut && isBuried) runs.push({ start, end: start + count, plane: undefined });
    // Only parts that were put together lie against each other with their own surfaces.
    else if (isCut || asset.isAuthored) findRuns(planes, positions, indices, start, start + count, slack, runs);
  }
  for (const { start, end, plane } of runs) {
    if ((plane?.spare ?? 0) >= 0) addRange(found, start, end);
  }
  return found;
}

function isOn({ x, y, z, offset }: Plane, values: ArrayLike<number>, at: number, slack: number): boolean {
  return Math.abs(x * values[at] + y * values[at + 1] + z * values[at + 2] - offset) <= slack;
}

/** Adds the runs of triangles that lie in a plane, and takes their areas from it. */
function findRuns(
  planes: Plane[],
  points: Float32Array,
  indices: Uint32Array,
  start: number,
  end: number,
  slack: number,
  runs: Run[],
): void {
  for (let at = start; at < end; ) {
    let under: Plane | undefined;
    // A sliver may lie in two, and then the barer counts.
    for (let index = 0; index < planes.length; index++) {
      const plane = planes[index];
      if (liesIn(plane, points, indices, at, slack) && !(under && under.spare <= plane.spare)) under = plane;
    }
    const first = at;
    // The triangles of a face come one after another, and it has vertices of its own.
    let highest = 0;
    do {
      highest = Math.max(highest, indices[at], indices[at + 1], indices[at + 2]);
      if (under && under.spare >= 0) under.spare -= COVER * areaIn(under, points, indices, at);
      at += 3;
    } while (
      under &&
      at < end &&
      Math.min(indices[at], indices[at + 1], indices[at + 2]) <= highest &&
      liesIn(under, points, indices, at, slack)
    );
    if (under) runs.push({ start: first, end: at, plane: under });
  }
}

function liesIn(plane: Plane, points: Float32Array, indices: Uint32Array, at: number, slack: number): boolean {
  return (
    isOn(plane, points, 3 * indices[at], slack) &&
    isOn(plane, points, 3 * indices[at + 1], slack) &&
    isOn(plane, points, 3 * indices[at + 2], slack)
  );
}

function areaIn({ x, y, z }: Plane, points: Float32Array, indices: Uint32Array, at: number): number {
  faceNormal(points, indices, at, normal);
  return Math.abs(x * normal.x + y * normal.y + z * normal.z) / 2;
}
