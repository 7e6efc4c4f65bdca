import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, type Destruction } from 'spall';
import { DestructionView } from 'spall/three';
import { Box3, type Camera, Group, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import { createWorld } from './studio.js';

/** One of the game's own bodies, and where it was before the last step. */
interface Follower {
  body: RAPIER.RigidBody;
  object: Object3D;
  position: Vector3;
  rotation: Quaternion;
}

const [position, rotation] = [new Vector3(), new Quaternion()];

/** A world and all that is in it. A reset makes a new one. */
export class Level extends Group {
  readonly world = createWorld();
  readonly destruction: Destruction = createDestruction({
    rapier: RAPIER,
    world: this.world,
    overrides: globalThis.location?.search,
  });
  readonly view = new DestructionView(this.destruction);
  /** Called before each step. */
  readonly actions = new Set<() => void>();
  /** Called before each render, once the view and the bodies' objects are up to date. */
  readonly drawings = new Set<() => void>();
  private readonly followers = new Set<Follower>();

  constructor() {
    super();
    this.add(this.view);
  }

  /** Adds an object, with shadows. */
  place<T extends Object3D>(object: T, x: number, y: number, z: number, turn = 0): T {
    object.position.set(x, y, z);
    object.rotation.set(0, turn, 0);
    object.traverse((node) => {
      const isClear = [(node as Mesh).material ?? []].flat().some((material) => material.transparent);
      Object.assign(node, { castShadow: !isClear, receiveShadow: true });
    });
    this.add(object);
    return object;
  }

  /** Gives each mesh of a placed object a fixed box. */
  solid(object: Object3D): void {
    object.updateWorldMatrix(true, true);
    object.traverse((node) => {
      const { geometry, matrixWorld } = node as Mesh;
      if (!geometry) return;
      geometry.computeBoundingBox();
      const box = geometry.boundingBox ?? new Box3();
      const half = box.getSize(new Vector3()).multiplyScalar(0.5);
      const center = box.getCenter(new Vector3()).applyMatrix4(matrixWorld);
      const shape = RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(center.x, center.y, center.z);
      this.world.createCollider(shape.setRotation(node.getWorldQuaternion(new Quaternion())));
    });
  }

  /** Draws a body with an object. Returns a function that removes both. */
  follow(body: RAPIER.RigidBody, object: Object3D): () => void {
    const follower = { body, object, position: new Vector3(), rotation: new Quaternion() };
    remember(follower);
    this.followers.add(follower);
    this.add(object);
    return () => {
      this.followers.delete(follower);
      this.world.removeRigidBody(body);
      this.remove(object);
    };
  }

  step(): void {
    for (const action of this.actions) action();
    for (const follower of this.followers) remember(follower);
    this.destruction.step();
  }

  draw(camera: Camera, alpha: number): void {
    for (const { body, object, ...before } of this.followers) {
      object.position.lerpVectors(before.position, position.copy(body.translation()), alpha);
      object.quaternion.slerpQuaternions(before.rotation, rotation.copy(body.rotation()), alpha);
    }
    this.view.update(camera, alpha);
    for (const drawing of this.drawings) drawing();
  }

  /** Materials are shared between levels, and stay. */
  override dispose(): void {
    this.view.dispose();
    this.destruction.dispose();
    this.world.free();
    this.removeFromParent().traverse((node) => (node as Mesh).geometry?.dispose());
  }
}

function remember({ body, position, rotation }: Follower): void {
  position.copy(body.translation());
  rotation.copy(body.rotation());
}
