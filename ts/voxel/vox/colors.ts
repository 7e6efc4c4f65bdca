import type { ChunkReader } from './chunk-reader.js';

/** The colors of a file with none: a cube of six levels without its black, then ramps of red, green, blue and gray. */
export function defaultColors(): Uint8Array {
  const colors = new Uint8Array(4 * 256);
  let index = 0;
  const add = (red: number, green: number, blue: number): void => colors.set([red, green, blue, 255], 4 * ++index);
  const level = (digit: number): number => 255 - 0x33 * (Math.floor(digit) % 6);
  for (let at = 0; at < 215; at++) add(level(at / 36), level(at / 6), level(at));
  for (const channels of [0b100, 0b010, 0b001, 0b111]) {
    for (const step of [14, 13, 11, 10, 8, 7, 5, 4, 2, 1]) {
      const value = (channel: number): number => (channels & channel ? 0x11 * step : 0);
      add(value(0b100), value(0b010), value(0b001));
    }
  }
  return colors;
}

/** The file's first color is that of index 1. Some exporters write only as many as they use. */
export function readColors(chunk: ChunkReader): Uint8Array {
  const colors = defaultColors();
  colors.set(chunk.raw(4 * Math.min(255, chunk.left >> 2)), 4);
  return colors;
}
