// A car with all that `crashable` looks for, on Rapier's vehicle controller. It faces +X.
import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial } from 'three';

const RADIUS = 0.35;
const HUBS = [1.35, -1.35].flatMap((x) => [0.8, -0.8].map((z) => ({ x, y: RADIUS, z })));

function build() {
  const paint = new MeshStandardMaterial();
  const named = (name, geometry) => Object.assign(new Mesh(geometry, paint), { name });
  const box = (name, size, ...at) => named(name, new BoxGeometry(...size).translate(...at));
  const disc = (name, radius) => named(name, new CylinderGeometry(radius, radius, 0.24, 24).rotateX(Math.PI / 2));
  const doors = [0.5, -0.5].flatMap((x) =>
    [0.88, -0.88].map((z) => {
      const door = box('door', [0.95, 0.55, 0.06], x, 0.62, z).add(box('window', [0.8, 0.4, 0.01], x, 1.12, 0.9 * z));
      return x > 0 ? door.add(box('mirror', [0.08, 0.1, 0.16], 0.85, 0.95, 1.12 * z)) : door;
    }),
  );
  const wheels = HUBS.map((hub) => {
    const wheel = Object.assign(new Group(), { name: 'wheel' }).add(disc('tire', RADIUS), disc('rim', 0.22));
    wheel.position.copy(hub);
    return wheel;
  });
  return new Group().add(
    box('body', [4.3, 0.6, 1.7], 0, 0.58, 0),
    box('roof', [1.9, 0.06, 1.5], 0, 1.36, 0),
    box('hood', [1.1, 0.04, 1.5], 1.58, 0.9, 0),
    box('trunk', [1.1, 0.04, 1.5], -1.58, 0.9, 0),
    ...[1, -1].map((end) => box('bumper', [0.12, 0.15, 1.7], 2.2 * end, 0.45, 0)),
    ...[1, -1].map((end) => box('windshield', [0.01, 0.42, 1.4], 0.98 * end, 1.12, 0)),
    ...doors,
    ...wheels,
  );
}

const original = build();

/** 26 meshes: four doors, two mirrors, a hood, a trunk, two bumpers, six windows and four wheels. */
export function createSedan(rapier, world, x, z, heading, canSleep) {
  const model = original.clone();
  model.position.set(x, 0, z);
  model.rotation.y = heading;
  const desc = rapier.RigidBodyDesc.dynamic().setTranslation(x, 0, z).setRotation(model.quaternion);
  const body = world.createRigidBody(desc.setCanSleep(canSleep));
  world.createCollider(rapier.ColliderDesc.cuboid(2.25, 0.3, 0.9).setTranslation(0, 0.6, 0).setMass(1200), body);
  world.createCollider(rapier.ColliderDesc.cuboid(1, 0.25, 0.8).setTranslation(0, 1.15, 0).setMass(50), body);
  const controller = world.createVehicleController(body);
  for (const [wheel, hub] of HUBS.entries()) {
    controller.addWheel({ ...hub, y: hub.y + 0.24 }, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, RADIUS);
    controller.setWheelSuspensionStiffness(wheel, 40);
    controller.setWheelSuspensionCompression(wheel, 4);
    controller.setWheelSuspensionRelaxation(wheel, 4);
  }
  return { model, body, controller };
}
