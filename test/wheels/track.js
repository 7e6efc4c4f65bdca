// Cars on Rapier's vehicle controller, with models, in a scene with no renderer. Benchmarks use their own.
import { DestructionView } from 'spall/three';
import { bindWheels, dentable } from 'spall/three/vehicle';
import { addWheels, deformable, setSurface } from 'spall/vehicle';
import * as THREE from 'three';
import { createScene, RAPIER } from '../support/scene.js';

export const RADIUS = 0.35;
/** Front first. The car faces +X, and its origin is on the ground. */
export const HUBS = [1.35, -1.35].flatMap((x) => [0.8, -0.8].map((z) => ({ x, y: RADIUS, z })));
export const BOX = { min: [-2.25, 0.25, -0.9], max: [2.25, 1.4, 0.9] };
const [SPRING, STIFFNESS] = [0.3, 40];
/** Rapier's springs push with stiffness × mass for each meter. */
const SAG = 9.81 / (4 * STIFFNESS);

export function wheeledModel() {
  const paint = new THREE.MeshStandardMaterial();
  const model = new THREE.Group().add(
    new THREE.Mesh(new THREE.BoxGeometry(4.5, 1.15, 1.8).translate(0, 0.825, 0), paint),
  );
  for (const [index, hub] of HUBS.entries()) {
    const wheel = new THREE.Mesh(new THREE.CylinderGeometry(RADIUS, RADIUS, 0.24, 24).rotateX(Math.PI / 2), paint);
    wheel.name = `wheel_${index}`;
    wheel.position.copy(hub);
    model.add(wheel);
  }
  return model;
}

export function addController(world, body, hubs = HUBS, radius = RADIUS, axle = { x: 0, y: 0, z: 1 }) {
  const controller = world.createVehicleController(body);
  for (const [wheel, hub] of hubs.entries()) {
    controller.addWheel({ ...hub, y: hub.y + SPRING - SAG }, { x: 0, y: -1, z: 0 }, axle, SPRING, radius);
    controller.setWheelSuspensionStiffness(wheel, STIFFNESS);
    controller.setWheelSuspensionCompression(wheel, 4);
    controller.setWheelSuspensionRelaxation(wheel, 4);
  }
  return controller;
}

export function createTrack({ rapier = RAPIER, surface, ...options } = {}) {
  const base = createScene(rapier, { floor: false, ...options });
  const { world, destruction } = base;
  const ground = world.createCollider(rapier.ColliderDesc.cuboid(500, 0.5, 500).setTranslation(0, -0.5, 0));
  if (surface) setSurface(destruction, ground, surface);
  // Rays miss a collider until the world has stepped.
  world.step();
  const camera = new THREE.PerspectiveCamera(60, 1, 0.1, 1000);
  const scene = new THREE.Scene();
  const cars = [];
  let view;

  function chassis(type, [x, y, z]) {
    const body = world.createRigidBody(rapier.RigidBodyDesc[type]().setTranslation(x, y, z).setCanSleep(false));
    world.createCollider(rapier.ColliderDesc.cuboid(2.25, 0.3, 0.9).setTranslation(0, 0.6, 0).setMass(1200), body);
    return body;
  }

  const track = {
    ...base,
    ground,
    camera,
    scene,
    chassis,
    get view() {
      view ??= new DestructionView(destruction);
      scene.add(view);
      return view;
    },
    /** `speed` is held, along X. With a `model` it is drawn. Unless it is `sprung`, it glides with no controller. */
    car({ at = [0, 0, 0], speed = 0, id, profile, model, sprung = true, ...options } = {}) {
      const body = chassis(sprung ? 'dynamic' : 'kinematicVelocityBased', at);
      const controller = sprung ? addController(world, body) : undefined;
      const dents = { id, body, profile: { box: BOX, ...profile } };
      const car = { body, controller, model, speed };
      if (model) {
        scene.add(model);
        model.position.set(...at);
        car.entity = dentable(track.view, model, dents);
        car.wheels = bindWheels(track.view, car.entity, model, { controller, animate: sprung, ...options });
      } else {
        car.entity = deformable(destruction, dents);
        car.poses = sprung ? undefined : HUBS.map((hub) => ({ localPosition: { ...hub }, radius: RADIUS }));
        car.wheels = addWheels(car.entity, { controller, poses: car.poses, ...options });
      }
      cars.push(car);
      return car;
    },
    /** `each` is called before each step. */
    drive(seconds, each) {
      for (let step = 0; step < Math.round(60 * seconds); step++) {
        each?.(step);
        const live = cars.filter(({ body }) => body.isValid());
        for (const { body, controller, speed } of live) {
          if (speed !== undefined) body.setLinvel({ x: speed, y: body.linvel().y, z: 0 }, true);
          if (controller?.raw) controller.updateVehicle(world.timestep, rapier.QueryFilterFlags.EXCLUDE_SENSORS);
        }
        destruction.step();
        for (const { body, model } of live) {
          model?.position.copy(body.translation());
          model?.quaternion.copy(body.rotation());
        }
        view?.update(camera);
      }
    },
    look(from, at) {
      camera.position.set(...from);
      camera.lookAt(...at);
    },
    counters: (group) => destruction.stats().counters[group],
  };
  return track;
}
