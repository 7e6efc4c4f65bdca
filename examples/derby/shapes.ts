// Small geometry for the derby's car.
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

export const spaced = (from: number, to: number, steps: number): number[] =>
  Array.from({ length: steps + 1 }, (_, step) => THREE.MathUtils.lerp(from, to, step / steps));

export const pair = <T>(make: (side: number) => T[]): T[] => [1, -1].flatMap(make);

export function box(size: THREE.Vector3Tuple, x: number, y: number, z = 0, lean = 0): THREE.BufferGeometry {
  const rounding = Math.min(0.04, Math.min(...size) / 3);
  return new RoundedBoxGeometry(...size, 1, rounding).rotateZ(lean).translate(x, y, z);
}

/** A cylinder between two points. */
export function rod(
  radius: number,
  from: THREE.Vector3Tuple,
  to: THREE.Vector3Tuple,
  sides = 14,
): THREE.BufferGeometry {
  const along = new THREE.Vector3(...to).sub(new THREE.Vector3(...from));
  const length = along.length();
  const turn = new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(0, 1, 0), along.normalize());
  return new THREE.CylinderGeometry(radius, radius, length, sides)
    .translate(0, length / 2, 0)
    .applyQuaternion(turn)
    .translate(...from)
    .toNonIndexed();
}
