export { VoxelGrid } from './grid.js';
export type { Palette, PaletteEntry, VoxelMaterial } from './palette.js';
