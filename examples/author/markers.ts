import type { Destructible } from 'spall';
import { BufferGeometry, Points, PointsMaterial, Vector3 } from 'three';

const material = new PointsMaterial({ color: 0x4cff9a, size: 9, sizeAttenuation: false, depthTest: false });

/** A dot on each piece that the foundation holds. */
export function anchorMarkers(target: Destructible): Points {
  const held = target.bonds().filter(({ b }) => b === null);
  const geometry = new BufferGeometry().setFromPoints(held.map(({ from }) => new Vector3().copy(from)));
  return Object.assign(new Points(geometry, material), { name: 'anchors', renderOrder: 1 });
}
