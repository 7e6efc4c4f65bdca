// The README's code, in Node. The argument names the Rapier package.
import assert from 'node:assert/strict';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';

const { default: RAPIER } = await import(process.argv[2]);
await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.cuboid(5, 0.5, 5).setTranslation(0, -0.5, 0));
const outline = [
  [0, 0],
  [0.1, 0],
  [0.13, 0.4],
  [0.122, 0.4],
  [0.092, 0.008],
  [0, 0.008],
];
const vase = new THREE.Mesh(new THREE.LatheGeometry(outline.map(([x, y]) => new THREE.Vector2(x, y))));
const scene = new THREE.Scene().add(vase.translateY(2));
const camera = new THREE.PerspectiveCamera();

await init();
const destruction = createDestruction({ rapier: RAPIER, world });
const view = new DestructionView(destruction);
scene.add(view);
view.breakable(vase, { substance: 'ceramic' });
for (let frame = 0; frame < 90; frame++) {
  destruction.step();
  view.update(camera);
}

assert.ok(destruction.stats().bodies >= 5, `The vase is in ${destruction.stats().bodies} pieces.`);
assert.equal(vase.visible, false);
assert.equal(view.children.filter((child) => child.name !== 'particles').length, 2);
