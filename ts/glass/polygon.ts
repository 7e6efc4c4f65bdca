// Convex polygons in a pane's plane, counterclockwise.
export type Point = readonly [u: number, v: number];

/** Twice the area of the triangle, positive if `point` is left of the line from `a` to `b`. */
export function side(a: Point, b: Point, point: Point): number {
  return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function gap(a: Point, b: Point): number {
  const [u, v] = [a[0] - b[0], a[1] - b[1]];
  return Math.sqrt(u * u + v * v);
}

export function edgesOf(polygon: readonly Point[]): [Point, Point][] {
  return polygon.map((corner, index) => [corner, polygon[(index + 1) % polygon.length]]);
}

export function areaOf(polygon: readonly Point[]): number {
  let area = 0;
  for (let at = 2; at < polygon.length; at++) area += side(polygon[0], polygon[at - 1], polygon[at]) / 2;
  return area;
}

/** The mean of its corners. */
export function middleOf(polygon: readonly Point[]): Point {
  const mean = (axis: number): number => polygon.reduce((sum, corner) => sum + corner[axis], 0) / polygon.length;
  return [mean(0), mean(1)];
}

/** By Andrew's monotone chain. */
export function hullOf(points: readonly Point[]): Point[] {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (list: readonly Point[]): Point[] => {
    const chain: Point[] = [];
    for (const point of list) {
      while (chain.length > 1 && side(chain[chain.length - 2], chain[chain.length - 1], point) <= 1e-9) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

/** The part of `polygon` inside `outline`. */
export function clip(polygon: readonly Point[], outline: readonly Point[]): readonly Point[] {
  let kept = polygon;
  for (let edge = 0; edge < outline.length; edge++) {
    const from = outline[edge];
    const to = outline[(edge + 1) % outline.length];
    let inside = 0;
    while (inside < kept.length && side(from, to, kept[inside]) >= 0) inside++;
    if (inside === kept.length) continue;
    const next: Point[] = [];
    for (let corner = 0; corner < kept.length; corner++) {
      const a = kept[corner];
      const b = kept[(corner + 1) % kept.length];
      const first = side(from, to, a);
      const second = side(from, to, b);
      if (first >= 0) next.push(a);
      if (first >= 0 !== second >= 0) next.push(between(a, b, first / (first - second)));
    }
    kept = next;
  }
  return kept;
}

/** How far the line from `inside` to `toward` runs before it leaves the outline, as a multiple of their distance. */
export function reachOf(outline: readonly Point[], inside: Point, toward: Point): number {
  let least = Infinity;
  for (const [from, to] of edgesOf(outline)) {
    const [first, second] = [side(from, to, inside), side(from, to, toward)];
    if (second < first) least = Math.min(least, first / (first - second));
  }
  return Math.max(0, least);
}

/** The point of the polygon that is nearest to `point`. */
export function nearestIn(polygon: readonly Point[], point: Point): Point {
  let [best, least] = [point, Infinity];
  for (const [a, b] of edgesOf(polygon)) {
    if (side(a, b, point) >= 0) continue;
    const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / (gap(a, b) * gap(a, b));
    const onEdge = between(a, b, Math.min(1, Math.max(0, along)));
    if (gap(onEdge, point) < least) [best, least] = [onEdge, gap(onEdge, point)];
  }
  return best;
}
