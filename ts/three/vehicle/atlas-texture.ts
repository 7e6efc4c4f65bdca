import { DataTexture, FloatType, RGBAFormat } from 'three';
import { type AtlasLayout, cornerOf } from './atlas-layout.js';

/** The texture that holds every drawn lattice: a texel for each node, with its displacement and its scratches. */
export class AtlasTexture {
  readonly texture: DataTexture;

  constructor(
    readonly layout: AtlasLayout,
    private readonly lent?: DataTexture,
  ) {
    const { width, height } = layout;
    this.texture = lent ?? new DataTexture(new Float32Array(4 * width * height), width, height, RGBAFormat, FloatType);
  }

  /** `texels` are `rows` rows of equal length. Only they are sent to the GPU. */
  write(slot: number, texels: Float32Array, rows: number): void {
    const { texture, layout } = this;
    const [x, y] = cornerOf(layout, slot);
    const count = texels.length / rows;
    for (let row = 0; row < rows; row++) {
      const start = 4 * ((y + row) * layout.width + x);
      (texture.image.data as Float32Array).set(texels.subarray(row * count, (row + 1) * count), start);
      // Older versions of three.js have no ranges, and send the whole texture.
      if (!texture.updateRanges) continue;
      // Ranges pile up while no dented body is on the screen.
      const pending = texture.updateRanges.find((range) => range.start === start);
      if (pending) pending.count = Math.max(pending.count, count);
      else texture.addUpdateRange(start, count);
    }
    texture.needsUpdate = true;
  }

  dispose(): void {
    if (!this.lent) this.texture.dispose();
  }
}
