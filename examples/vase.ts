// A vase falls and breaks. This file needs nothing else from the examples.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';

// Any three.js scene.
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(0, 1, 2.2);
camera.lookAt(0, 0.35, 0);

const sun = new THREE.DirectionalLight(0xfff0dd, 3);
sun.position.set(-2, 4, 2);
sun.shadow.mapSize.setScalar(2048);
const floor = new THREE.Mesh(
  new THREE.CylinderGeometry(2, 2, 0.2, 64),
  new THREE.MeshStandardMaterial({ color: 'gray' }),
);
floor.position.y = -0.1;
floor.receiveShadow = true;

const outside = Array.from({ length: 17 }, (_, k) => new THREE.Vector2(0.09 + 0.045 * Math.sin(0.35 * k), 0.025 * k));
const inside = outside.map(({ x, y }) => new THREE.Vector2(x - 0.008, Math.max(y, 0.008))).reverse();
const shape = new THREE.LatheGeometry([new THREE.Vector2(), ...outside, ...inside, new THREE.Vector2(0, 0.008)], 32);
const vase = new THREE.Mesh(shape, new THREE.MeshStandardMaterial({ color: 'royalblue', roughness: 0.2 }));
vase.position.y = 2;
vase.rotation.z = 0.7;
vase.castShadow = sun.castShadow = true;
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(), floor, vase);

// Any Rapier world.
await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.cylinder(0.1, 2).setTranslation(0, -0.1, 0));

// Spall.
await init();
const destruction = createDestruction({ rapier: RAPIER, world });
const view = new DestructionView(destruction);
scene.add(view);
view.breakable(vase, { substance: 'ceramic' });

let steps = 0;
const start = performance.now();
renderer.setAnimationLoop(() => {
  // Sixty steps a second, whatever the screen's rate.
  const due = Math.floor((performance.now() - start) * 0.06);
  for (steps = Math.max(steps, due - 4); steps < due; steps++) destruction.step();
  view.update(camera);
  renderer.render(scene, camera);
});
