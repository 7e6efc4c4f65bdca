import { Data3DTexture, LinearFilter } from 'three';
import { DIRT_COUNTS } from '../../kernel/vehicle/dirt.js';
import type { Dirt } from '../../vehicle/dirt/dirt.js';

/** One body's dirt, for its materials. The texture is under 5 KB, and is made when it first gets dirty. */
export class DirtTexture {
  readonly uniforms = { spallDirt: { value: null as Data3DTexture | null }, spallIsDirty: { value: false } };
  private version = 0;

  constructor(private readonly dirt: Dirt) {}

  get isDirty(): boolean {
    return this.uniforms.spallIsDirty.value;
  }

  refresh(): void {
    const { grid, version } = this.dirt;
    if (version === this.version) return;
    this.version = version;
    const { spallDirt, spallIsDirty } = this.uniforms;
    spallIsDirty.value = grid !== undefined;
    if (!grid) return;
    const [long, high, wide] = DIRT_COUNTS;
    spallDirt.value ??= Object.assign(new Data3DTexture(null, long, high, 2 * wide), {
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    spallDirt.value.image.data = grid.texels();
    spallDirt.value.needsUpdate = true;
  }

  dispose(): void {
    this.uniforms.spallDirt.value?.dispose();
  }
}
