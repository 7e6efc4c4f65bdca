// Rapier makes a cuboid several times as fast as a hull, and a course of bricks is as good as one long cuboid.

/** Along the axes: its least x, y and z, and then its greatest. */
export type Bounds = number[];

/** In meters. */
const WIDEST_JOINT = 1e-4;

/** If the points are exactly the corners of a box along the axes. */
export function boundsOfBox(points: Float32Array): Bounds | undefined {
  if (points.length !== 24) return undefined;
  const box = [points[0], points[1], points[2], points[0], points[1], points[2]];
  for (let at = 3; at < 24; at++) {
    const axis = at % 3;
    if (points[at] < box[axis]) box[axis] = points[at];
    else if (points[at] > box[axis + 3]) box[axis + 3] = points[at];
  }
  let corners = 0;
  for (let at = 0; at < 24; at += 3) {
    let corner = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (points[at + axis] === box[axis + 3]) corner |= 1 << axis;
      else if (points[at + axis] !== box[axis]) return undefined;
    }
    corners |= 1 << corner;
  }
  return corners === 0xff ? box : undefined;
}

/** Fewer boxes of the same shape: those that meet in a whole face are joined. It changes the ones that it is given. */
export function mergeBoxes(given: Bounds[]): Bounds[] {
  let boxes = given;
  for (let turn = 0; turn < 3 && boxes.length > 1; turn++) {
    // Upward last, since courses are level.
    const axis = (2 * turn) % 3;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const across = (a: Bounds, b: Bounds): number =>
      a[u] - b[u] || a[v] - b[v] || a[u + 3] - b[u + 3] || a[v + 3] - b[v + 3];
    let last: Bounds | undefined;
    boxes = boxes
      .sort((a, b) => across(a, b) || a[axis] - b[axis])
      .filter((box) => {
        if (!last || across(last, box) !== 0 || box[axis] > last[axis + 3] + WIDEST_JOINT) last = box;
        else last[axis + 3] = Math.max(last[axis + 3], box[axis + 3]);
        return last === box;
      });
  }
  return boxes;
}
