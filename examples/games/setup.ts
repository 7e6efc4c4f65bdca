// What the three games share: a three.js scene, a Rapier world with a floor, Spall, and a loop.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';

await Promise.all([RAPIER.init(), init()]);
export const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
export const destruction = createDestruction({ rapier: RAPIER, world });
export const view = new DestructionView(destruction);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.NeutralToneMapping;
export const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
export const score = document.createElement('output');
score.style.cssText = 'position: fixed; top: 12px; left: 16px; font: 600 18px system-ui; pointer-events: none';
document.body.append(renderer.domElement, score);

const sun = new THREE.DirectionalLight(0xfff0dd, 2.6);
sun.position.set(-10, 20, 14);
sun.castShadow = true;
sun.shadow.normalBias = 0.03;
sun.shadow.mapSize.setScalar(2048);
Object.assign(sun.shadow.camera, { left: -16, right: 16, top: 16, bottom: -16 });
export const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xdfeeff, 0x8a7a66, 1.5), view);
scene.background = new THREE.Color(0xbcd8ee);

export type Triple = [number, number, number];

export function mesh(geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation, position: Triple) {
  const made = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.5 }));
  made.position.set(...position);
  made.castShadow = made.receiveShadow = true;
  return made;
}

/** Scenery that does not break. */
export function block([x, y, z]: Triple, color: THREE.ColorRepresentation, position: Triple) {
  scene.add(mesh(new THREE.BoxGeometry(x, y, z), color, position));
  return world.createCollider(RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2).setTranslation(...position));
}
export const floor = block([200, 1, 200], 0xa3977f, [0, -0.5, 0]);

/** Calls `listener` with the ray under each click. */
export function onClick(listener: (ray: THREE.Ray, event: PointerEvent) => void) {
  const caster = new THREE.Raycaster();
  addEventListener('pointerdown', (event) => {
    const at = new THREE.Vector2((2 * event.clientX) / innerWidth - 1, 1 - (2 * event.clientY) / innerHeight);
    caster.setFromCamera(at, camera);
    listener(caster.ray, event);
  });
}

/** Sixty steps a second, whatever the screen's rate. */
export function play({ beforeStep = () => {}, beforeDraw = () => {} }) {
  let steps = 0;
  renderer.setAnimationLoop((milliseconds) => {
    const due = Math.floor(milliseconds * 0.06);
    for (steps = Math.max(steps, due - 4); steps < due; steps++) {
      beforeStep();
      destruction.step();
    }
    beforeDraw();
    view.update(camera);
    renderer.render(scene, camera);
  });
}
