// The kit that buildings are stacked from. Each piece is cut on first use, and kept for every copy and every reset.
import type { SpawnOptions } from 'spall';
import { once } from '../props/materials.js';
import { drawFlatRoof, drawFlue, drawGroundFloor, drawMansard, drawStory, type Style } from './architecture.js';
import type { Blueprint, Story } from './blueprint.js';
import { finish } from './surfaces.js';

export interface Design {
  ground: () => Story;
  story?: () => Story;
  roof: () => Story;
  substance: SpawnOptions['substance'];
  /** Whether it carries real loads. The others stand for as long as anything holds them. */
  stress?: boolean;
  /** For each story. Past it, the lightest pieces crumble, so that a collapse keeps its large ones. */
  maxBodies?: number;
  /** Copies take these in turn: how many stories lie between the ground floor and the roof, and a tint. */
  variants: [stories: number, tint: number][];
}

// These walls stand for hollow ones, so they are light. They are tough, so that a hit frees a room and not a street.
const BRICK = { base: 'brick', density: 1100, toughness: 7000 } as const;
const CONCRETE = { base: 'concrete', density: 1200, toughness: 9000 } as const;

const [CREAM, WHITE] = [finish('plain', 0xf0e6d2), finish('plain', 0xffffff)];
const [RED_BRICK, BUFF_BRICK, PALE_BRICK] = [0xae6448, 0xcfa478, 0xe6dccb].map((color) => finish('brick', color));
const [STONE, GRANITE, POURED] = [finish('ashlar', 0xdcd0b8), finish('ashlar', 0x96938e), finish('concrete', 0xe0dcd2)];
const [GREEN, RED, BLUE, GOLD] = [0x2f7a55, 0xc43c30, 0x2c4a86, 0xe0a428].map((color) => finish('plain', color));

const OLD = { bays: [5, 4], pierWidth: 1.25, windows: 'sash', trim: CREAM, wall: STONE } satisfies Style;
const NEW = { bays: [5, 4], pierWidth: 0.5, windows: 'ribbon', trim: POURED, wall: POURED } satisfies Style;
const MILL = { ...OLD, wall: RED_BRICK, pierWidth: 1 } satisfies Style;
const TOWER = { ...NEW, bays: [4, 3], panel: finish('plain', 0x2f9aa4) } satisfies Style;

const cut = (draw: () => Blueprint, pieces = 6): (() => Story) => once(() => draw().build(pieces));

const shops = cut(() => drawGroundFloor({ ...OLD, awnings: [RED, RED, WHITE, GREEN, GREEN] }));
const arcade = cut(() => drawGroundFloor({ ...OLD, wall: GRANITE, awnings: [BLUE, BLUE, BLUE, GOLD, GOLD] }));
const mansard = cut(() => drawMansard({ ...OLD, wall: RED_BRICK }));
const [redStory, redRoof] = [cut(() => drawStory(MILL)), cut(() => drawFlatRoof(MILL), 4)];
const officeRoof = cut(() => drawFlatRoof(NEW), 4);

export const DESIGNS = {
  mill: {
    ground: cut(() => drawGroundFloor({ ...MILL, wall: finish('brick', 0x8a4a38) })),
    story: cut(() => drawStory(MILL), 4),
    roof: redRoof,
    substance: { ...BRICK, compression: 4e6, tension: 1.5e6, shear: 1.5e6 },
    stress: true,
    variants: [[4, 0xffffff]],
  },
  tower: {
    ground: cut(() => drawGroundFloor({ ...TOWER, pierWidth: 0.7, isOpen: true })),
    story: cut(() => drawStory(TOWER), 3),
    roof: cut(() => drawFlatRoof(TOWER), 3),
    substance: { ...CONCRETE, compression: 6e6, tension: 2e6, shear: 2e6 },
    stress: true,
    maxBodies: 24,
    variants: [[7, 0xffffff]],
  },
  chimney: {
    ground: cut(() => drawFlue(2, 1.5, new Array(8).fill(RED_BRICK)), 3),
    roof: cut(
      () =>
        drawFlue(
          1.5,
          1.05,
          [0, 0, 0, 1, 0, 1, 0, 2].map((at) => [RED_BRICK, PALE_BRICK, finish('brick', 0x4a3c38)][at]),
        ),
      3,
    ),
    substance: { ...BRICK, compression: 1.5e6, tension: 2e5, shear: 3e5 },
    stress: true,
    variants: [[0, 0xffffff]],
  },
  warehouse: {
    ground: shops,
    story: redStory,
    roof: redRoof,
    substance: BRICK,
    variants: [
      [4, 0xc4bcc0],
      [3, 0xffffff],
      [5, 0xffe8d0],
    ],
  },
  tenement: {
    ground: arcade,
    story: cut(() => drawStory({ ...OLD, wall: BUFF_BRICK })),
    roof: mansard,
    substance: BRICK,
    variants: [
      [4, 0xffffff],
      [5, 0xd8d0cc],
      [3, 0xffd8c8],
    ],
  },
  terrace: {
    ground: shops,
    story: cut(() => drawStory({ ...OLD, wall: finish('plain', 0xe2dacb), trim: WHITE })),
    roof: mansard,
    substance: BRICK,
    variants: [
      [3, 0xffdf9e],
      [4, 0xc4dcdc],
      [6, 0xffffff],
      [3, 0xffc4b0],
    ],
  },
  office: {
    ground: arcade,
    story: cut(() => drawStory({ ...NEW, panel: finish('plain', 0x44505e) }), 3),
    roof: officeRoof,
    substance: { ...CONCRETE, compression: 8e6, tension: 2e6, shear: 2e6 },
    stress: true,
    maxBodies: 24,
    variants: [
      [11, 0xffffff],
      [8, 0xa8b4c4],
      [10, 0xe8cfb4],
      [7, 0xffffff],
    ],
  },
} satisfies Record<string, Design>;

export type DesignName = keyof typeof DESIGNS;
