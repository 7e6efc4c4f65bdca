import {
  Color,
  DataTexture,
  FloatType,
  type MeshStandardMaterial,
  RGBAFormat,
  SRGBColorSpace,
  UnsignedByteType,
} from 'three';
import type { FullEntry } from '../../voxel/palette.js';

const ROW_VALUES = 4 * 256;

/** A palette, as the view draws it. */
export interface Swatches {
  readonly row: number;
  /** By palette index, from 0 to 255. */
  readonly alphas: Uint8Array;
  /** One bit for each palette index that can be seen through. */
  readonly clear: Uint32Array;
}

interface Row extends Swatches {
  readonly content: string;
  users: number;
}

/** Every palette in use is a row of three small textures, so one material draws them all with no shader of our own. */
export class PaletteAtlas {
  private readonly rows: (Row | undefined)[] = [];
  private readonly rowOf = new WeakMap<readonly FullEntry[], Row>();
  private textures: DataTexture[] = [];

  constructor(private readonly materials: MeshStandardMaterial[]) {
    this.resize(4);
  }

  /** Palettes that look the same share a row. Each `take` needs a `give`. */
  take(palette: readonly FullEntry[]): Swatches {
    let row = this.rowOf.get(palette);
    if (!row?.users) {
      const content = palette.map((e) => [e.color, e.roughness, e.metalness, e.opacity, e.glow]).join();
      row = this.rows.find((other) => other?.content === content) ?? this.add(palette, content);
      this.rowOf.set(palette, row);
    }
    row.users++;
    return row;
  }

  give({ row }: Swatches): void {
    if (--(this.rows[row] as Row).users === 0) this.rows[row] = undefined;
  }

  private add(palette: readonly FullEntry[], content: string): Row {
    const row = this.rows.includes(undefined) ? this.rows.indexOf(undefined) : this.rows.length;
    if (row === this.textures[0].image.height) this.resize(2 * row);
    const [colors, finishes, glows] = this.textures.map(({ image }) => image.data as Uint8Array | Float32Array);
    const [alphas, clear, light] = [new Uint8Array(256), new Uint32Array(8), new Color()];
    for (const [index, { color, roughness, metalness, opacity, glow }] of palette.entries()) {
      const at = row * ROW_VALUES + 4 * index;
      colors.set([color >> 16, (color >> 8) & 255, color & 255, 255], at);
      finishes.set([255, Math.round(255 * roughness), Math.round(255 * metalness), 255], at);
      glows.set(light.setHex(color).multiplyScalar(glow).toArray(), at);
      alphas[index] = Math.round(255 * opacity);
      if (alphas[index] < 255) clear[index >> 5] |= 1 << (index & 31);
    }
    for (const texture of this.textures) texture.needsUpdate = true;
    const added = { row, alphas, clear, content, users: 0 };
    this.rows[row] = added;
    return added;
  }

  private resize(height: number): void {
    const textures = [Uint8Array, Uint8Array, Float32Array].map((Values, index) => {
      const data = new Values(height * ROW_VALUES);
      data.set(this.textures[index]?.image.data ?? []);
      const texture = new DataTexture(
        data,
        256,
        height,
        RGBAFormat,
        Values === Uint8Array ? UnsignedByteType : FloatType,
      );
      // Vertices name their row by its number, so they outlast a change of height.
      texture.repeat.y = 1 / height;
      texture.needsUpdate = true;
      return texture;
    });
    this.dispose();
    this.textures = textures;
    const [map, finish, emissiveMap] = textures;
    map.colorSpace = SRGBColorSpace;
    for (const material of this.materials) {
      Object.assign(material, { map, roughnessMap: finish, metalnessMap: finish, emissiveMap, needsUpdate: true });
    }
  }

  dispose(): void {
    for (const texture of this.textures) texture.dispose();
  }
}
