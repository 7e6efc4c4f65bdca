// What is drawn on a damaged pane: a web of cracks around each hit, or the teeth left in its frame.
import { BufferAttribute, BufferGeometry, Color } from 'three';
import { addScaled, normalize, type Vec3, vec } from '../../base/vector.js';
import type { Crack } from '../../glass/damage.js';
import type { Pane } from '../../glass/pane.js';
import { between, clip, edgesOf, gap, middleOf, type Point, reachOf, side } from '../../glass/polygon.js';
import { webOf } from '../../glass/web.js';

/** From a point in the pane's space to where it is drawn. */
export type Warp = (point: Vec3) => Vec3;

const CRACK_WIDTH = 0.0026;
/** The longest stretch of a crack without a kink, and of a face without a vertex on a curve. */
const STRETCH = 0.07;
const FINE_SPOKES = 26;

/** A vertex is its position, its normal and its color. */
const VERTEX = 10;

class Sketch {
  private vertices = new Float32Array(2048 * VERTEX);
  private end = 0;
  private readonly tint: Color;

  constructor(
    readonly pane: Pane,
    private readonly warp: Warp | undefined,
  ) {
    this.tint = new Color(pane.plan.color);
  }

  /** `white` runs from the glass's own color at 0. `lean` turns its normal, so that it catches the light alone. */
  face(corners: readonly Point[], opacity: number, white: number, lean: Vec3): void {
    const { warp, tint } = this;
    const { sheet } = this.pane.plan;
    const inside = clip(corners, sheet.outline);
    if (inside.length < 3 || !(sheet.isPlain || sheet.covers(middleOf(inside)))) return;
    const normal = normalize(addScaled(sheet.normal, lean, 1, lean), lean);
    const points = inside.map((corner) => (warp ? warp(sheet.lift(corner)) : sheet.lift(corner)));
    if (side(inside[0], inside[1], inside[2]) < 0) points.reverse();
    const count = 3 * (points.length - 2);
    const vertices = this.roomFor(count);
    for (let index = 0, at = this.end; index < count; index++, at += VERTEX) {
      const point = points[index % 3 && Math.floor(index / 3) + (index % 3)];
      vertices[at] = point.x;
      vertices[at + 1] = point.y;
      vertices[at + 2] = point.z;
      vertices[at + 3] = normal.x;
      vertices[at + 4] = normal.y;
      vertices[at + 5] = normal.z;
      vertices[at + 6] = tint.r + (1 - tint.r) * white;
      vertices[at + 7] = tint.g + (1 - tint.g) * white;
      vertices[at + 8] = tint.b + (1 - tint.b) * white;
      vertices[at + 9] = opacity;
    }
    this.end += count * VERTEX;
  }

  private roomFor(count: number): Float32Array {
    const old = this.vertices;
    const needed = this.end + count * VERTEX;
    if (needed <= old.length) return old;
    this.vertices = new Float32Array(2 * needed);
    this.vertices.set(old);
    return this.vertices;
  }

  /** A crack with kinks, whose width runs from `first` to `last` times the usual. */
  line(from: Point, to: Point, first: number, last: number, random: () => number): void {
    const length = gap(from, to);
    if (length < 1e-4) return;
    const sideU = (from[1] - to[1]) / length;
    const sideV = (to[0] - from[0]) / length;
    const shift = (point: Point, by: number): Point => [point[0] + sideU * by, point[1] + sideV * by];
    const stretches = Math.min(12, Math.ceil(length / STRETCH));
    let start = from;
    let width = (first * CRACK_WIDTH) / 2;
    for (let stretch = 1; stretch <= stretches; stretch++) {
      const share = stretch / stretches;
      const end = shift(between(from, to, share), share < 1 ? (0.16 * (random() - 0.5) * length) / stretches : 0);
      const next = ((first + (last - first) * share) * CRACK_WIDTH * (0.6 + 0.8 * random())) / 2;
      const opacity = 0.6 + 0.4 * random();
      const corners = [shift(start, -width), shift(end, -next), shift(end, next), shift(start, width)];
      this.face(corners, opacity, 1, vec(random() - 0.5, random() - 0.2, random() - 0.5));
      start = end;
      width = next;
    }
  }

  /**
   * The game's own glass may write depth, and would hide cracks inside it. So they are drawn on each of its faces, where
   * they can be seen only from that side.
   */
  toGeometry(): BufferGeometry {
    const { vertices, end } = this;
    const { normal, thickness = 0 } = this.pane.plan.sheet;
    const lift = thickness / 2 + 0.001;
    const along = [normal.x, normal.y, normal.z];
    const attribute = (offset: number, size: number, front: number, back: number): BufferAttribute => {
      const values = new Float32Array((2 * size * end) / VERTEX);
      for (let part = 0; part < size; part++) {
        const out = along[part] ?? 0;
        for (let at = offset + part, to = 0; at < end; at += VERTEX, to += size) {
          values[to + part] = vertices[at] + front * out;
          // In reverse order, so that the copy faces the other way.
          values[values.length - size - to + part] = vertices[at] - back * out;
        }
      }
      return new BufferAttribute(values, size);
    };
    return new BufferGeometry()
      .setAttribute('position', attribute(0, 3, lift, lift))
      .setAttribute('normal', attribute(3, 3, 0, 2))
      .setAttribute('color', attribute(6, 4, 0, 0));
  }
}

/** In the pane's space. */
export function cracksOf(pane: Pane, warp?: Warp): BufferGeometry {
  const sketch = new Sketch(pane, warp);
  const { state, cracks } = pane.committed;
  if (state === 'broken') drawTeeth(sketch, cracks[cracks.length - 1]);
  else for (const crack of cracks) drawWeb(sketch, crack);
  return sketch.toGeometry();
}

/** Long cracks run where the pane will part. Fine ones crowd around the hit, and crushed glass is white at its center. */
function drawWeb(sketch: Sketch, { point, energy }: Crack): void {
  const { sheet, spokes: spokeCount, rings, breakEnergy } = sketch.pane.plan;
  const { center, spokes, random } = webOf(sheet, point, spokeCount, rings);
  const severity = Math.min(1, Math.sqrt(energy / breakEnergy));
  const radius = Math.min(0.08 + 0.62 * severity, sheet.radius);
  const toward = (target: Point, length: number): Point => between(center, target, length / gap(center, target));

  const rays: { target: Point; length: number }[] = [];
  for (const [index, spoke] of spokes.entries()) {
    const [target, next] = [spoke[rings - 1], spokes[(index + 1) % spokeCount][rings - 1]];
    const room = reachOf(sheet.outline, center, target) * gap(center, target);
    rays.push({ target, length: Math.min(room, radius * (1.3 + 2.6 * random())) });
    const extras = Math.round(FINE_SPOKES / spokeCount - 1 + random() - 0.5);
    for (let extra = 1; extra <= extras; extra++) {
      rays.push({
        target: between(target, next, (extra + 0.5 * (random() - 0.5)) / (extras + 1)),
        length: radius * (0.5 + 0.7 * random()),
      });
    }
  }
  for (const { target, length } of rays) {
    sketch.line(center, toward(target, length), 1.5, 0.45, random);
    const fork = toward(target, length * (0.35 + 0.4 * random()));
    const [u, v] = toward(target, length * (0.8 + 0.3 * random()));
    const swerve = 0.3 * (random() - 0.5);
    if (length > radius)
      sketch.line(fork, [u - (v - center[1]) * swerve, v + (u - center[0]) * swerve], 0.8, 0.3, random);
  }

  let inner = rays.map(() => center);
  for (let ring = 0.014; ring < radius; ring = 1.3 * ring + 0.008) {
    const outer = rays.map(({ target }) => toward(target, ring * (0.86 + 0.28 * random())));
    const share = ring / radius;
    for (const [index, { length }] of rays.entries()) {
      const next = (index + 1) % rays.length;
      if (Math.min(length, rays[next].length) < ring || random() < 0.55 * share) continue;
      sketch.line(outer[index], outer[next], 1.1 - 0.4 * share, 1.1 - 0.4 * share, random);
      const frost = 0.9 * Math.exp(-share * 7) + 0.26 * random() ** 2 * (1 - 0.6 * share);
      const lean = vec(random() - 0.5, random() - 0.5, random() - 0.5);
      sketch.face([inner[index], outer[index], outer[next], inner[next]], frost, 1 - share, lean);
    }
    inner = outer;
  }
}

function drawTeeth(sketch: Sketch, { point }: Crack): void {
  const { sheet, type, spokes, rings } = sketch.pane.plan;
  const { center, random } = webOf(sheet, point, spokes, rings);
  const size = Math.min(type === 'laminated' ? 0.2 : 0.035, 0.22 * Math.sqrt(sheet.area));
  for (const [from, to] of edgesOf(sheet.outline)) {
    const length = gap(from, to);
    for (let share = 0; share < 1; ) {
      const next = Math.min(1, share + Math.max(0.02, (size * (0.4 + random())) / length));
      const [left, right] = [between(from, to, share), between(from, to, next)];
      const root = between(left, right, random());
      const height = Math.min(size * (0.15 + 1.5 * random() ** 2.5), 2 * gap(left, right));
      const tip = between(root, center, Math.min(0.45, height / gap(root, center)));
      const opacity = 0.2 + 0.2 * random();
      sketch.face([left, right, tip], opacity, 0.1, vec(0.3 * random(), 0.3 * random(), 0));
      for (const corner of [left, right]) sketch.line(corner, tip, 1.2, 1.2, random);
      share = next;
    }
  }
}
