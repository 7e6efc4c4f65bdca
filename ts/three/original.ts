import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { SpallError } from '../base/error.js';
import type { Pose } from '../base/pose.js';
import type { Vec3 } from '../base/vector.js';
import { hide } from './hiding.js';

const MOVES = ['added', 'removed'] as const;

const [matrix, parentInverse] = [new Matrix4(), new Matrix4()];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** An object's place in the world, and the shear that a turned child of a stretched parent has on top of that. */
export function placementOf(object: Object3D): {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
  shear: Matrix4;
} {
  object.updateWorldMatrix(true, false);
  if (object.matrixWorld.determinant() === 0) {
    throw new SpallError('options/invalid', 'The object, or a parent of it, has a scale of 0 on some axis.');
  }
  const placement = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3(), shear: new Matrix4() };
  object.matrixWorld.decompose(placement.position, placement.rotation, placement.scale);
  matrix
    .compose(placement.position, placement.rotation.normalize(), placement.scale)
    .invert()
    .multiply(object.matrixWorld);
  const isSheared = matrix.elements.some((value, index) => Math.abs(value - placement.shear.elements[index]) > 1e-5);
  if (isSheared) placement.shear.copy(matrix);
  return placement;
}

/** The game's own object, which draws a destructible until it breaks. */
export class Original {
  private release: (() => void) | undefined;
  private onMove: (() => void) | undefined;

  constructor(
    private readonly object: Object3D,
    private readonly shear: Matrix4,
    /** Whether the options gave it a scale other than its own. */
    private readonly isRescaled: boolean,
    /** Whether the options gave it a position. */
    private readonly isPlaced: boolean,
  ) {}

  /** An object that is in no scene is drawn by the view. */
  get canDraw(): boolean {
    return this.object.parent !== null;
  }

  /** One in no scene that was placed by the options is left as it is, since it may stand for many. */
  private get isTemplate(): boolean {
    return this.isPlaced && !this.canDraw;
  }

  moveTo(pose: Pose, worldScale: Vec3): void {
    if (this.isTemplate) return;
    const { object } = this;
    matrix.compose(position.copy(pose.position), rotation.copy(pose.rotation as Quaternion), scale.copy(worldScale));
    matrix.multiply(this.shear);
    if (object.parent) {
      object.parent.updateWorldMatrix(true, false);
      matrix.premultiply(parentInverse.copy(object.parent.matrixWorld).invert());
    }
    if (!object.matrixAutoUpdate) {
      // The game may have written the matrix itself, with a scale that `object.scale` does not have.
      object.matrix.copy(matrix);
      object.matrixWorldNeedsUpdate = true;
    }
    // three.js turns and scales an object about its pivot, so `position` is how far that point has moved.
    if (object.pivot) matrix.setPosition(position.copy(object.pivot).applyMatrix4(matrix).sub(object.pivot));
    if (this.isRescaled) matrix.decompose(object.position, object.quaternion, object.scale);
    else {
      // Taking the scale out first keeps a mirror on the axis where the game put it.
      matrix.scale(scale.set(1, 1, 1).divide(object.scale)).decompose(object.position, object.quaternion, scale);
    }
  }

  /** Tells of each time that it is added to a parent, or removed from one. */
  watch(onMove: () => void): void {
    this.onMove = onMove;
    for (const type of MOVES) this.object.addEventListener(type, onMove);
  }

  /** Gives it back to the game. */
  leave(): void {
    this.show();
    for (const type of MOVES) this.object.removeEventListener(type, this.onMove as () => void);
  }

  hide(): void {
    if (!this.isTemplate) this.release ??= hide([this.object]);
  }

  show(): void {
    this.release?.();
    this.release = undefined;
  }
}
