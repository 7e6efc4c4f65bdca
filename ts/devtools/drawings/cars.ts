// Only types come from ts/vehicle, so that a game with no cars does not get their module with its devtools.
import { Color } from 'three';
import { toWorld } from '../../base/pose.js';
import { add, addScaled, cross, dot, length, normalize, subtract, type Vec3, vec, vecAt } from '../../base/vector.js';
import type { Hull } from '../../kernel/asset.js';
import { forEachEdge } from '../../physics/outlines.js';
import type { Collider } from '../../physics/rapier.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Deformable } from '../../vehicle/deformable.js';
import type { Tire } from '../../vehicle/tires/tire.js';
import type { Pen } from './lines.js';

const [CALM, MOVED, UNDENTED] = [0x2f8fff, 0xff4020, 0xc8d2dc].map((hex) => new Color(hex));
const [HIT, MISS, ASLEEP, CONTACT] = [0x3dffa0, 0xff3b30, 0xa58cff, 0xffd23c].map((hex) => new Color(hex));
/** A node that has moved this far, in meters, is all red. */
const FULL_MOVE = 0.2;
/** In radii. */
const MISS_LENGTH = 1.5;
/** The cosine between two triangles' normals, past which they are one face. */
const FLAT = 0.9995;

function carsOf({ entities }: Runtime): Deformable[] {
  return entities.all().filter(({ kind }) => kind === 'deformable') as Deformable[];
}

/** The outer faces of each lattice. */
export function drawLattices(runtime: Runtime, pen: Pen): void {
  for (const { lattice, plan, body } of carsOf(runtime)) {
    const nodes = lattice.copyNodes();
    const { min, max } = plan.box;
    const [nx, ny, nz] = plan.counts;
    const drawn: { place: Vec3; color: Color }[] = [];
    for (let node = 0; node < nx * ny * nz; node++) {
      const [x, z, y] = [node % nx, Math.floor(node / nx) % nz, Math.floor(node / (nx * nz))];
      const shares = vec(x / (nx - 1), y / (ny - 1), z / (nz - 1));
      if (Object.values(shares).every((share) => share > 0 && share < 1)) continue;
      const along = (axis: keyof Vec3): number => min[axis] + shares[axis] * (max[axis] - min[axis]);
      const move = vecAt(nodes, 4 * node);
      const place = toWorld(body.pose, add(vec(along('x'), along('y'), along('z')), move));
      const color = CALM.clone().lerp(MOVED, Math.min(1, length(move) / FULL_MOVE));
      drawn[node] = { place, color };
      for (const neighbor of [x > 0 && drawn[node - 1], z > 0 && drawn[node - nx], y > 0 && drawn[node - nx * nz]]) {
        if (neighbor) pen.line(neighbor.place, place, neighbor.color, color);
      }
    }
  }
}

/** Each block has a color of its own. A body that has none yet shows its own colliders. */
export function drawBlocks(runtime: Runtime, pen: Pen): void {
  const color = new Color();
  const undented = new Set<unknown>();
  for (const car of carsOf(runtime)) {
    const { pose } = car.body;
    if (car.blocks.list.length === 0) undented.add(car);
    for (const [index, { hull }] of car.blocks.list.entries()) {
      color.setHSL((0.618 * index) % 1, 1, 0.55);
      for (const [from, to] of edgesOf(hull)) pen.line(toWorld(pose, from), toWorld(pose, to), color);
    }
  }
  if (undented.size === 0) return;
  const { world, owners } = runtime.physics;
  const isWanted = (collider: Collider): boolean => undented.has(owners.get(collider));
  forEachEdge(world, isWanted, (ends, at) => pen.line(vecAt(ends, at), vecAt(ends, at + 3), UNDENTED));
}

const knownEdges = new WeakMap<Hull, [Vec3, Vec3][]>();

/** With no diagonals across flat faces. */
function edgesOf(hull: Hull): [Vec3, Vec3][] {
  const known = knownEdges.get(hull);
  if (known) return known;
  const { points, indices } = hull;
  const edges: [Vec3, Vec3][] = [];
  const normals = new Map<string, Vec3>();
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [...indices.subarray(first, first + 3)];
    const [a, b, c] = corners.map((corner) => vecAt(points, 3 * corner));
    const normal = normalize(cross(subtract(b, a), subtract(c, a)));
    for (const [side, from] of corners.entries()) {
      const to = corners[(side + 1) % 3];
      const other = normals.get(`${to} ${from}`);
      normals.set(`${from} ${to}`, normal);
      if (other && dot(other, normal) < FLAT) edges.push([vecAt(points, 3 * from), vecAt(points, 3 * to)]);
    }
  }
  knownEdges.set(hull, edges);
  return edges;
}

/** The last rays of each tire that has a place in the budget. */
export function drawTireRays(runtime: Runtime, pen: Pen): void {
  for (const car of carsOf(runtime)) {
    for (const { tire } of car.wheels?.list ?? []) if (tire?.level !== undefined) drawFan(tire, pen);
  }
}

function drawFan({ fan, frame, mount, isAsleep }: Tire, pen: Pen): void {
  for (let ray = 0; ray < fan.rayCount; ray++) {
    const [angle, reach] = fan.rays.subarray(2 * ray);
    const meters = (reach || MISS_LENGTH) * mount.radius;
    const end = addScaled(
      addScaled(frame.hub, frame.down, meters * Math.cos(angle)),
      frame.ahead,
      meters * Math.sin(angle),
    );
    pen.line(frame.hub, end, reach === 0 ? MISS : isAsleep ? ASLEEP : HIT);
    if (reach > 0) pen.mark(end, 0.12 * mount.radius, CONTACT);
  }
}
