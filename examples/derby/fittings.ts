// All of the coupe that is not its skin, by finish.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { once } from '../props/materials.js';
import { box, pair, rod } from './shapes.js';
import { HUBS } from './wheel.js';

export const ARCH_RADIUS = 0.43;

export const finishes = once(() => ({
  glass: new THREE.MeshStandardMaterial({
    name: 'glass',
    color: 0x22323c,
    metalness: 0.6,
    roughness: 0.08,
    transparent: true,
    opacity: 0.55,
    side: THREE.DoubleSide,
    depthWrite: false,
  }),
  black: new THREE.MeshStandardMaterial({ color: 0x131417, roughness: 0.7 }),
  primer: new THREE.MeshStandardMaterial({ color: 0x3d4046, roughness: 0.6, metalness: 0.2 }),
  leather: new THREE.MeshStandardMaterial({ color: 0x8a4f2a, roughness: 0.55 }),
  chrome: new THREE.MeshStandardMaterial({ color: 0xe4e7ec, metalness: 0.85, roughness: 0.3 }),
  white: new THREE.MeshStandardMaterial({ color: 0x777777, emissive: 0xfff0cf, emissiveIntensity: 1.3 }),
  red: new THREE.MeshStandardMaterial({ color: 0x400000, emissive: 0xff1a0a, emissiveIntensity: 0.9 }),
}));

export type Finish = keyof ReturnType<typeof finishes>;

function arch({ x, y, z }: THREE.Vector3): THREE.BufferGeometry[] {
  const lip = new THREE.TorusGeometry(ARCH_RADIUS, 0.028, 6, 18, Math.PI + 0.3).rotateZ(-0.15);
  const side = Math.sign(z);
  return [lip.translate(x, y, side * 0.895).toNonIndexed(), box([0.95, 0.52, 0.04], x, 0.53, side * 0.58)];
}

export const fittings = once(() => {
  const parts: Partial<Record<Finish, THREE.BufferGeometry[]>> = {
    black: [
      box([4.2, 0.14, 1.2], 0, 0.33),
      box([1.72, 0.1, 1.7], 0.04, 0.3),
      box([0.08, 0.58, 1.66], 0.86, 0.6),
      box([0.7, 0.6, 1.2], -1.28, 0.62),
      box([0.05, 0.6, 1.62], -0.84, 0.6),
      box([0.3, 0.16, 1.5], 0.68, 0.85),
      box([0.07, 0.2, 1.52], 2.22, 0.65),
      box([0.07, 0.17, 1.5], -2.22, 0.74),
      box([0.22, 0.1, 1.5], 2.08, 0.31),
      box([0.08, 0.36, 1], 2.02, 0.58),
      new THREE.TorusGeometry(0.16, 0.018, 6, 18)
        .rotateY(Math.PI / 2)
        .translate(0.4, 0.9, -0.36)
        .toNonIndexed(),
      ...HUBS.flatMap(arch),
    ],
    primer: [box([0.72, 0.34, 0.5], 1.42, 0.55), box([0.34, 0.26, 0.8], -1.88, 0.55)],
    leather: pair((side) => [
      box([0.5, 0.14, 0.48], 0, 0.45, 0.36 * side),
      box([0.12, 0.62, 0.46], -0.32, 0.76, 0.36 * side, 0.22),
      box([0.09, 0.15, 0.24], -0.41, 1.13, 0.36 * side, 0.1),
    ]),
    chrome: [
      rod(0.17, [1.4, 0.76, 0], [1.4, 0.82, 0], 20),
      rod(0.022, [-0.58, 1.27, -0.52], [-0.58, 1.27, 0.52], 8),
      ...[0.61, 0.65, 0.69].map((y) => box([0.02, 0.012, 0.7], 2.26, y)),
      ...pair((side) => [
        box([0.62, 0.09, 0.13], 1.42, 0.72, 0.25 * side),
        ...[1.2, 1.35, 1.5, 1.65].map((x) => rod(0.024, [x, 0.66, 0.25 * side], [x - 0.06, 0.5, 0.47 * side], 6)),
        rod(0.022, [-0.58, 0.35, 0.72 * side], [-0.58, 1.27, 0.52 * side], 8),
        rod(0.045, [-2.08, 0.36, 0.5 * side], [-2.28, 0.36, 0.5 * side]),
      ]),
    ],
    white: pair((side) => [0.47, 0.65].map((z) => rod(0.068, [2.235, 0.65, z * side], [2.275, 0.65, z * side]))),
    red: pair((side) => [box([0.03, 0.08, 0.5], -2.255, 0.74, 0.45 * side)]),
  };
  return Object.entries(parts).map(([finish, list]) => [finish as Finish, mergeGeometries(list)] as const);
});

/** What goes with a part when it opens or comes off. */
export const accessories = once(() => ({
  scoop: box([0.55, 0.09, 0.44], 1.35, 0.95),
  spoiler: mergeGeometries([
    box([0.2, 0.035, 1.5], -2.06, 1.07),
    ...pair((side) => [box([0.1, 0.12, 0.04], -2.04, 1, 0.5 * side)]),
  ]),
  bumpers: { front: box([0.16, 0.11, 1.76], 2.22, 0.46), rear: box([0.16, 0.11, 1.76], -2.22, 0.5) },
  mirrors: { left: box([0.08, 0.09, 0.16], 0.56, 0.99, -0.9), right: box([0.08, 0.09, 0.16], 0.56, 0.99, 0.9) },
  handles: { left: box([0.16, 0.03, 0.03], -0.4, 0.8, -0.895), right: box([0.16, 0.03, 0.03], -0.4, 0.8, 0.895) },
}));
