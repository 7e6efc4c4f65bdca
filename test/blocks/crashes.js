// Bodies and crashes for the tests and the benchmark. Cars lie along X, with the front at +2.25.

const SIDE_VIEW = [
  [2.25, -0.6, 0.8],
  [2.2, -0.05, 0.75],
  [1.5, 0.15, 0.85],
  [1.4, -0.7, 0.9],
  [0.5, 0.7, 0.65],
  [-1, 0.7, 0.65],
  [-1.5, -0.7, 0.9],
  [-2.15, 0.15, 0.8],
  [-2.25, -0.55, 0.8],
];

export const SHAPES = {
  box: ({ ColliderDesc }) => [ColliderDesc.cuboid(2.25, 0.7, 0.9)],
  'body and cabin': ({ ColliderDesc }) => [
    ColliderDesc.cuboid(2.25, 0.4, 0.9).setTranslation(0, -0.3, 0),
    ColliderDesc.cuboid(1.1, 0.3, 0.75).setTranslation(-0.3, 0.4, 0),
  ],
  hull: ({ ColliderDesc }) => [
    ColliderDesc.convexHull(Float32Array.from(SIDE_VIEW.flatMap(([x, y, z]) => [x, y, z, x, y, -z]))),
  ],
  'rounded box': ({ ColliderDesc }) => [ColliderDesc.roundCuboid(2.1, 0.55, 0.75, 0.15)],
};

/** Each has the car's velocity, the obstacle, and the undented normal of the side that it hits. */
export const CRASHES = {
  wall: ({ ColliderDesc }) => [[15, 0, 0], ColliderDesc.cuboid(0.5, 5, 5).setTranslation(3.5, 0, 0), [1, 0, 0]],
  pole: ({ ColliderDesc }) => [[15, 0, 0], ColliderDesc.cylinder(5, 0.15).setTranslation(3.15, 0, 0.1), [1, 0, 0]],
  'side pole': ({ ColliderDesc }) => [
    [0, 0, 10],
    ColliderDesc.cylinder(5, 0.15).setTranslation(0.1, 0, 1.7),
    [0, 0, 1],
  ],
  side: ({ ColliderDesc }) => [[0, 0, 10], ColliderDesc.cuboid(0.9, 0.4, 1).setTranslation(0, -0.2, 2.55), [0, 0, 1]],
};

export function createBody(rapier, world, descs, desc = rapier.RigidBodyDesc.dynamic()) {
  const body = world.createRigidBody(desc);
  for (const collider of descs) world.createCollider(collider, body);
  return body;
}

export const weighted = (descs) => descs.map((desc) => desc.setDensity(130));
