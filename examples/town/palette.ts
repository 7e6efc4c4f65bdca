import type { PaletteEntry } from 'spall/voxel';

export const VOXEL = 0.125;

/** The whole town has one palette. */
export const palette: PaletteEntry[] = [{}];

/** Palette indices that are shades of one thing. */
export type Shades = number[];

function shades(entry: PaletteEntry, ...colors: number[]): Shades {
  return colors.map((color) => palette.push({ ...entry, color }) - 1);
}

/** Weaker than the real things, for the fun of it. */
const brick = { substance: { base: 'brick', toughness: 800 } } as const;
const wood = { substance: { base: 'wood', toughness: 700, safeSpeed: 2.5 } } as const;
const stone = { substance: { base: 'concrete', toughness: 1600 } } as const;
/** Voxels are thicker than real sheets and leaves, and so must be lighter. */
const sheet = { substance: { base: 'metal', density: 420, toughness: 9000, safeSpeed: 8 }, roughness: 0.45 } as const;
const foliage = { substance: { base: 'wood', density: 60, toughness: 150 } } as const;
const lamp = { substance: 'glass', material: 'glow' } as const;

export const SOIL = shades(stone, 0x6b4d38);
/** Keeps craters shallow enough to drive over. */
export const BEDROCK = shades({ substance: { toughness: 1e9 } }, 0x4d3a2c);
export const GRASS = shades(stone, 0x5d8a36, 0x66933b, 0x557f33);
export const ASPHALT = shades(stone, 0x62605c, 0x686662);
export const PAVING = shades(stone, 0xa9a49a, 0x9d988f, 0xb3aea3);
export const STONE = shades(stone, 0xcbbd9f, 0xbfb092, 0xb3a488);
export const RED_BRICK = shades(brick, 0xa34e38, 0x94432f, 0xb25c41);
export const BROWN_BRICK = shades(brick, 0x7b5344, 0x6d483b, 0x89604d);
export const CREAM = shades(brick, 0xeadcbc);
export const OCHRE = shades(brick, 0xe0a850, 0xd9a049);
export const TILES = shades(brick, 0xb5512f, 0xa34629, 0xc05e38);
export const SLATE = shades(brick, 0x4a5566, 0x414b5b, 0x535f70);
export const PLANKS = shades(wood, 0xa87848, 0x9a6c3f, 0xb58553);
export const TIMBER = shades(wood, 0x5e4029, 0x553925);
export const BLUE_BOARDS = shades(wood, 0x5f93ad, 0x56879f);
export const GREEN_BOARDS = shades(wood, 0x3f7a62, 0x386e58);
export const WHITE = shades(wood, 0xf0ece2);
export const CANVAS = shades(wood, 0xc8392f);
export const LEAVES = shades(foliage, 0x4e8a32, 0x5f9c3a, 0x41772c);
export const AUTUMN = shades(foliage, 0xdd8a2a, 0xe8a236, 0xc96f22);
export const IRON = shades({ ...sheet, metalness: 0.6 }, 0x2f353c);
export const STEEL = shades({ material: 'metal', roughness: 0.4, metalness: 0.8 }, 0x9aa6b2);
export const TRUCK_RED = shades(sheet, 0xd23b22);
export const CHROME = shades({ ...sheet, metalness: 0.9, roughness: 0.3 }, 0xd5dae0);
export const RAM = shades({ substance: { base: 'metal', density: 900 }, metalness: 0.8, roughness: 0.4 }, 0x767d86);
export const GLASS = shades({ material: 'glass', opacity: 0.4, roughness: 0.08 }, 0x9fd0e6);
export const LIGHT = shades({ ...lamp, glow: 2.2 }, 0xffc877);
export const NEON = shades({ ...lamp, glow: 2 }, 0xff4f7b);
