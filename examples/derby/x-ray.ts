// Lines over the cars, made only from what Spall and Rapier offer any game.
import type RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import type { Car } from './car.js';

/** A profile's default. */
const RESOLUTION = new THREE.Vector3(16, 8, 8);
const [CALM, MOVED] = [new THREE.Color(0x2f8fff), new THREE.Color(0xff4020)];

abstract class Lines extends THREE.LineSegments {
  constructor(parameters: THREE.LineBasicMaterialParameters) {
    super(undefined, new THREE.LineBasicMaterial({ transparent: true, fog: false, toneMapped: false, ...parameters }));
    Object.assign(this, { visible: false, frustumCulled: false, renderOrder: 1 });
  }

  protected fill(attributes: Record<string, ArrayLike<number>>): THREE.BufferGeometry {
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry();
    for (const [name, values] of Object.entries(attributes))
      this.geometry.setAttribute(name, new THREE.BufferAttribute(Float32Array.from(values), 3));
    return this.geometry;
  }
}

/** The outer faces of each car's lattice, redder where it has moved. */
export class LatticeLines extends Lines {
  constructor() {
    super({ vertexColors: true, opacity: 0.85 });
  }

  show(cars: readonly Car[]): void {
    const [position, color, index]: number[][] = [[], [], []];
    const last = RESOLUTION.clone().subScalar(1);
    const isOuter = (node: number[]): boolean => node.some((at, axis) => at === 0 || at === last.getComponent(axis));
    const [point, tint] = [new THREE.Vector3(), new THREE.Color()];
    for (const { box, dents, model } of cars) {
      const cell = box.getSize(new THREE.Vector3()).divide(last);
      const vertexOf = new Map<string, number>();
      for (let count = 0; count < RESOLUTION.x * RESOLUTION.y * RESOLUTION.z; count++) {
        const row = Math.floor(count / RESOLUTION.x);
        const node = [count % RESOLUTION.x, row % RESOLUTION.y, Math.floor(row / RESOLUTION.y)];
        if (!isOuter(node)) continue;
        const vertex = position.length / 3;
        vertexOf.set(node.join(), vertex);
        const moved = dents.displacementAt(point.fromArray(node).multiply(cell).add(box.min));
        position.push(...point.add(moved).applyQuaternion(model.quaternion).add(model.position));
        color.push(...tint.lerpColors(CALM, MOVED, Math.min(1, 5 * Math.hypot(moved.x, moved.y, moved.z))));
        for (const axis of [0, 1, 2]) {
          const neighbor = vertexOf.get(node.with(axis, node[axis] - 1).join());
          if (neighbor !== undefined) index.push(neighbor, vertex);
        }
      }
    }
    this.fill({ position, color }).setIndex(index);
  }
}

/** The colliders that the cars have now. */
export class BlockLines extends Lines {
  constructor() {
    super({ color: 0x5dffb0, opacity: 0.5, depthTest: false });
  }

  show(world: RAPIER.World): void {
    const isBlock = (collider: RAPIER.Collider): boolean => collider.isEnabled() && !!collider.parent()?.isDynamic();
    this.fill({ position: world.debugRender(undefined, isBlock).vertices });
  }
}
