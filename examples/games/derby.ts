// A derby. The arrow keys drive the red car, and the others ram it and back off.
import RAPIER from '@dimforge/rapier3d-compat';
import { breakableFence } from 'spall/three';
import { crashable } from 'spall/three/vehicle';
import { setSurface } from 'spall/vehicle';
import * as THREE from 'three';
import { camera, destruction, floor, mesh, play, scene, score, type Triple, view, world } from './setup.js';

setSurface(destruction, floor, 'dust');
const ring = Array.from({ length: 25 }, (_, k): Triple => [14 * Math.cos(k / 3.82), 0, 14 * Math.sin(k / 3.82)]);
breakableFence(view, mesh(new THREE.BoxGeometry(1.8, 0.9, 0.08).translate(0, 0.45, 0), 'white', [0, 0, 0]), {
  path: ring,
});

/** Spall finds doors, lids, bumpers, windows and wheels by their names. A loaded glTF does as well. */
function buildModel(paint: string) {
  const model = new THREE.Group();
  const add = (name: string, size: Triple, color: string, position: Triple) =>
    model.add(Object.assign(mesh(new THREE.BoxGeometry(...size), color, position), { name }));
  add('body', [4, 0.55, 1.7], paint, [0, 0, 0]);
  add('roof', [1.8, 0.06, 1.5], paint, [-0.3, 0.8, 0]);
  add('hood', [1.2, 0.05, 1.5], paint, [1.35, 0.3, 0]);
  add('trunk', [0.7, 0.05, 1.5], paint, [-1.6, 0.3, 0]);
  for (const side of [-1, 1]) {
    add('door', [1.1, 0.5, 0.05], 'ivory', [0, 0.02, 0.87 * side]);
    add('bumper', [0.15, 0.2, 1.75], 'silver', [2.05 * side, -0.15, 0]);
    add('window', [1.75, 0.5, 0.02], '#234', [-0.3, 0.53, 0.73 * side]);
    add('windshield', [0.02, 0.5, 1.44], '#234', [0.88 * side - 0.3, 0.53, 0]);
  }
  return model;
}

function addCar(paint: string, x: number, z: number, heading: number) {
  const turn = new THREE.Quaternion().setFromAxisAngle(THREE.Object3D.DEFAULT_UP, heading);
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0.7, z).setRotation(turn));
  world.createCollider(RAPIER.ColliderDesc.cuboid(2.1, 0.3, 0.88).setMass(1100), body);
  const controller = world.createVehicleController(body);
  const model = buildModel(paint);
  for (let wheel = 0; wheel < 4; wheel++) {
    const hub = new THREE.Vector3(wheel < 2 ? 1.3 : -1.3, -0.1, wheel % 2 ? 0.8 : -0.8);
    controller.addWheel(hub, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.25, 0.35);
    controller.setWheelSuspensionStiffness(wheel, 30);
    const tire = new THREE.CylinderGeometry(0.35, 0.35, 0.25, 24).rotateX(Math.PI / 2);
    model.add(Object.assign(mesh(tire, '#222', [hub.x, -0.3, hub.z]), { name: 'wheel' }));
  }
  scene.add(model);
  const car = crashable(view, model, { body, controller, animate: true, profile: { stiffness: 0.6 } });

  const drive = (throttle: number, steering: number) => {
    for (const wheel of [0, 1]) controller.setWheelSteering(wheel, THREE.MathUtils.clamp(steering, -0.5, 0.5));
    for (const wheel of [2, 3]) controller.setWheelEngineForce(wheel, 6500 * throttle);
    controller.updateVehicle(world.timestep, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS);
  };
  return { car, body, model, drive, reverseSteps: 0 };
}

const player = addCar('crimson', -10, 0, 0);
const rivals = [addCar('royalblue', 10, 0.6, Math.PI), addCar('orange', 2, -11, -Math.PI / 2)];

const keys: Record<string, number> = { ArrowUp: 0, ArrowDown: 0, ArrowLeft: 0, ArrowRight: 0 };
addEventListener('keydown', ({ key }) => (keys[key] = 1));
addEventListener('keyup', ({ key }) => (keys[key] = 0));

let dealt = 0;
destruction.on('dent', ({ entity, depth }) => {
  const rival = rivals.find(({ car }) => car === entity);
  if (!rival) return;
  dealt += depth;
  rival.reverseSteps = 90;
});

play({
  beforeStep() {
    player.drive(keys.ArrowUp - keys.ArrowDown, keys.ArrowLeft - keys.ArrowRight);
    for (const rival of rivals) {
      const prey = rival.model.worldToLocal(player.model.position.clone());
      if (rival.reverseSteps-- > 0) rival.drive(-0.5, 0);
      else rival.drive(1, Math.atan2(-prey.z, prey.x));
    }
  },
  beforeDraw() {
    for (const { model, body } of [player, ...rivals]) {
      model.position.copy(body.translation());
      model.quaternion.copy(body.rotation());
    }
    camera.position.copy(player.model.position).add({ x: -3, y: 5, z: 8 });
    camera.lookAt(player.model.position);
    const loose = rivals.flatMap(({ car }) => car.parts).filter(({ state }) => state !== 'latched');
    score.value = `Dents dealt ${Math.round(100 * dealt)} cm, parts knocked loose ${loose.length}`;
  },
});
