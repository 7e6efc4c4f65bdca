// Lays out the blocks of stories and roofs. The front faces +Z, and the origin is under the middle.
import { Blueprint, type Opening } from './blueprint.js';
import { cornersOf, type Point } from './mesher.js';
import { type Finish, finish } from './surfaces.js';

/** Along the front, and along the sides. */
export type Bays = [number, number];

export interface Style {
  bays: Bays;
  wall: Finish;
  /** Of lintels, and of the slabs' rims. */
  trim: Finish;
  /** Under the windows. Default: the wall's. */
  panel?: Finish;
  pierWidth: number;
  windows: Opening['kind'];
  /** Gives the front shops, under awnings of these colors. */
  awnings?: Finish[];
  /** Leaves only the piers. */
  isOpen?: boolean;
}

const [BAY, STORY, GROUND_STORY, SLAB, WALL] = [2.6, 3.1, 4, 0.3, 0.4];
const [ROOM, FLOOR, TAR] = [finish('plain', 0x9a9186), finish('concrete', 0x857d73), finish('rough', 0x77746f)];
const [SLATE, DUCT, CEDAR] = [finish('tiles', 0x66707e), finish('concrete', 0xb4b9bd), finish('tiles', 0x9a7048)];

/** Streets are darker than what stands over them. */
const streetLight = ([, y]: Point): number => 0.6 + 0.1 * y;

/** One of the four walls. In its own space X runs along it, and Z is 0 at its outer face and negative indoors. */
class Side {
  readonly bays: number;
  readonly length: number;
  private readonly reach: number;

  constructor(
    private readonly plan: Blueprint,
    bays: Bays,
    readonly quarter: number,
  ) {
    this.bays = bays[quarter % 2];
    this.length = BAY * this.bays;
    this.reach = (BAY * bays[1 - (quarter % 2)]) / 2;
  }

  place([along, y, out]: Point): Point {
    const [x, z] = [along - this.length / 2, out + this.reach];
    const [cos, sin] = [[1, 0, -1, 0][this.quarter], [0, 1, 0, -1][this.quarter]];
    return [cos * x + sin * z, y, cos * z - sin * x];
  }

  add(name: string, corners: Point[], outside: Finish, inside = ROOM): string {
    const placed = corners.map((point) => this.place(point));
    return this.plan.add(name, placed, [outside, outside, outside, outside, inside, outside]);
  }

  /** Keeps a distance along the wall within it. The corners belong to the front and the back. */
  within(along: number): number {
    const margin = this.quarter % 2 ? WALL : 0;
    return Math.min(Math.max(along, margin), this.length - margin);
  }
}

const sidesOf = (plan: Blueprint, bays: Bays): Side[] => [0, 1, 2, 3].map((quarter) => new Side(plan, bays, quarter));

export function drawStory(style: Style): Blueprint {
  const plan = new Blueprint(STORY);
  drawSlab(plan, style, 0.1, FLOOR);
  drawFrame(plan, style, SLAB);
  return plan;
}

export function drawGroundFloor(style: Style): Blueprint {
  const plan = new Blueprint(GROUND_STORY, streetLight);
  drawFrame(plan, style, 0);
  return plan;
}

function drawFrame(plan: Blueprint, style: Style, bottom: number): void {
  for (const side of sidesOf(plan, style.bays)) drawWall(plan, style, side, bottom);
  for (const x of style.bays[0] % 2 ? [-BAY, BAY] : [0])
    plan.add('column', cornersOf([x - 0.25, bottom, -0.25], [x + 0.25, plan.height, 0.25]), ROOM);
}

function drawWall(plan: Blueprint, style: Style, side: Side, bottom: number): void {
  const { wall, trim, panel = wall, isOpen } = style;
  const awnings = side.quarter === 0 ? style.awnings : undefined;
  const [top, half] = [plan.height, awnings ? 0.25 : style.pierWidth / 2];
  // A pier at a corner is at least as wide as the wall that it meets is thick.
  const edge = (bay: number, way: number): number =>
    side.within(BAY * bay + way * (bay % side.bays === 0 ? Math.max(half, WALL) : half));
  const piers = Array.from({ length: side.bays + 1 }, (_, bay) => {
    const [from, to] = [edge(bay, -1), edge(bay, 1)];
    if (to - from < 0.01) return [];
    return [side.add('pier', cornersOf([from, bottom, -WALL], [to, top, 0]), wall, isOpen ? wall : ROOM)];
  });
  for (let bay = 0; bay < side.bays && !isOpen; bay++) {
    const [from, to, kind] = [edge(bay, 1), edge(bay + 1, -1), awnings ? 'shop' : style.windows];
    const sill = awnings ? bottom : top - 1.95 - (bottom === 0 ? 0.7 : 0);
    const head = kind === 'ribbon' ? top : top - (awnings ? 1.1 : 0.35);
    const frame = [...piers[bay], ...piers[bay + 1]];
    if (sill > bottom) frame.push(side.add('spandrel', cornersOf([from, bottom, -WALL], [to, sill, -0.07]), panel));
    if (head < top) {
      const lintel = cornersOf([from, head, -WALL], [to, top, 0.04]);
      // A shop's lintel slopes out as its awning.
      if (awnings) for (const bits of [4, 5, 6, 7]) lintel[bits] = [lintel[bits][0], head + (bits & 2 ? 0.2 : 0), 1.1];
      frame.push(side.add('lintel', lintel, awnings?.[bay] ?? trim));
    }
    const center = side.place([(from + to) / 2, (sill + head) / 2, -0.2]);
    plan.openings.push({ center, size: [to - from, head - sill], turn: (side.quarter * Math.PI) / 2, kind, frame });
  }
}

/** The corners of each bay's block. The outer ones reach out by `spread` at the bottom and at the top. */
function* baysOf(bays: Bays, heights: number[], spread: number[]): Generator<[corners: Point[], isRim: boolean]> {
  const edge = (bay: number, count: number, up: number): number =>
    BAY * (bay - count / 2) + (bay === 0 ? -spread[up] : bay === count ? spread[up] : 0);
  for (let i = 0; i < bays[0]; i++) {
    for (let j = 0; j < bays[1]; j++) {
      const corners = cornersOf([i, 0, j], [i + 1, 1, j + 1]);
      const isRim = i % (bays[0] - 1) === 0 || j % (bays[1] - 1) === 0;
      yield [corners.map(([x, up, z]) => [edge(x, bays[0], up), heights[up], edge(z, bays[1], up)]), isRim];
    }
  }
}

/** Its rim shows outside, as a band or a cornice. */
function drawSlab(plan: Blueprint, { bays, trim }: Style, overhang: number, top: Finish): void {
  for (const [corners] of baysOf(bays, [0, SLAB], [0.1, overhang]))
    plan.add('slab', corners, [trim, trim, ROOM, top, trim, trim]);
}

export function drawFlatRoof(style: Style): Blueprint {
  const [plan, { bays, wall, windows }, y] = [new Blueprint(4.4), style, SLAB];
  const isOld = windows === 'sash';
  drawSlab(plan, style, isOld ? 0.4 : 0.1, TAR);
  for (const side of sidesOf(plan, bays)) {
    for (let bay = 0; bay < side.bays; bay++) {
      const height = isOld && side.quarter === 0 && 2 * bay + 1 === side.bays ? 1.6 : 0.8;
      const corners = cornersOf([side.within(BAY * bay), y, -WALL], [side.within(BAY * (bay + 1)), y + height, 0]);
      side.add('parapet', corners, wall, wall);
    }
  }
  const [x, z] = [(BAY * bays[0]) / 4, (BAY * bays[1]) / 8];
  plan.add('stairs', cornersOf([-x - 1, y, -z - 1.2], [-x + 1, y + 2.3, -z + 1.2]), [
    wall,
    wall,
    wall,
    TAR,
    wall,
    wall,
  ]);
  for (const shift of [0, 1.6])
    plan.add('duct', cornersOf([shift - 0.6, y, z + 0.6], [shift + 0.6, y + 0.9, z + 1.8]), DUCT);
  if (!isOld) return plan;
  plan.add('stand', cornersOf([x - 0.7, y, -z - 0.7], [x + 0.7, y + 1.2, -z + 0.7]), TAR);
  drawRing(plan, [x, -z], [y + 1.2, y + 3.4], [1.3, 1.2], 1.15, CEDAR, 8);
  drawRing(plan, [x, -z], [y + 3.4, y + 4.1], [1.4, 0.2], 1.3, SLATE, 8);
  return plan;
}

/** A steep roof on all four sides, with a flat top and chimneys. */
export function drawMansard(style: Style): Blueprint {
  const [plan, { bays, wall }, top] = [new Blueprint(4.4), style, 2.8];
  drawSlab(plan, style, 0.4, TAR);
  for (const [corners, isRim] of baysOf(bays, [SLAB, top], [0, -1.3])) {
    if (!isRim) for (const point of corners) point[1] = Math.max(point[1], top - SLAB);
    plan.add('roof', corners, [SLATE, SLATE, ROOM, TAR, SLATE, SLATE]);
  }
  for (const x of [-1, 1].map((side) => side * ((BAY * bays[0]) / 2 - 2)))
    plan.add('stack', cornersOf([x - 0.4, top, -1], [x + 0.4, plan.height, 1]), [wall, wall, wall, TAR, wall, wall]);
  return plan;
}

/** It has a height and a radius for its bottom and for its top. */
function drawRing(
  plan: Blueprint,
  [x, z]: number[],
  heights: number[],
  radii: number[],
  thickness: number,
  outside: Finish,
  blocks: number,
): void {
  for (let block = 0; block < blocks; block++) {
    const corners = cornersOf([block, 0, 0], [block + 1, 1, 1]).map(([around, up, out]): Point => {
      const [angle, radius] = [(2 * Math.PI * around) / blocks, radii[up] * (out ? 1 : 1 - thickness / radii[0])];
      return [x + radius * Math.sin(angle), heights[up], z + radius * Math.cos(angle)];
    });
    plan.add('ring', corners, outside);
  }
}

/** A length of a chimney, with a finish for each of its courses. */
export function drawFlue(from: number, to: number, courses: Finish[]): Blueprint {
  const height = 2;
  const plan = new Blueprint(height * courses.length);
  const radiusAt = (course: number): number => from + ((to - from) * course) / courses.length;
  for (const [course, outside] of courses.entries()) {
    const ends = [course, course + 1];
    drawRing(
      plan,
      [0, 0],
      ends.map((end) => height * end),
      ends.map(radiusAt),
      0.45,
      outside,
      10,
    );
  }
  return plan;
}
