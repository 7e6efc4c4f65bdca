import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

/** A textured ring, far from the origin. It is in millimeters, unless `meter` says otherwise. */
export function ring(meter = 1000) {
  const map = new THREE.DataTexture(new Uint8Array(16).fill(200), 2, 2);
  const geometry = new THREE.TorusGeometry(0.5 * meter, 0.2 * meter);
  return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ map })).translateX(9 * meter);
}

export async function ringGlb(meter) {
  return [...new Uint8Array(await new GLTFExporter().parseAsync(ring(meter), { binary: true }))];
}
