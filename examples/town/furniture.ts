import { hash } from '../stage/noise.js';
import { AIR, blocks, boards, Model, stripes } from './model.js';
import * as P from './palette.js';

export function tree(leaves: P.Shades, seed: number): Model {
  const model = new Model([36, 52, 36]);
  for (let puff = 0; puff < 7; puff++) {
    const [x, y, z] = [0, 1, 2].map((axis) => [18, 34, 18][axis] + (puff && 16 * hash(puff, axis, seed) - 8));
    const isIn = (i: number, j: number, k: number): boolean =>
      ((i | 1) - x) ** 2 + 1.3 * ((j | 1) - y) ** 2 + ((k | 1) - z) ** 2 < (puff ? 70 : 130);
    model.where([0, 18, 0], [36, 34, 36], isIn, blocks(leaves, 4, 2));
  }
  return model.box([17, 0, 17], [3, 34, 3], blocks(P.TIMBER, 1, 5));
}

export function streetLamp(): Model {
  const model = new Model([5, 36, 5]).box([1, 0, 1], [3, 5, 3], P.IRON).box([2, 5, 2], [1, 31, 1], P.IRON);
  return model
    .box([1, 29, 1], [3, 1, 3], P.IRON)
    .box([1, 30, 1], [3, 4, 3], P.LIGHT)
    .box([0, 34, 0], [5, 1, 5], P.IRON);
}

export function fence(length: number): Model {
  const model = new Model([length, 8, 2]);
  for (const y of [2, 5]) model.box([0, y, 0], [length, 1, 1], P.WHITE);
  for (let x = 0; x < length; x += 2) model.box([x, 0, 1], [1, x % 4 ? 7 : 8, 1], P.WHITE);
  return model;
}

export function crate(): Model {
  const edges = (...voxel: number[]): boolean => voxel.filter((at) => at % 7 === 0).length > 1;
  const model = new Model([8, 8, 8]).box([0, 0, 0], [8, 8, 8], boards(P.PLANKS)).box([1, 1, 1], [6, 6, 6], AIR);
  return model.where([0, 0, 0], [8, 8, 8], edges, () => P.TIMBER[0]);
}

/** Boards on a frame of steel. A bomb takes the one and leaves the other. */
export function billboard(): Model {
  const model = new Model([48, 48, 4]).box([0, 20, 2], [48, 28, 1], P.WHITE);
  const sunset = (x: number, y: number): number => {
    if (y < 29 + 3 * Math.sin(x / 5)) return P.GREEN_BOARDS[0];
    return (Math.hypot(x - 31, y - 35) < 7 ? P.CANVAS : P.BLUE_BOARDS)[0];
  };
  model.box([2, 22, 2], [44, 24, 1], sunset);
  for (const x of [8, 38]) model.box([x, 0, 0], [2, 46, 2], P.STEEL);
  for (const y of [24, 42]) model.box([2, y, 0], [44, 2, 2], P.STEEL);
  return model;
}

export function stall(): Model {
  const model = new Model([24, 22, 16]).ring([1, 0, 9], [22, 7, 6], 1, boards(P.GREEN_BOARDS));
  model.box([1, 7, 9], [22, 1, 6], P.PLANKS).box([3, 8, 10], [18, 1, 4], blocks([...P.AUTUMN, ...P.LEAVES], 3, 1));
  for (const x of [1, 22]) model.box([x, 0, 1], [1, 21, 1], P.TIMBER).box([x, 0, 14], [1, 18, 1], P.TIMBER);
  for (let step = 0; step < 4; step++) model.box([0, 21 - step, 4 * step], [24, 1, 5], stripes(P.OCHRE, P.WHITE));
  return model;
}

/** A street along X, between sidewalks and lawns. */
export function ground(width: number, height: number, depth: number): Model {
  const model = new Model([width, height, depth]).box([0, 0, 0], [width, height - 1, depth], P.SOIL);
  model.box([0, 0, 0], [width, 2, depth], P.BEDROCK);
  const [grass, asphalt] = [blocks(P.GRASS, 8, 1), blocks(P.ASPHALT, 16, 1)];
  const paving = blocks(P.PAVING, 8, 1);
  const middle = depth / 2;
  model.box([0, height - 1, 0], [width, 1, depth], (x, _y, z) =>
    (Math.abs(z + 0.5 - middle) < 56 ? paving : grass)(x, 0, z),
  );
  model
    .box([0, height - 1, middle - 28], [width, 1, 56], AIR)
    .box([0, height - 2, middle - 28], [width, 1, 56], asphalt);
  for (let x = 4; x < width; x += 32) model.box([x, height - 2, middle - 1], [16, 1, 2], P.CREAM);
  return model;
}
