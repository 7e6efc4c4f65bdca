import type { MeshData } from 'spall';
import { BufferAttribute, BufferGeometry, type Material, Mesh, Quaternion, Vector3, type Vector3Tuple } from 'three';
import { cityMaterial, type Finish, TILE } from './surfaces.js';

export type Point = Vector3Tuple;

/** A box's corners are numbered by bits: 1 for +X, 2 for +Y and 4 for +Z. These are -X, +X, -Y, +Y, -Z and +Z. */
const FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];
const UP = new Vector3(0, 1, 0);
const [normal, edge, corner] = [new Vector3(), new Vector3(), new Vector3()];

export function cornersOf(min: Point, max: Point): Point[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [
    (bits & 1 ? max : min)[0],
    (bits & 2 ? max : min)[1],
    (bits & 4 ? max : min)[2],
  ]);
}

/** Gathers faces, with colors and with UVs in the city's texture. */
export class Mesher {
  private readonly values = { position: [], normal: [], uv: [], color: [] } as Record<string, number[]>;
  private readonly indices: number[] = [];

  /** `light` darkens the places that the sky cannot reach. */
  constructor(private readonly light: (point: Point) => number = () => 1) {}

  /** Four corners, counterclockwise. */
  quad(corners: Point[], { band: [start, meter], color }: Finish): this {
    normal.fromArray(corners[2]).sub(corner.fromArray(corners[0]));
    normal.cross(edge.fromArray(corners[3]).sub(corner.fromArray(corners[1]))).normalize();
    const [along, up] = Math.abs(normal.y) > 0.8 ? [0, 2] : [Math.abs(normal.x) > 0.7 ? 2 : 0, 1];
    const heights = corners.map((point) => point[up]);
    // Courses repeat in each meter, so they line up from face to face. A face taller than a tile is stretched.
    const base = Math.floor(Math.min(...heights));
    const squeeze = Math.min(1, TILE / (Math.max(...heights) - base));
    const { values } = this;
    const first = values.position.length / 3;
    for (const point of corners) {
      const light = this.light(point);
      values.position.push(point[0], point[1], point[2]);
      values.normal.push(normal.x, normal.y, normal.z);
      values.uv.push(point[along] / TILE, start + meter * squeeze * (point[up] - base));
      values.color.push(light * color.r, light * color.g, light * color.b);
    }
    this.indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    return this;
  }

  /** A box, or a tapered one. `finishes` is one for all faces, or one for each. */
  solid(corners: Point[], finishes: Finish | Finish[]): this {
    for (const [index, face] of FACES.entries()) {
      const points = face.map((bits) => corners[bits]);
      this.quad(points, Array.isArray(finishes) ? finishes[index] : finishes);
    }
    return this;
  }

  /** `at` is the center of its base. */
  box([width, height, depth]: Point, [x, y, z]: Point, finish: Finish): this {
    return this.solid(cornersOf([x - width / 2, y, z - depth / 2], [x + width / 2, y + height, z + depth / 2]), finish);
  }

  beam(from: Point, to: Point, width: number, finish: Finish): this {
    const start = new Vector3(...from);
    const way = new Vector3(...to).sub(start);
    const corners = cornersOf([-width / 2, 0, -width / 2], [width / 2, way.length(), width / 2]);
    const turn = new Quaternion().setFromUnitVectors(UP, way.normalize());
    const placed = corners.map((point) => corner.fromArray(point).applyQuaternion(turn).add(start).toArray());
    return this.solid(placed, finish);
  }

  /** Any other shape, in a flat color. */
  shape(geometry: BufferGeometry, { band: [start, meter], color }: Finish): this {
    const { position, normal } = geometry.attributes;
    const { values } = this;
    const first = values.position.length / 3;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const point = corner.fromBufferAttribute(position, vertex).toArray();
      const light = this.light(point);
      values.position.push(...point);
      values.normal.push(normal.getX(vertex), normal.getY(vertex), normal.getZ(vertex));
      values.uv.push(0, start + 2 * meter);
      values.color.push(light * color.r, light * color.g, light * color.b);
    }
    const { index } = geometry;
    for (let at = 0; at < (index ?? position).count; at++) this.indices.push(first + (index?.getX(at) ?? at));
    return this;
  }

  toMeshData(): MeshData {
    const { position, ...rest } = this.values;
    const attributes = Object.entries(rest).map(([name, values]) => [
      name,
      { array: new Float32Array(values), itemSize: name === 'uv' ? 2 : 3 },
    ]);
    return {
      positions: new Float32Array(position),
      indices: new Uint32Array(this.indices),
      attributes: Object.fromEntries(attributes),
    };
  }

  toGeometry(): BufferGeometry {
    const geometry = new BufferGeometry().setIndex(this.indices);
    for (const [name, values] of Object.entries(this.values))
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), name === 'uv' ? 2 : 3));
    return geometry;
  }

  toMesh(material: Material = cityMaterial()): Mesh {
    return Object.assign(new Mesh(this.toGeometry(), material), { castShadow: true, receiveShadow: true });
  }
}
