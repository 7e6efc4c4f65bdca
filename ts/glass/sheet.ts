import { SpallError } from '../base/error.js';
import { addScaled, cross, dot, length, normalize, subtract, times, type Vec3, vec, vecAt } from '../base/vector.js';
import { areaOf, gap, hullOf, middleOf, nearestIn, type Point, side } from './polygon.js';

export const MAX_TRIANGLES = 50_000;
/** A triangle that faces the pane's way by less than this cosine is part of its edge. */
const LEAST_FACING = 0.1;
const STRIPS = 12;

/** A building's windows come in a few sizes, and share their sheets. */
const rectangles = new Map<string, Sheet>();
const RECTANGLES_KEPT = 64;

interface Facet {
  corners: Point[];
  heights: number[];
}

/** The middle surface of a pane, as heights over the plane that fits it best. */
export class Sheet {
  /** The plane's axes, in the pane's space. It passes through the origin. */
  readonly normal: Vec3;
  readonly across: Vec3;
  readonly up: Vec3;
  readonly facets: Facet[] = [];
  /** Convex, so it bridges any notch. */
  readonly outline: readonly Point[];
  readonly area: number;
  /** Of a mesh that has a back face. */
  readonly thickness: number | undefined;
  /** Whether it is flat and fills its outline. */
  readonly isPlain: boolean;
  /** Of a sphere that holds it, in the pane's space. */
  readonly center: Vec3;
  readonly radius: number;

  constructor(positions: ArrayLike<number>, indices: ArrayLike<number> | undefined) {
    const triangles = Array.from({ length: (indices?.length ?? positions.length / 3) / 3 }, (_, triangle) => {
      const corners = [0, 1, 2].map((at) => vecAt(positions, 3 * (indices?.[3 * triangle + at] ?? 3 * triangle + at)));
      return { corners, area: times(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])), 0.5) };
    });
    const normal = facingOf(triangles.map(({ area }) => area));
    this.normal = normal;
    this.across = normalize(cross(Math.abs(normal.y) < 0.9 ? vec(0, 1, 0) : vec(0, 0, -1), normal));
    this.up = cross(normal, this.across);

    const faces = [1, -1].map((sign) => {
      const members = triangles.filter(({ area }) => sign * dot(area, normal) > LEAST_FACING * length(area));
      let [area, moment] = [0, 0];
      for (const triangle of members) {
        const seen = sign * dot(triangle.area, normal);
        area += seen;
        for (const corner of triangle.corners) moment += (seen * dot(corner, normal)) / 3;
      }
      return { members, area, height: moment / area };
    });
    const [front, back] = faces;
    const total = triangles.reduce((sum, { area }) => sum + length(area), 0);
    const hasBack = back.area > 0.5 * front.area;
    const depth = hasBack ? front.height - back.height : 0;
    if (!(front.area + back.area > 0.5 * total) || Math.abs(depth) > 0.5 * Math.sqrt(front.area)) {
      const advice = 'It must have an area, and bend through less than half a turn. Use fracture() for a solid.';
      throw new SpallError('glass/not-a-pane', `The mesh is not a pane. ${advice}`);
    }
    this.thickness = depth > 1e-4 ? depth : undefined;
    for (const { corners } of front.members) {
      const heights = corners.map((corner) => dot(corner, normal) - depth / 2);
      this.facets.push({ corners: corners.map((corner) => this.project(corner)), heights });
    }
    this.outline = hullOf(this.facets.flatMap(({ corners }) => corners));
    if (this.outline.length < 3) throw new SpallError('glass/not-a-pane', 'The mesh is too small to be a pane.');
    this.area = front.area;

    const level = front.height - depth / 2;
    let bulge = 0;
    for (const { heights } of this.facets)
      for (const height of heights) bulge = Math.max(bulge, Math.abs(height - level));
    const middle = middleOf(this.outline);
    this.isPlain = bulge < 1e-4 && this.area > 0.999 * areaOf(this.outline);
    this.center = this.place(middle, level);
    this.radius = bulge + this.outline.reduce((most, corner) => Math.max(most, gap(corner, middle)), 0);
  }

  /** It faces +Z, and its middle stands out by `bulge`, in a curve from left to right. */
  static rectangle(width: number, height: number, bulge: number): Sheet {
    const key = `${width} ${height} ${bulge}`;
    if (rectangles.size === RECTANGLES_KEPT) rectangles.clear();
    if (!rectangles.has(key)) rectangles.set(key, Sheet.ofStrips(width, height, bulge));
    return rectangles.get(key) as Sheet;
  }

  private static ofStrips(width: number, height: number, bulge: number): Sheet {
    const strips = bulge === 0 ? 1 : STRIPS;
    const [positions, indices]: number[][] = [[], []];
    for (let edge = 0; edge <= strips; edge++) {
      const across = (2 * edge) / strips - 1;
      for (const y of [-height, height]) positions.push((across * width) / 2, y / 2, bulge * (1 - across * across));
      if (edge < strips) indices.push(...[0, 2, 3, 0, 3, 1].map((corner) => 2 * edge + corner));
    }
    return new Sheet(positions, indices);
  }

  project(point: Vec3): Point {
    return [dot(point, this.across), dot(point, this.up)];
  }

  place(point: Point, height: number): Vec3 {
    const placed = times(this.across, point[0]);
    return addScaled(addScaled(placed, this.up, point[1], placed), this.normal, height, placed);
  }

  /** From the plane to the pane's space. */
  lift(point: Point): Vec3 {
    return this.place(point, this.under(point).height);
  }

  /** Whether there is glass at a point within the outline. */
  covers(point: Point): boolean {
    return this.under(point).isInside;
  }

  /** Where on the plane the glass is nearest to a point in the pane's space, or about so if it is curved. */
  nearest(point: Vec3): Point {
    return nearestIn(this.outline, this.project(point));
  }

  private under(point: Point): { height: number; isInside: boolean } {
    if (this.isPlain) return { height: this.facets[0].heights[0], isInside: true };
    let [height, best] = [0, -Infinity];
    for (const { corners, heights } of this.facets) {
      const whole = side(corners[0], corners[1], corners[2]);
      const first = side(corners[1], corners[2], point) / whole;
      const second = side(corners[2], corners[0], point) / whole;
      const third = 1 - first - second;
      const inside = Math.min(first, second, third);
      if (!(inside > best)) continue;
      best = inside;
      // Past a facet's edge, the height at that edge holds.
      const weights = [first, second, third].map((weight) => Math.max(0, weight));
      const sum = weights[0] + weights[1] + weights[2];
      height = (weights[0] * heights[0] + weights[1] * heights[1] + weights[2] * heights[2]) / sum;
      if (inside >= 0) break;
    }
    return { height, isInside: best > -1e-4 };
  }
}

/** The direction from which the most of the triangles' area is seen, front and back alike. */
function facingOf(areas: readonly Vec3[]): Vec3 {
  const sum = areas.reduce((total, area) => addScaled(total, area, 1, total), vec());
  const total = areas.reduce((all, area) => all + length(area), 0);
  if (length(sum) > 0.4 * total) return normalize(sum);
  // A closed mesh sums to nothing, so its back is turned over first.
  let facing = areas.reduce((most, area) => (length(area) > length(most) ? area : most), vec());
  for (let round = 0; round < 16; round++) {
    const next = vec();
    for (const area of areas) addScaled(next, area, dot(area, facing) / (length(area) || 1), next);
    facing = normalize(next);
  }
  return dot(facing, sum) < -0.01 * total ? times(facing, -1) : facing;
}
