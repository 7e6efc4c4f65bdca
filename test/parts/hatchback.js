// A 4 × 1 × 2 m model with a door, a mirror on that, and two windows in one mesh. It runs in Node and in a page.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const paint = new THREE.MeshStandardMaterial();
const glass = new THREE.MeshStandardMaterial({ name: 'Glass' });

export function block(name, size, at, material = paint) {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(...size), material), { name });
  mesh.position.set(...at);
  return mesh;
}

export function hatchback() {
  const door = block('Door_L', [1, 0.6, 0.1], [0, 0, 0.95]).add(block('Mirror_L', [0.1, 0.1, 0.15], [0.4, 0.2, 0.13]));
  const skylights = [1.2, -1.2].map((x) => new THREE.PlaneGeometry(0.8, 1).rotateX(-Math.PI / 2).translate(x, 0.52, 0));
  const hull = new THREE.Mesh(mergeGeometries([new THREE.BoxGeometry(4, 1, 1.8), ...skylights], true), [
    paint,
    glass,
    glass,
  ]);
  hull.name = 'hull';
  return new THREE.Group().add(hull, door);
}
