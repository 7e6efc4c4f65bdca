import { checkOptions, invalid, isObject, readChoice, readNumber } from '../base/check.js';
import { readSubstance, type SubstanceOption } from '../settings/substances.js';

const MATERIALS = ['matte', 'metal', 'glass', 'glow'] as const;
export type VoxelMaterial = (typeof MATERIALS)[number];

/** What the voxels with one palette index look like and are made of. */
export interface PaletteEntry {
  /** In sRGB, as `0xrrggbb`. */
  color?: number;
  /** Default: glass or metal for those materials, else the shape's substance. */
  substance?: SubstanceOption;
  /** How it is drawn. Default `'matte'`. */
  material?: VoxelMaterial;
  /** From 0 to 1. */
  roughness?: number;
  /** Of metal, from 0 to 1. */
  metalness?: number;
  /** Of glass, from 0 to 1. */
  opacity?: number;
  /** The strength of the light that a glowing voxel gives off. */
  glow?: number;
}

/** Entries or plain colors by palette index, or 256 RGBA colors with index `i` at byte `4 i`. Index 0 is never used. */
export type Palette = Uint8Array | { readonly [index: number]: PaletteEntry | number | undefined };

export type FullEntry = Required<Omit<PaletteEntry, 'substance'>> & { substance: ReturnType<typeof readSubstance> };

const GRAY = 0xb0b0b0;
const SHARE = { min: 0, max: 1 };

/** All 256 entries. A field is taken from the last layer that gives it. */
export function readPalette(layers: readonly (Palette | undefined)[], substance?: SubstanceOption): FullEntry[] {
  const given = Array.from({ length: 256 }, (): PaletteEntry => ({}));
  for (const layer of layers) {
    for (const [index, entry] of layer === undefined ? [] : entriesOf(layer)) {
      for (const [key, value] of Object.entries(entry))
        if (value !== undefined) Object.assign(given[index], { [key]: value });
    }
  }
  const usual = readSubstance(substance);
  return given.map((entry, index) => {
    const name = `palette[${index}]`;
    const material = readChoice(`${name}.material`, entry.material ?? 'matte', MATERIALS);
    const isShiny = material === 'glass' || material === 'metal';
    const own = entry.substance ?? (isShiny ? material : undefined);
    return {
      color: readNumber(`${name}.color`, entry.color ?? GRAY, { min: 0, max: 0xffffff, integer: true }),
      substance: own === undefined ? usual : readSubstance(own),
      material,
      roughness: readNumber(`${name}.roughness`, entry.roughness ?? (isShiny ? 0.25 : 0.9), SHARE),
      metalness: readNumber(`${name}.metalness`, entry.metalness ?? (material === 'metal' ? 1 : 0), SHARE),
      opacity: readNumber(`${name}.opacity`, entry.opacity ?? (material === 'glass' ? 0.4 : 1), SHARE),
      glow: readNumber(`${name}.glow`, entry.glow ?? (material === 'glow' ? 2 : 0), { min: 0 }),
    };
  });
}

function entriesOf(palette: Palette): [number, PaletteEntry][] {
  if (ArrayBuffer.isView(palette)) {
    const bytes = palette as Uint8Array;
    if (bytes.length !== 1024 || bytes.BYTES_PER_ELEMENT !== 1) {
      throw invalid('A palette of bytes', '256 RGBA colors, 1,024 bytes long', bytes.byteLength);
    }
    return Array.from({ length: 256 }, (_, index) => [
      index,
      { color: (bytes[4 * index] << 16) | (bytes[4 * index + 1] << 8) | bytes[4 * index + 2] },
    ]);
  }
  if (!isObject(palette) && !Array.isArray(palette)) throw invalid('palette', 'entries by palette index', palette);
  return Object.entries(palette as Record<string, PaletteEntry | number | undefined>).map(([key, entry]) => {
    if (!/^\d+$/.test(key) || Number(key) > 255) throw invalid("A palette's key", 'an index from 0 to 255', key);
    if (typeof entry === 'number') return [Number(key), { color: entry }];
    const fields = ['color', 'substance', 'material', 'roughness', 'metalness', 'opacity', 'glow'] as const;
    checkOptions(`palette[${key}]`, entry ?? {}, fields);
    return [Number(key), entry ?? {}];
  });
}
