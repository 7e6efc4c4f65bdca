// How well hulls fit their chunks, measured with manifold-3d's hulls and with lines through the triangles.
import loadManifold from 'manifold-3d';
import { seeded } from './random.js';

const library = await loadManifold();
library.setup();
const { Manifold } = library;

const pointAt = (values, index) => [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const solidOf = (points) => Manifold.hull(Array.from({ length: points.length / 3 }, (_, at) => pointAt(points, at)));

function trianglesIn(positions, indices) {
  return Array.from({ length: indices.length / 3 }, (_, at) => pointAt(indices, at).map((i) => pointAt(positions, i)));
}

/** The stretches inside closed triangles, of the line along `axis` through `u` and `v` on the next two axes. */
function stretchesIn(triangles, axis, u, v) {
  const [i, j, hits] = [(axis + 1) % 3, (axis + 2) % 3, []];
  const side = (p, q) => (p[i] - u) * (q[j] - v) - (p[j] - v) * (q[i] - u);
  for (const [a, b, c] of triangles) {
    const x = side(b, c);
    const y = side(c, a);
    if (x * y <= 0) continue;
    const z = side(a, b);
    if (x * z > 0) hits.push([(x * a[axis] + y * b[axis] + z * c[axis]) / (x + y + z), -Math.sign(x)]);
  }
  hits.sort((p, q) => p[0] - q[0]);
  let winding = 0;
  return hits.flatMap(([depth, entering], at) => {
    winding += entering;
    return winding > 0 && hits[at + 1] ? [[depth, hits[at + 1][0]]] : [];
  });
}

/**
 * `held` is the share of the chunk that is in a hull, and `growth` is the hulls' volumes together over the chunk's.
 * A sheet is on average under a two-hundredth of its diagonal thick.
 */
export function fitOf(chunk, lines = 240) {
  const solids = chunk.hulls.map(solidOf);
  const growth = solids.reduce((sum, solid) => sum + solid.volume(), 0) / chunk.volume;
  const hulls = solids
    .map((solid) => solid.getMesh())
    .flatMap(({ vertProperties, triVerts }) => trianglesIn(vertProperties, triVerts));
  for (const solid of solids) solid.delete();

  const own = trianglesIn(chunk.mesh.positions, chunk.mesh.indices);
  const corners = own.flat();
  const [min, max] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => corners.reduce((most, corner) => pick(most, corner[axis]), corners[0][axis])),
  );
  const random = seeded(1);
  let [inside, held] = [0, 0];
  for (let line = 0, hits = 0; hits < lines && line < 30 * lines; line++) {
    const [axis, i, j] = [line % 3, (line + 1) % 3, (line + 2) % 3];
    const [u, v] = [i, j].map((k) => min[k] + random() * (max[k] - min[k]));
    const stretches = stretchesIn(own, axis, u, v);
    if (stretches.length === 0) continue;
    hits++;
    const [covers, area] = [stretchesIn(hulls, axis, u, v), (max[i] - min[i]) * (max[j] - min[j])];
    for (const [from, to] of stretches) {
      inside += area * (to - from);
      for (const [start, end] of covers) held += area * Math.max(0, Math.min(to, end) - Math.max(from, start));
    }
  }
  const area = own.reduce((sum, [a, b, c]) => sum + Math.hypot(...cross(minus(b, a), minus(c, a))) / 2, 0);
  const size = Math.sqrt(dot(minus(max, min), minus(max, min)));
  const thinness = (2 * chunk.volume) / area / size;
  return { held: held / inside, growth, thinness, isSheet: thinness < 0.005 };
}

export const isGoodFit = ({ held, growth }) => held >= 0.95 && growth <= 1.5;

/** The deepest that hulls of two of the chunks go into each other: twice the volume of what they share, over its area. */
export function deepestOverlap(chunks) {
  const all = chunks.flatMap((chunk) => chunk.hulls.map((points) => ({ chunk, solid: solidOf(points) })));
  for (const entry of all) entry.box = entry.solid.boundingBox();
  let deepest = 0;
  for (const [index, a] of all.entries()) {
    for (const b of all.slice(index + 1)) {
      if (a.chunk === b.chunk || [0, 1, 2].some((k) => a.box.min[k] >= b.box.max[k] || b.box.min[k] >= a.box.max[k]))
        continue;
      const shared = a.solid.intersect(b.solid);
      if (shared.surfaceArea() > 0) deepest = Math.max(deepest, (2 * shared.volume()) / shared.surfaceArea());
      shared.delete();
    }
  }
  for (const { solid } of all) solid.delete();
  return deepest;
}
