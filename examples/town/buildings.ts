// Each faces +Z, and stands on the bottom row of its grid.
import { AIR, blocks, boards, Model, type Pattern, stripes, type Triple } from './model.js';
import * as P from './palette.js';

const STORY = 22;
/** Room around the walls, for eaves, sills and awnings. */
const YARD = 10;

export interface HousePlan {
  width: number;
  depth: number;
  stories: number;
  wall: Pattern;
  /** Without one it is flat. */
  roof?: P.Shades;
  sign?: string;
}

const LETTERS: Record<string, string> = {
  S: '111100111001111',
  P: '111101111100100',
  A: '111101111101101',
  L: '100100100100111',
};

export function house({ width, depth, stories, wall, roof, sign }: HousePlan): Model {
  const height = stories * STORY + 2;
  const model = new Model([width + 2 * YARD, height + depth / 2 + 12, depth + 2 * YARD]);
  const front = YARD + depth;
  model.ring([YARD, 0, YARD], [width, height, depth], 2, wall);
  model.ring([YARD - 1, 0, YARD - 1], [width + 2, 3, depth + 2], 3, blocks(P.STONE, 4, 2));
  for (let story = 0; story <= stories; story++) {
    const y = story * STORY;
    model.box([YARD + 2, y, YARD + 2], [width - 4, 1, depth - 4], (x) => P.PLANKS[(x >> 1) % 3]);
    if (story > 0) model.ring([YARD - 1, y, YARD - 1], [width + 2, 1, depth + 2], 2, P.CREAM);
    if (story > 0) model.box([YARD + width / 2 - 2, y - 2, YARD + depth / 2 - 2], [4, 2, 4], P.LIGHT);
    if (story === stories) break;
    for (const x of bays(width)) {
      addWindow(model, [x, y + 8, YARD], 2, -1);
      if (story > 0 || x !== bays(width)[1]) addWindow(model, [x, y + 8, front - 1], 2, 1);
    }
    for (const z of bays(depth)) {
      addWindow(model, [YARD, y + 8, z], 0, -1);
      addWindow(model, [YARD + width - 1, y + 8, z], 0, 1);
    }
  }
  const door = bays(width)[1];
  model.box([door - 1, 1, front - 2], [10, 18, 3], P.WHITE).box([door, 1, front - 2], [8, 17, 3], AIR);
  if (roof) addRoof(model, [width, height, depth], wall, roof);
  else
    model
      .ring([YARD, height, YARD], [width, 3, depth], 2, wall)
      .ring([YARD - 1, height + 3, YARD - 1], [width + 2, 1, depth + 2], 3, P.CREAM);
  if (sign) addShopFront(model, [width, height, depth], sign);
  return model;
}

/** Where the windows of a wall start. */
function bays(length: number): number[] {
  const count = Math.floor(length / 16);
  return Array.from({ length: count }, (_, bay) => YARD + Math.round(((bay + 0.5) * length) / count) - 4);
}

/** `corner` is in the wall's outer layer, whose normal is `out` along `axis`. */
function addWindow(model: Model, corner: Triple, axis: 0 | 2, out: number): void {
  const slab = (along: number, up: number, outward: number, wide: number, tall: number, fill: P.Shades): void => {
    const [x, z] = axis === 2 ? [along, out * outward] : [out * outward, along];
    model.box([corner[0] + x, corner[1] + up, corner[2] + z], axis === 2 ? [wide, tall, 1] : [1, tall, wide], fill);
  };
  slab(-1, -1, 0, 10, 12, P.WHITE);
  slab(0, 0, 0, 8, 10, AIR);
  slab(0, 0, -1, 8, 10, P.GLASS);
  slab(0, 6, -1, 8, 1, P.WHITE);
  slab(-1, -1, 1, 10, 1, P.WHITE);
}

function addRoof(model: Model, [width, height, depth]: Triple, wall: Pattern, roof: P.Shades): void {
  const tiles = blocks(roof, 4, 1);
  let y = height - 2;
  for (let inset = -3; inset < depth / 2; inset += 2, y++) {
    const [near, far] = [YARD + inset, YARD + depth - inset];
    for (const x of inset > 0 ? [YARD, YARD + width - 2] : []) model.box([x, y, near], [2, 1, far - near], wall);
    for (const z of [near, far - 3]) model.box([YARD - 2, y, z], [width + 4, 1, 3], tiles);
    if (inset % 4 === 1)
      model
        .box([YARD - 2, ++y, near + 1], [width + 4, 1, 2], tiles)
        .box([YARD - 2, y, far - 3], [width + 4, 1, 2], tiles);
    for (const x of inset > 0 ? [YARD, YARD + width - 2] : [])
      model.box([x, y, near + 3], [2, 1, far - near - 6], wall);
  }
  const chimney: Triple = [YARD + 8, height - 1, YARD + depth / 2 - 9];
  model.ring(chimney, [6, y + 6 - height, 6], 1, blocks(P.RED_BRICK, 2, 1));
  model.ring([chimney[0] - 1, y + 4, chimney[2] - 1], [8, 1, 8], 2, P.CREAM);
}

function addShopFront(model: Model, [width, height, depth]: Triple, sign: string): void {
  const front = YARD + depth;
  for (let step = 0; step < 3; step++)
    model.box([YARD + 1, 21 - step, front + 3 * step], [width - 2, 1, 4], stripes(P.CANVAS, P.WHITE));
  const left = YARD + width / 2 - 4 * sign.length;
  model.box([left - 2, height + 4, front - 2], [8 * sign.length + 2, 14, 1], P.IRON);
  for (const [at, letter] of [...sign].entries()) {
    for (const [dot, isOn] of [...LETTERS[letter]].entries()) {
      const [x, y] = [left + 8 * at + 2 * (dot % 3), height + 14 - 2 * Math.floor(dot / 3)];
      if (isOn === '1') model.box([x, y, front - 1], [2, 2, 1], P.NEON);
    }
  }
}

/** It stands on four corner piers. */
export function clockTower(): Model {
  const model = new Model([36, 144, 36]);
  const through = (y: number, wide: number, tall: number, fill: P.Shades): void => {
    for (const z of [4, 29])
      model.box([18 - wide / 2, y, z], [wide, tall, 3], fill).box([z, y, 18 - wide / 2], [3, tall, wide], fill);
  };
  model.ring([4, 0, 4], [28, 112, 28], 3, blocks(P.STONE, 4, 2));
  for (const y of [28, 62, 88, 111]) model.box([3, y, 3], [30, 2, 30], P.CREAM);
  for (const [row, wide] of [18, 16, 12, 6].entries()) {
    through(0, wide, 18 + 2 * row, AIR);
    through(92, wide - 4, 11 + 2 * row, AIR);
  }
  through(38, 4, 14, P.GLASS);
  for (let y = 0; y < 8; y++) model.disk(103 - y, 2 + y / 2, 0, () => P.CHROME[0]);
  model.box([17, 104, 17], [2, 7, 2], P.TIMBER);
  const dial: Pattern = (x, y, z) => {
    const [across, up] = [(x === 3 || x === 32 ? z : x) - 17.5, y - 75.5];
    const radius = Math.hypot(across, up);
    const isHand = (across === 0.5 && up > 0 && up < 7) || (up === 0.5 && across > 0 && across < 5);
    return radius > 9.5 ? 0 : (radius > 8.3 || isHand ? P.IRON : P.LIGHT)[0];
  };
  model.ring([3, 65, 3], [30, 22, 30], 1, dial);
  for (let inset = 1; inset < 18; inset++) {
    const y = 113 + Math.floor(1.6 * (inset - 1));
    model.ring([inset, y, inset], [36 - 2 * inset, 2, 36 - 2 * inset], Math.min(3, 18 - inset), boards(P.GREEN_BOARDS));
  }
  return model;
}

export function waterTower(): Model {
  const model = new Model([40, 104, 40]);
  const legs = [
    [6, 6],
    [32, 6],
    [32, 32],
    [6, 32],
  ];
  for (const [leg, [x, z]] of legs.entries()) {
    const [nextX, nextZ] = legs[(leg + 1) % 4];
    model.box([x, 0, z], [2, 64, 2], P.TIMBER);
    for (const y of [22, 42]) {
      model.line([x, y, z], [nextX, y, nextZ], P.TIMBER).line([x, y, z], [nextX, y + 20, nextZ], P.PLANKS);
    }
  }
  model.box([2, 63, 2], [36, 2, 36], (x) => P.PLANKS[(x >> 1) % 3]);
  for (let y = 65; y < 91; y++) {
    const isHoop = y % 9 === 5;
    model.disk(y, isHoop ? 16.8 : 16, 14, isHoop ? () => P.IRON[0] : blocks(P.PLANKS, 2, 200));
  }
  for (let y = 0; y < 12; y++) model.disk(91 + y, 18 - 1.5 * y, 14 - 1.5 * y, blocks(P.TILES, 3, 1));
  return model;
}
