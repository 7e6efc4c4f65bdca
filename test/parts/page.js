import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { crashable, dentedModel } from 'spall/three/vehicle';
import * as THREE from 'three';
import { hatchback } from './hatchback.js';

await Promise.all([init(), RAPIER.init()]);

/** Seen from above, where the door's outline shows both its angle and its dent. */
export function openDoor() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(128, 128);
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1)
    .translateY(5)
    .translateZ(1)
    .rotateX(-Math.PI / 2);
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.fixed());
  world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.5, 1), body);
  const destruction = createDestruction({ rapier: RAPIER, world, settings: { 'collision.deferFrames': 0 } });
  const [view, model, white] = [new DestructionView(destruction), hatchback(), new THREE.MeshBasicMaterial()];
  model.traverse((node) => node.isMesh && Object.assign(node, { material: white }));
  const scene = new THREE.Scene().add(view, model);
  const outline = (shown) => {
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * 128 * 128)];
    renderer.render(shown, camera);
    gl.readPixels(0, 0, 128, 128, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.filter((_, at) => at % 4 === 0).map((red) => red > 0);
  };
  const apart = (a, b) => a.filter((value, at) => value !== b[at]).length;

  const car = crashable(view, model, { body });
  const whole = outline(scene);
  const start = { ...renderer.info.memory };
  car.hit({ position: [-0.3, 0, 1], direction: [0, 0, -1], deltaV: 8, radius: 0.1 });
  car.parts[0].damage(0.25);
  for (let step = 0; step < 120; step++) destruction.step();
  view.update(camera);
  const drawn = outline(scene);
  const baked = dentedModel(view, car);
  const expected = outline(baked);
  for (const { geometry } of baked.children) geometry.dispose();
  view.dispose();
  outline(scene);
  return { changed: apart(whole, drawn), wrong: apart(expected, drawn), start, end: { ...renderer.info.memory } };
}
