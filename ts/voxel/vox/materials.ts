import type { PaletteEntry } from '../palette.js';
import type { ChunkReader, Dictionary } from './chunk-reader.js';

export type Materials = Record<number, PaletteEntry>;

/** By their number in the old MATT chunk. */
const OLD_TYPES = ['_diffuse', '_metal', '_glass', '_emit'];
/** MagicaVoxel shows clear glass by what it bends, and fog by what it scatters. With neither, they would vanish. */
const LEAST_OPACITY = 0.25;
const FOG_OPACITY = 0.5;

/** The first of these attributes that is a number, kept within its range. */
function amount(attributes: Dictionary, keys: string[], fallback = 0, max = 1): number {
  const value = keys.map((key) => Number.parseFloat(attributes.get(key) ?? '')).find(Number.isFinite);
  return Math.min(max, Math.max(0, value ?? fallback));
}

/** A file keeps the values of every type that an entry once had, so only those of its present type count. */
function toMaterial(attributes: Dictionary): PaletteEntry | undefined {
  const roughness = amount(attributes, ['_rough'], 0.1);
  // Older versions have one `_weight` for all types.
  const metalness = amount(attributes, ['_metal', '_weight']);
  const opacity = Math.max(LEAST_OPACITY, 1 - amount(attributes, ['_trans', '_alpha', '_weight']));
  const glow = amount(attributes, ['_emit', '_weight']) * (1 + amount(attributes, ['_flux'], 0, 4));
  // Artists give cloth and varnish a little metalness, for the sheen. Those should not weigh and hold like steel.
  const metal: PaletteEntry = { material: metalness >= 0.5 ? 'metal' : 'matte', metalness, roughness };
  const glass: PaletteEntry = { material: 'glass', opacity, roughness };
  switch (attributes.get('_type')) {
    case '_metal':
      return metal;
    case '_glass':
      return glass;
    case '_blend':
      return opacity < 1 ? { ...glass, metalness } : metal;
    case '_media':
      return { material: 'glass', opacity: FOG_OPACITY, roughness: 1 };
    case '_emit':
      return glow > 0 ? { material: 'glow', glow } : undefined;
    default:
      return undefined;
  }
}

function store(materials: Materials, index: number, attributes: Dictionary): void {
  const material = toMaterial(attributes);
  // Files also hold a material 0 or 256, which no voxel can have.
  if (material && index >= 1 && index <= 255) materials[index] = material;
}

export function readMaterial(chunk: ChunkReader, materials: Materials): void {
  store(materials, chunk.integer(), chunk.dictionary());
}

export function readOldMaterial(chunk: ChunkReader, materials: Materials): void {
  const [index, type, weight, present] = [chunk.integer(), chunk.integer(), chunk.float(), chunk.integer()];
  const attributes = new Map([['_type', OLD_TYPES[type]]]).set('_weight', `${weight}`);
  for (const [bit, key] of ['_plastic', '_rough'].entries()) {
    if (present & (1 << bit) && chunk.left >= 4) attributes.set(key, `${chunk.float()}`);
  }
  store(materials, index, attributes);
}
