import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

/** A textured ring, in millimeters and far from the origin. */
export async function ringGlb() {
  const map = new THREE.DataTexture(new Uint8Array(16).fill(200), 2, 2);
  const ring = new THREE.Mesh(new THREE.TorusGeometry(500, 200), new THREE.MeshStandardMaterial({ map }));
  return [...new Uint8Array(await new GLTFExporter().parseAsync(ring.translateX(9000), { binary: true }))];
}
