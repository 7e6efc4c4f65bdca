import type { Line, Mesh } from 'three';

/** Takes a mesh out of the scene and frees its buffers, but not its material. */
export function freeMesh(mesh: Mesh | Line | undefined): void {
  mesh?.removeFromParent().geometry.dispose();
  // `WebGPURenderer` holds on to a mesh until it is told. Older versions of three.js have no way to tell it.
  mesh?.dispose?.();
}
