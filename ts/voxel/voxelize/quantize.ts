// Fits any number of colors into a palette, by median cut (Heckbert, 1982).

const ENTRIES = 255;
const SHIFTS = [16, 8, 0];

interface Bucket {
  colors: Uint32Array;
  /** The channel in which the colors differ most, and by how much. */
  shift: number;
  spread: number;
}

function bucketOf(colors: Uint32Array): Bucket {
  const spreads = SHIFTS.map((shift) => {
    let [low, high] = [255, 0];
    for (const color of colors) {
      low = Math.min(low, (color >> shift) & 255);
      high = Math.max(high, (color >> shift) & 255);
    }
    return high - low;
  });
  const spread = Math.max(...spreads);
  return { colors, spread, shift: SHIFTS[spreads.indexOf(spread)] };
}

/** Takes colors as 0xRRGGBB. Up to 255 different ones stay exact. */
export function quantize(colors: number[]): { palette: Uint8Array; indexOf: Map<number, number> } {
  const buckets = [bucketOf(Uint32Array.from(new Set(colors)))];
  while (buckets.length < ENTRIES) {
    const widest = buckets.reduce((a, b) => (b.spread > a.spread ? b : a));
    if (widest.spread <= 0) break;
    const { shift } = widest;
    const sorted = widest.colors.sort((a, b) => ((a >> shift) & 255) - ((b >> shift) & 255) || a - b);
    const middle = sorted.length >> 1;
    buckets.splice(buckets.indexOf(widest), 1, bucketOf(sorted.subarray(0, middle)), bucketOf(sorted.subarray(middle)));
  }
  const [palette, indexOf] = [new Uint8Array(4 * 256), new Map<number, number>()];
  for (const [at, { colors }] of buckets.entries()) {
    const mean = (shift: number): number =>
      colors.reduce((sum, color) => sum + ((color >> shift) & 255), 0) / colors.length;
    palette.set([...SHIFTS.map((shift) => Math.round(mean(shift))), 255], 4 * (at + 1));
    for (const color of colors) indexOf.set(color, at + 1);
  }
  return { palette, indexOf };
}
