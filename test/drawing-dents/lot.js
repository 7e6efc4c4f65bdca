// Cars in a scene with no gravity and no renderer.
import { DestructionView } from 'spall/three';
import { dentable } from 'spall/three/vehicle';
import * as THREE from 'three';
import { createScene, RAPIER } from '../support/scene.js';

/** 4 × 1 × 2 m, in twelve triangles. */
export const boxCar = () => new THREE.Mesh(new THREE.BoxGeometry(4, 1, 2), new THREE.MeshStandardMaterial());

export function createLot(settings) {
  const { world, destruction } = createScene(RAPIER, { gravity: 0, settings });
  const [view, camera] = [new DestructionView(destruction), new THREE.PerspectiveCamera()];
  const scene = new THREE.Scene().add(view);
  function createBody(x = 0, half = [2, 0.5, 1]) {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0, 0));
    world.createCollider(RAPIER.ColliderDesc.cuboid(...half).setMass(1200), body);
    return body;
  }
  function draw() {
    view.update(camera);
    scene.updateMatrixWorld();
  }
  /** The first thing that a ray meets, of those that a camera would see. */
  const cast = (from, direction) =>
    new THREE.Raycaster(new THREE.Vector3(...from), new THREE.Vector3(...direction)).intersectObject(scene)[0];

  return {
    world,
    destruction,
    view,
    camera,
    scene,
    createBody,
    draw,
    cast,
    add(model, { x = 0, half, ...options } = {}) {
      const body = createBody(x, half);
      scene.add(model);
      model.position.x = x;
      return { model, body, x, dents: dentable(view, model, { body, ...options }) };
    },
    /** Hits each car's +X end. */
    crash(...cars) {
      for (const { dents, x } of cars) dents.hit({ position: [x + 2, 0, 0], direction: [-1, 0, 0], deltaV: 15 });
      destruction.step();
      draw();
    },
    isDented: ({ x }) => cast([x + 5, 0.01, 0.02], [-1, 0, 0]).point.x < x + 1.9,
  };
}
