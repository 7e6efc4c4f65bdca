// Where things stand. The city is a grid of blocks, with the demolition site in the middle and a park south of it.
import type { DesignName } from './designs.js';

/** From one street's middle to the next, along X and along Z. */
export const PITCH = { x: 56, z: 40 };
export const [ROAD, SIDEWALK] = [8, 4];
/** Half of what a block has inside its sidewalks. */
export const PLOT = { x: (PITCH.x - ROAD) / 2 - SIDEWALK, z: (PITCH.z - ROAD) / 2 - SIDEWALK };

export interface Place {
  x: number;
  z: number;
}

export interface Lot extends Place {
  id: string;
  design: DesignName;
  turn: number;
}

export const SITE = {
  mill: { x: -7, z: 1 },
  tower: { x: 10.5, z: -1 },
  chimney: { x: -19, z: -8 },
  crane: { x: 1.5, z: -9.5 },
};

/** Those that the show fells. */
export const OFFICES: Place[] = [
  { x: -42.1, z: -33.4 },
  { x: 13.9, z: -46.6 },
  { x: -13.9, z: -46.6 },
];

type Row = (DesignName | undefined)[];

/** Each block's south row and north row, from west to east. */
const BLOCKS: [i: number, j: number, south: Row, north: Row][] = [
  [0, -1, ['terrace', 'tenement', 'warehouse'], ['office', 'terrace', 'office']],
  [-1, 0, ['tenement', 'terrace', 'terrace'], ['office', 'warehouse', 'tenement']],
  [1, 0, ['tenement', 'terrace', 'warehouse'], ['terrace', 'tenement']],
  [-1, -1, ['terrace', 'tenement', 'office'], []],
  [1, -1, ['warehouse', 'office', 'terrace'], []],
];

/** Whether a block belongs to the part that can break, or to the open ground south of it. */
export const isCentral = (i: number, j: number): boolean => Math.abs(i) <= 1 && Math.abs(j) <= 1;

function lotsOf(i: number, j: number, ...rows: Row[]): Omit<Lot, 'id'>[] {
  return rows.flatMap((row, isNorth) =>
    row.flatMap((design, at) => {
      const [x, z] = [PITCH.x * i + 13.9 * (at - 1), PITCH.z * j + (isNorth ? -6.6 : 6.6)];
      return design ? [{ design, x, z, turn: isNorth * Math.PI }] : [];
    }),
  );
}

/** With a `scale` above 1, further blocks are built around the center, up to that many times the buildings. */
export function planLots(scale: number): Lot[] {
  const site = (['mill', 'tower', 'chimney'] as const).map((design) => ({
    id: design,
    design,
    ...SITE[design],
    turn: 0,
  }));
  const lots = BLOCKS.flatMap((block) => lotsOf(...block));
  const wanted = Math.round(scale * (site.length + lots.length)) - site.length;
  for (let ring = 2; lots.length < wanted; ring++) {
    for (let i = -ring; i <= ring; i++) {
      for (let j = -ring; j <= ring; j++) {
        if (Math.max(Math.abs(i), Math.abs(j)) < ring) continue;
        lots.push(...lotsOf(i, j, ['terrace', 'tenement', 'warehouse'], ['tenement', 'office', 'terrace']));
      }
    }
  }
  return [...site, ...lots.slice(0, wanted).map((lot, index) => ({ ...lot, id: `${lot.design}-${index}` }))];
}
