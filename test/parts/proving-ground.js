// A real model on Rapier's vehicle controller, as a game would set it up. It runs in Node and in a page.
import { crashable } from 'spall/three/vehicle';

/** The four-door car at life size, on the ground at the origin. It faces +Z, and its driver's door is at +X. */
export function addFourDoor({ rapier, world, view }, model, options) {
  const scale = 1.7;
  model.scale.setScalar(scale);
  const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(0, 0.6, 0).setCanSleep(false));
  // The boxes of the artist's own collision helpers.
  for (const [half, center, mass] of [
    [[0.61, 0.25, 1.21], [0, 0.09, 0.04], 1150],
    [[0.54, 0.28, 0.54], [0, 0.62, -0.26], 50],
  ]) {
    const desc = rapier.ColliderDesc.cuboid(...half.map((size) => size * scale)).setMass(mass);
    world.createCollider(desc.setTranslation(...center.map((at) => at * scale)), body);
  }
  const controller = world.createVehicleController(body);
  for (const [wheel, [x, z]] of [
    [1, 0.86],
    [-1, 0.86],
    [1, -0.79],
    [-1, -0.79],
  ].entries()) {
    const mount = { x: 0.525 * scale * x, y: 0.04, z: scale * z };
    controller.addWheel(mount, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.3, 0.23 * scale);
    controller.setWheelSuspensionStiffness(wheel, 40);
    controller.setWheelSuspensionCompression(wheel, 4);
    controller.setWheelSuspensionRelaxation(wheel, 4);
  }
  const follow = () => {
    model.position.copy(body.translation());
    model.quaternion.copy(body.rotation());
  };
  follow();
  return {
    body,
    controller,
    model,
    follow,
    car: crashable(view, model, { body, controller, animate: true, ...options }),
  };
}
