import { InstancedBufferAttribute, InstancedMesh, type Material, Sphere, Vector3 } from 'three';
import { doubled } from '../base/collections.js';
import { brickGeometry } from './brick-geometry.js';
import { freeMesh } from './free-mesh.js';
import { copyMaterial } from './material-copy.js';
import { uploadRange } from './stream-mesh.js';

/** A brick on the screen. Its number changes as others leave. */
export interface Brick {
  readonly wall: Bricks;
  index: number;
}

/** All the bricks of one material and shape, in one draw call. */
export class Bricks {
  private mesh: InstancedMesh | undefined;
  private readonly bricks: Brick[] = [];
  private matrices = new Float32Array(16 * 16);
  private colors = new Float32Array(3 * 16);
  /** The bricks from the first up to the second have changed. */
  private firstChanged = Infinity;
  private changedEnd = 0;
  private hasNewColors = false;
  private sourceVersion: number;

  constructor(
    private readonly source: Material,
    private readonly size: Vector3,
    /** Without them, a brick must have neighbors all around. */
    readonly hasSides: boolean,
    private readonly show: (mesh: InstancedMesh) => void,
  ) {
    this.sourceVersion = source.version;
  }

  get isEmpty(): boolean {
    return this.bricks.length === 0;
  }

  /** It is a point until it is placed. Its shade goes by its leaf. */
  add(leaf: number): Brick {
    const brick = { wall: this, index: this.bricks.length };
    if (3 * this.bricks.push(brick) > this.colors.length) {
      this.matrices = doubled(this.matrices);
      this.colors = doubled(this.colors);
    }
    this.matrices.fill(0, 16 * brick.index, 16 * brick.index + 15)[16 * brick.index + 15] = 1;
    tint(leaf, this.colors, 3 * brick.index);
    this.hasNewColors = true;
    this.noteChange(brick.index);
    return brick;
  }

  /** The last takes its place. */
  remove({ index }: Brick): void {
    const last = this.bricks.pop() as Brick;
    if (last.index === index) return;
    this.matrices.copyWithin(16 * index, 16 * last.index, 16 * last.index + 16);
    this.colors.copyWithin(3 * index, 3 * last.index, 3 * last.index + 3);
    this.bricks[index] = last;
    last.index = index;
    this.hasNewColors = true;
    this.noteChange(index);
  }

  /** Gives it the product of `pose` and the matrix that begins at `from` in `placements`. */
  place({ index }: Brick, pose: Float32Array, placements: Float32Array, from: number): void {
    const { matrices } = this;
    for (let column = 0; column < 16; column += 4) {
      const x = placements[from + column];
      const y = placements[from + column + 1];
      const z = placements[from + column + 2];
      const w = column === 12 ? 1 : 0;
      for (let row = 0; row < 3; row++) {
        matrices[16 * index + column + row] =
          pose[row] * x + pose[4 + row] * y + pose[8 + row] * z + pose[12 + row] * w;
      }
    }
    this.noteChange(index);
  }

  private noteChange(index: number): void {
    this.firstChanged = Math.min(this.firstChanged, index);
    this.changedEnd = Math.max(this.changedEnd, index + 1);
  }

  /** Follows the game's material, and hands on what has changed. */
  refresh(): void {
    const { source, firstChanged, changedEnd } = this;
    const mesh = this.mesh?.instanceMatrix.array === this.matrices ? this.mesh : this.remake();
    if (this.sourceVersion !== source.version) (mesh.material as Material).needsUpdate = true;
    this.sourceVersion = source.version;
    mesh.count = this.bricks.length;
    mesh.boundingBox = null;
    if (changedEnd === 0) return;
    uploadRange(mesh.instanceMatrix, firstChanged, changedEnd - firstChanged);
    if (this.hasNewColors)
      uploadRange(mesh.instanceColor as InstancedBufferAttribute, firstChanged, changedEnd - firstChanged);
    this.firstChanged = Infinity;
    this.changedEnd = 0;
    this.hasNewColors = false;
  }

  private remake(): InstancedMesh {
    const material =
      this.mesh?.material ?? Object.assign(copyMaterial(this.source, 'instanced'), { vertexColors: true });
    freeMesh(this.mesh);
    const mesh = new InstancedMesh(brickGeometry(this.size, this.hasSides), material, 0);
    mesh.instanceMatrix = new InstancedBufferAttribute(this.matrices, 16);
    mesh.instanceColor = new InstancedBufferAttribute(this.colors, 3);
    // Bricks are all over the world, and their poses are in its space, wherever the view is.
    mesh.frustumCulled = mesh.matrixWorldAutoUpdate = false;
    mesh.boundingSphere = new Sphere(new Vector3(), 1e9);
    this.mesh = mesh;
    this.show(mesh);
    return mesh;
  }

  free(): void {
    freeMesh(this.mesh);
    (this.mesh?.material as Material | undefined)?.dispose();
  }
}

/** Lighter or darker, and warmer or cooler, as bricks from one kiln are. */
function tint(leaf: number, colors: Float32Array, at: number): void {
  let bits = Math.imul(leaf + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca77);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae3d);
  const light = 0.72 + (0.45 * (bits >>> 24)) / 255;
  const cool = 0.2 * (((bits >>> 16) & 255) / 255 - 0.5);
  colors[at] = light * (1 - 0.3 * cool);
  colors[at + 1] = light * (1 + 0.5 * cool);
  colors[at + 2] = light * (1 + cool);
}
