import {
  Box3,
  Color,
  DynamicDrawUsage,
  InstancedMesh,
  type Material,
  Matrix4,
  Quaternion,
  Sphere,
  Vector3,
} from 'three';
import type { Pose } from '../base/pose.js';
import type { Vec3 } from '../base/vector.js';
import { BRICK_ROW } from '../kernel/masonry.js';
import { brickGeometry } from './brick-geometry.js';
import { copyMaterial } from './material-copy.js';

/** Past this many changed bricks, one upload of them all is cheaper than one for each. */
const MOST_RANGES = 256;
const sizes = new Vector3();
const NOTHING = new Vector3();

const [matrix, local, rotation, position] = [new Matrix4(), new Matrix4(), new Quaternion(), new Vector3()];

/** One destructible's bricks of one material, in one draw call. */
export class Bricks {
  readonly mesh: InstancedMesh;
  /** For each brick, the matrix from a unit cube to its place in the scaled asset. */
  private readonly placements: Float32Array;
  /** Around everywhere that a brick's center has been. */
  private readonly range = new Box3();
  private radius = 0;
  private sourceVersion: number;
  private hasChanged = false;

  /** `rows` are positions in `table`, which is what `findBricks` gave. */
  constructor(
    table: Float32Array,
    rows: readonly number[],
    scale: Vec3,
    private readonly source: Material,
  ) {
    this.placements = new Float32Array(16 * rows.length);
    const [stretch, size, largest] = [new Matrix4().makeScale(scale.x, scale.y, scale.z), new Vector3(), new Vector3()];
    for (const [brick, row] of rows.entries()) {
      local.fromArray(table, row + BRICK_ROW - 16).premultiply(stretch);
      // A brick is its own mirror image, and instances cannot be mirrored.
      if (local.determinant() < 0) local.scale(position.set(-1, 1, 1));
      local.toArray(this.placements, 16 * brick);
      largest.max(size.setFromMatrixScale(local));
    }
    this.radius = 0.5 * (largest.x + largest.y + largest.z);
    this.sourceVersion = source.version;

    const material = Object.assign(copyMaterial(source, 'instanced'), { vertexColors: true });
    this.mesh = new InstancedMesh(brickGeometry(largest), material, rows.length);
    this.mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    this.mesh.boundingSphere = new Sphere();
    // Poses are in world space, wherever the view is.
    this.mesh.matrixWorldAutoUpdate = false;
    const color = new Color();
    for (const [brick, row] of rows.entries()) this.mesh.setColorAt(brick, tint(table[row], color));
  }

  place(brick: number, pose: Pose, size: number): void {
    const { x, y, z, w } = pose.rotation;
    matrix.compose(position.copy(pose.position), rotation.set(x, y, z, w), sizes.setScalar(size));
    this.write(brick, matrix.multiply(local.fromArray(this.placements, 16 * brick)));
    this.range.expandByPoint(position.setFromMatrixPosition(matrix));
  }

  /** Collapses it to a point. */
  hide(brick: number): void {
    this.write(brick, matrix.fromArray(this.placements, 16 * brick).scale(NOTHING));
  }

  private write(brick: number, value: Matrix4): void {
    const { instanceMatrix } = this.mesh;
    const ranges = instanceMatrix.updateRanges.length;
    if (ranges < MOST_RANGES) instanceMatrix.addUpdateRange(16 * brick, 16);
    else if (ranges === MOST_RANGES) instanceMatrix.addUpdateRange(0, instanceMatrix.array.length);
    this.mesh.setMatrixAt(brick, value);
    this.hasChanged = true;
  }

  /** Follows the game's material, and hands on what was placed. */
  refresh(): void {
    const { mesh, source } = this;
    if (this.sourceVersion !== source.version) (mesh.material as Material).needsUpdate = true;
    this.sourceVersion = source.version;
    if (!this.hasChanged) return;
    this.hasChanged = false;
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingBox = null;
    this.range.getBoundingSphere(mesh.boundingSphere as Sphere).radius += this.radius;
  }

  free(): void {
    this.mesh.removeFromParent();
    this.mesh.dispose();
    this.mesh.geometry.dispose();
    (this.mesh.material as Material).dispose();
  }
}

/** Lighter or darker, and warmer or cooler, as bricks from one kiln are. */
function tint(leaf: number, out: Color): Color {
  let bits = Math.imul(leaf + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca77);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae3d);
  const light = 0.72 + (0.45 * (bits >>> 24)) / 255;
  const cool = 0.2 * (((bits >>> 16) & 255) / 255 - 0.5);
  return out.setRGB(light * (1 - 0.3 * cool), light * (1 + 0.5 * cool), light * (1 + cool));
}
