// A shooting gallery. Click to shoot: pots score 1, and the pane before the golden one takes several shots.
import RAPIER from '@dimforge/rapier3d-compat';
import { masonry } from 'spall';
import { breakableGlass, playSounds } from 'spall/three';
import * as THREE from 'three';
import { block, camera, destruction, mesh, onClick, play, scene, score, view, world } from './setup.js';

camera.position.set(0, 1.5, 4.2);
camera.lookAt(0, 1.2, 0);
playSounds(view);

const bricks = masonry({ rows: 20, columns: 16, size: [6, 2.8, 0.2], staggered: true });
const wall = destruction.spawn(bricks, { position: [0, 0, -0.8], substance: 'brick', anchor: { below: 0.01 } });
view.bind(wall, new THREE.MeshStandardMaterial({ color: 0xa9593a }));
for (const y of [0.7, 1.5]) block([4, 0.06, 0.5], 0x6b4a2f, [0, y - 0.03, 0]);

const outline = Array.from({ length: 9 }, (_, k) => new THREE.Vector2(0.11 + 0.05 * Math.sin(0.7 * k), 0.05 * k));
const shape = new THREE.LatheGeometry([new THREE.Vector2(), ...outline], 20);
for (let k = 0; k < 10; k++) {
  const isPrize = k === 7;
  const pot = mesh(shape, isPrize ? 'gold' : `hsl(${170 + 12 * k}, 60%, 45%)`, [
    0.8 * (k % 5) - 1.6,
    k < 5 ? 0.7 : 1.5,
    0,
  ]);
  scene.add(pot);
  view.breakable(pot, { substance: 'ceramic', userData: isPrize ? 5 : 1 });
}

const pane = mesh(new THREE.PlaneGeometry(0.7, 0.7), 0xcfeeff, [0, 1.85, 0.24]);
Object.assign(pane.material, { transparent: true, opacity: 0.3 });
scene.add(pane);
breakableGlass(view, pane, { type: 'laminated' });

let points = 0;
destruction.on('break', ({ entity, first }) => {
  if (first && typeof entity.userData === 'number') points += entity.userData;
});

onClick((ray) => {
  const hit = world.castRay(new RAPIER.Ray(ray.origin, ray.direction), 50, true);
  if (!hit) return;
  const position = ray.at(hit.timeOfImpact, new THREE.Vector3());
  const target = destruction.pick(hit.collider)?.entity;
  if (target) destruction.impact({ target, position, direction: ray.direction, radius: 0.3, energy: 250, impulse: 3 });
});

play({ beforeDraw: () => (score.value = `Score ${points}`) });
