// Splits triangles until no edge is longer than a limit, by longest-edge bisection (Rivara, 1984).
// Whether and where an edge is split depends on its two ends alone, so triangles that share an edge agree on it,
// even across a UV seam or in different meshes, and no crack opens.
import {
  BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  IntType,
  type Matrix4,
  Vector3,
} from 'three';
import { readAttribute } from '../read-mesh.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

interface Refinement {
  indices: number[];
  /** The two ends of the edge that each new vertex halves. */
  parents: number[];
  /** Where each old triangle's indices start now, and where the last one's end. */
  starts: number[];
}

const startsOf = new WeakMap<BufferGeometry, number[]>();

/** Where in the index of what `subdivide` returned a triangle of its source starts, and where it ends. */
export function spanOf(fine: BufferGeometry, triangle: number): [number, number] {
  const starts = startsOf.get(fine);
  return starts ? [starts[triangle], starts[triangle + 1]] : [3 * triangle, 3 * triangle + 3];
}

/** Lengths are measured after `matrix`. Returns `geometry` itself if it is fine enough. */
export function subdivide(geometry: BufferGeometry, matrix: Matrix4, maxEdge: number): BufferGeometry {
  const { indices, parents, starts } = refine(geometry, matrix, maxEdge);
  if (parents.length === 0) return geometry;

  const { count } = geometry.attributes.position;
  const extended = (attribute: Attribute): Attribute =>
    'meshPerAttribute' in attribute ? attribute.clone() : extend(attribute, count, parents);
  const fine = new BufferGeometry().setIndex(indices);
  for (const [name, attribute] of Object.entries(geometry.attributes)) fine.setAttribute(name, extended(attribute));
  if (fine.attributes.skinIndex && fine.attributes.skinWeight) mergeBones(fine, count, parents);
  const morphs = Object.entries(geometry.morphAttributes).map(([name, targets]) => [name, targets.map(extended)]);
  fine.morphAttributes = Object.fromEntries(morphs);
  fine.morphTargetsRelative = geometry.morphTargetsRelative;

  const moved = (at: number): number => starts[Math.min(Math.floor(at / 3), starts.length - 1)];
  const span = ({ start, count }: { start: number; count: number }): [number, number] => [
    moved(start),
    moved(start + count) - moved(start),
  ];
  for (const group of geometry.groups) fine.addGroup(...span(group), group.materialIndex);
  fine.setDrawRange(...span(geometry.drawRange));
  startsOf.set(fine, starts);
  return fine;
}

function refine({ index, attributes: { position } }: BufferGeometry, matrix: Matrix4, maxEdge: number): Refinement {
  const refinement: Refinement = { indices: [], parents: [], starts: [0] };
  const points: number[] = [];
  const point = new Vector3();
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex).applyMatrix4(matrix);
    points.push(point.x, point.y, point.z);
  }
  const squared = (a: number, b: number): number =>
    (points[3 * a] - points[3 * b]) ** 2 +
    (points[3 * a + 1] - points[3 * b + 1]) ** 2 +
    (points[3 * a + 2] - points[3 * b + 2]) ** 2;

  const middles = new Map<number, number>();
  function middleOf(a: number, b: number): number {
    const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    let middle = middles.get(key);
    if (middle === undefined) {
      middle = points.length / 3;
      middles.set(key, middle);
      for (let k = 0; k < 3; k++) points.push((points[3 * a + k] + points[3 * b + k]) / 2);
      refinement.parents.push(a, b);
    }
    return middle;
  }

  function split(a: number, b: number, c: number): void {
    const ab = squared(a, b);
    const bc = squared(b, c);
    const ca = squared(c, a);
    const longest = Math.max(ab, bc, ca);
    if (!(longest > maxEdge * maxEdge && Number.isFinite(longest))) refinement.indices.push(a, b, c);
    else if (longest === ab) halve(a, b, c);
    else if (longest === bc) halve(b, c, a);
    else halve(c, a, b);
  }

  function halve(a: number, b: number, opposite: number): void {
    const middle = middleOf(a, b);
    split(a, middle, opposite);
    split(middle, b, opposite);
  }

  const corner = (at: number): number => (index ? index.getX(at) : at);
  for (let at = 0; at + 2 < (index ?? position).count; at += 3) {
    split(corner(at), corner(at + 1), corner(at + 2));
    refinement.starts.push(refinement.indices.length);
  }
  return refinement;
}

/** The attribute with a value for each new vertex. Integers name things, and cannot be averaged. */
function extend(attribute: Attribute, count: number, parents: readonly number[]): BufferAttribute {
  const { itemSize } = attribute;
  const isInteger = (attribute as BufferAttribute).gpuType === IntType;
  const Values = isInteger ? (attribute.array.constructor as Int32ArrayConstructor) : Float32Array;
  const values = new Values(itemSize * (count + parents.length / 2));
  values.set(readAttribute(attribute, itemSize, Math.min(count, attribute.count)).array);
  for (let added = 0; added < parents.length / 2; added++) {
    const a = itemSize * parents[2 * added];
    const b = isInteger ? a : itemSize * parents[2 * added + 1];
    for (let k = 0; k < itemSize; k++) values[itemSize * (count + added) + k] = (values[a + k] + values[b + k]) / 2;
  }
  return Object.assign(new BufferAttribute(values, itemSize), isInteger ? { gpuType: IntType } : {});
}

/** A new vertex follows the four bones that weigh most at its edge's ends. */
function mergeBones({ attributes }: BufferGeometry, count: number, parents: readonly number[]): void {
  const [bones, weights] = [attributes.skinIndex.array, attributes.skinWeight.array];
  for (let added = 0; added < parents.length / 2; added++) {
    const weightOf = new Map<number, number>();
    for (const end of parents.slice(2 * added, 2 * added + 2)) {
      for (let at = 4 * end; at < 4 * end + 4; at++)
        weightOf.set(bones[at], (weightOf.get(bones[at]) ?? 0) + weights[at]);
    }
    const heaviest = [...weightOf].sort((a, b) => b[1] - a[1]).slice(0, 4);
    const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0) || 1;
    for (let k = 0; k < 4; k++) {
      const [bone, weight] = heaviest[k] ?? [0, 0];
      bones[4 * (count + added) + k] = bone;
      weights[4 * (count + added) + k] = weight / total;
    }
  }
}
