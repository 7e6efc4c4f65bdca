// Where the slots lie in the atlas, and what fits in one. Nothing here needs a GPU.
import { type DataTexture, FloatType, LinearSRGBColorSpace, NoColorSpace, RGBAFormat } from 'three';
import { invalid } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import type { Settings } from '../../settings/definitions.js';

const MAX_SIDE = 4096;

export interface AtlasLayout {
  width: number;
  height: number;
  slotWidth: number;
  slotHeight: number;
  slots: number;
}

type AtlasSettings = Pick<Settings, 'dents.slotWidth' | 'dents.slotHeight' | 'dents.maxSlots'>;

/** The smallest atlas that has the slots asked for, or else as many as the largest one holds. */
export function ownLayout(settings: AtlasSettings): AtlasLayout {
  const { 'dents.slotWidth': slotWidth, 'dents.slotHeight': slotHeight, 'dents.maxSlots': wanted } = settings;
  const rows = Math.min(wanted, Math.floor(MAX_SIDE / slotHeight));
  const columns = Math.min(Math.ceil(wanted / rows), Math.floor(MAX_SIDE / slotWidth));
  return layoutIn({ width: columns * slotWidth, height: rows * slotHeight }, settings);
}

/** The slots in a texture of a given size. There are none if it is smaller than one. */
export function layoutIn({ width, height }: { width: number; height: number }, settings: AtlasSettings): AtlasLayout {
  const { 'dents.slotWidth': slotWidth, 'dents.slotHeight': slotHeight, 'dents.maxSlots': wanted } = settings;
  const slots = Math.min(wanted, Math.floor(width / slotWidth) * Math.floor(height / slotHeight));
  return { width, height, slotWidth, slotHeight, slots };
}

/** A slot's first texel. */
export function cornerOf({ width, slotWidth, slotHeight }: AtlasLayout, slot: number): [x: number, y: number] {
  const columns = Math.floor(width / slotWidth);
  return [(slot % columns) * slotWidth, Math.floor(slot / columns) * slotHeight];
}

/** Why a lattice of this resolution has no place in a slot, if it has none. */
export function misfit(layout: AtlasLayout, resolution: readonly number[]): SpallError | undefined {
  const [x, y, z] = resolution;
  const { slotWidth, slotHeight } = layout;
  const cures = [
    x * z > slotWidth ? `dents.slotWidth to at least ${x * z}` : '',
    y > slotHeight ? `dents.slotHeight to at least ${y}` : '',
  ].filter(Boolean);
  if (cures.length === 0) return undefined;
  const lower = "lower the profile's resolution";
  return new SpallError(
    'dents/lattice-too-large',
    `A lattice of ${x} × ${y} × ${z} needs ${x * z} × ${y} texels, but a slot has ${slotWidth} × ${slotHeight}. ` +
      (x * z > MAX_SIDE
        ? `No slot is wider than ${MAX_SIDE}, so ${lower}.`
        : `Set ${cures.join(' and ')}, or ${lower}.`),
  );
}

/** Why an atlas has no slots, if it has none. */
export function shortage({ width, height, slotWidth, slotHeight, slots }: AtlasLayout): SpallError | undefined {
  if (slots > 0) return undefined;
  const setting = width < slotWidth ? 'dents.slotWidth' : 'dents.slotHeight';
  return badTexture(
    `has ${width} × ${height} texels, too few for a slot of ${slotWidth} × ${slotHeight}. Enlarge it, or lower ${setting}.`,
  );
}

const badTexture = (fault: string): SpallError => new SpallError('dents/bad-texture', `The dent atlas ${fault}`);

/** Throws unless a user's texture can hold displacements as they are. */
export function checkTexture(texture: DataTexture): void {
  if (!texture?.isDataTexture) throw invalid('The dent atlas', 'a THREE.DataTexture', texture);
  const { data, width, height } = texture.image;
  if (texture.format !== RGBAFormat) throw badTexture('needs four channels. Set texture.format to THREE.RGBAFormat.');
  if (texture.type !== FloatType) throw badTexture('needs 32-bit floats. Set texture.type to THREE.FloatType.');
  if (texture.colorSpace !== NoColorSpace && texture.colorSpace !== LinearSRGBColorSpace)
    throw badTexture('holds lengths, not colors. Set texture.colorSpace to THREE.NoColorSpace.');
  for (const flag of ['flipY', 'premultiplyAlpha', 'generateMipmaps'] as const)
    if (texture[flag]) throw badTexture(`must reach the GPU as it is. Set texture.${flag} to false.`);
  if (Math.max(width, height) > MAX_SIDE)
    throw badTexture(`has ${width} × ${height} texels. Keep texture.image to ${MAX_SIDE} a side.`);
  if (!(data instanceof Float32Array) || data.length !== 4 * width * height)
    throw badTexture(`needs four floats a texel. Set texture.image.data to a Float32Array of ${4 * width * height}.`);
}
