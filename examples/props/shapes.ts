// Props, each with its origin under its middle.
import * as THREE from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { hash } from '../stage/noise.js';
import { granite, ice, marble, pine, slate } from './materials.js';

/** Radii from the foot to the rim, as shares of the height. */
export const PROFILES = {
  baluster: [0.15, 0.17, 0.23, 0.29, 0.32, 0.29, 0.17, 0.115, 0.12, 0.18],
  amphora: [0.17, 0.13, 0.22, 0.3, 0.35, 0.36, 0.3, 0.17, 0.16, 0.23],
  bottle: [0.16, 0.27, 0.31, 0.29, 0.21, 0.11, 0.07, 0.06, 0.065, 0.1],
  jar: [0.26, 0.4, 0.48, 0.5, 0.46, 0.35, 0.24, 0.27],
};

export function vase(profile: number[], height: number, glaze: THREE.Material): THREE.Mesh {
  const [wall, rows] = [0.011, 28];
  const knots = profile.map((radius, at) => new THREE.Vector2(radius, at / (profile.length - 1)));
  const outer = new THREE.SplineCurve(knots).getPoints(rows).map((point) => point.multiplyScalar(height));
  const inner = outer.map(({ x, y }) => new THREE.Vector2(x - wall, Math.max(y, wall))).reverse();
  const outline = [new THREE.Vector2(0, 0), ...outer, ...inner, new THREE.Vector2(0, wall)];
  const geometry = new THREE.LatheGeometry(outline, 40);
  const { uv, position } = geometry.attributes;
  for (let vertex = 0; vertex < uv.count; vertex++) {
    uv.setY(vertex, vertex % outline.length > outer.length ? 1 : position.getY(vertex) / height);
  }
  return new THREE.Mesh(geometry, glaze);
}

/** Gives each face UVs in meters, from the axis that it faces most. */
export function withBoxUvs(source: THREE.BufferGeometry, shift = 0): THREE.BufferGeometry {
  const geometry = source.index ? source.toNonIndexed() : source;
  const { position } = geometry.attributes;
  const [triangle, normal, uvs] = [new THREE.Triangle(), new THREE.Vector3(), [] as number[]];
  for (let at = 0; at < position.count; at += 3) {
    triangle.setFromAttributeAndIndices(position, at, at + 1, at + 2).getNormal(normal);
    const sizes = normal.toArray().map(Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes));
    for (const { x, y, z } of [triangle.a, triangle.b, triangle.c]) {
      uvs.push(shift + (axis === 0 ? z : x), shift + (axis === 1 ? z : y));
    }
  }
  return geometry.setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2));
}

export function block(width: number, height: number, depth: number, material: THREE.Material): THREE.Mesh {
  return new THREE.Mesh(withBoxUvs(new THREE.BoxGeometry(width, height, depth).translate(0, height / 2, 0)), material);
}

export function plinth(width: number, height: number): THREE.Group {
  const [lip, slab] = [0.03, 0.035];
  const top = block(width, slab, width, slate()).translateY(height - slab);
  return new THREE.Group().add(block(width - 2 * lip, height - slab, width - 2 * lip, slate()), top);
}

/** Six sides of planks, framed and braced. */
export function crateBoards(side: number): THREE.BufferGeometry[] {
  const [planks, thickness, batten] = [4, 0.035 * side, 0.13 * side];
  const boards: THREE.BufferGeometry[] = [];
  const board = (width: number, length: number, depth: number): THREE.BufferGeometry => {
    boards.push(withBoxUvs(new THREE.BoxGeometry(width, length, depth), hash(boards.length, 0)));
    return boards[boards.length - 1];
  };
  const [inset, span] = [side / 2 - 1.4 * thickness, side - batten];
  for (let face = 0; face < 6; face++) {
    const first = boards.length;
    for (let plank = 0; plank < planks; plank++) {
      board(span / planks - 0.006, span, thickness).translate(span * ((plank + 0.5) / planks - 0.5), 0, inset);
    }
    if (face < 4) {
      board(0.85 * batten, 1.25 * span, thickness)
        .rotateZ(Math.PI / 4)
        .translate(0, 0, inset + 0.7 * thickness);
      board(batten, side, batten).translate(span / 2, 0, span / 2);
      for (const y of [-span / 2, span / 2]) {
        board(0.96 * batten, span, 0.96 * batten)
          .rotateZ(Math.PI / 2)
          .translate(0, y, span / 2);
      }
    }
    for (const geometry of boards.slice(first)) {
      if (face < 4) geometry.rotateY((face * Math.PI) / 2);
      else geometry.rotateX((face - 4.5) * Math.PI);
    }
  }
  return boards.map((geometry) => geometry.translate(0, side / 2, 0));
}

export const crate = (side: number): THREE.Mesh => new THREE.Mesh(mergeGeometries(crateBoards(side)), pine());

/** A ball with facets knocked off it, and a flat underside. */
function faceted(size: THREE.Vector3Tuple, facets: number, seed: number): THREE.BufferGeometry {
  const geometry = mergeVertices(new THREE.IcosahedronGeometry(1, 7).deleteAttribute('normal').deleteAttribute('uv'));
  const normals = Array.from({ length: facets }, (_, facet) =>
    new THREE.Vector3().setFromSphericalCoords(1, Math.acos(2 * hash(facet, 1, seed) - 1), 7 * hash(facet, 2, seed)),
  );
  normals.push(new THREE.Vector3(0, -1.3, 0));
  const [point, { position }] = [new THREE.Vector3(), geometry.attributes];
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex);
    point.divideScalar(Math.max(0.8, ...normals.map((normal) => normal.dot(point))));
    position.setXYZ(vertex, point.x, point.y + 1 / 1.3, point.z);
  }
  geometry.scale(...size).computeVertexNormals();
  return withBoxUvs(geometry);
}

export const boulder = (radius: number): THREE.Mesh =>
  new THREE.Mesh(faceted([radius, 0.8 * radius, 0.9 * radius], 22, 3), granite());

export function iceBlock(side: number): THREE.Mesh {
  const [half, bevel] = [side / 2 - 0.02, { bevelSize: 0.02, bevelThickness: 0.02, bevelSegments: 2 }];
  const corners = [0, 1, 2, 3].map((k) => new THREE.Vector2(k % 3 ? half : -half, k < 2 ? -half : half));
  const geometry = new THREE.ExtrudeGeometry(new THREE.Shape(corners), { depth: 2 * half, ...bevel });
  geometry.clearGroups();
  return new THREE.Mesh(geometry.translate(0, side / 2, -half), ice());
}

/** A fluted shaft on a molded base, under a molded top. */
export function column(radius: number, height: number): THREE.Mesh {
  const molding = [1.4, 0, 1.4, 0.3, 1.22, 0.32, 1.3, 0.45, 1.22, 0.58, 1.06, 0.62, 1.06, 0.75, 1, 0.8];
  const base = Array.from({ length: 8 }, (_, at) =>
    new THREE.Vector2().fromArray(molding, 2 * at).multiplyScalar(radius),
  );
  const top = base.map(({ x, y }) => new THREE.Vector2(0.88 * x, height - y)).reverse();
  const outline = [new THREE.Vector2(0, 0), ...base, ...top, new THREE.Vector2(0, height)];
  const geometry = new THREE.LatheGeometry(outline, 64);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [row, around] = [vertex % outline.length, Math.floor(vertex / outline.length)];
    const depth = row === base.length || row === base.length + 1 ? [1, 0.93, 0.9, 0.93][around % 4] : 1;
    position.setXYZ(vertex, depth * position.getX(vertex), position.getY(vertex), depth * position.getZ(vertex));
  }
  const flat = withBoxUvs(geometry);
  flat.computeVertexNormals();
  return new THREE.Mesh(flat, marble());
}
