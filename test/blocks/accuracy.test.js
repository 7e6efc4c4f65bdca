import { describe, expect, test } from 'vitest';
import { RAPIER, RAPIERS, vector } from '../support/scene.js';
import { CRASHES, SHAPES, weighted } from './crashes.js';
import { castAt, shareWithin, solidsOf, surfaceOf } from './rays.js';
import { createCar, NOSE } from './scene.js';

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  const cases = Object.keys(SHAPES).flatMap((shape) => Object.keys(CRASHES).map((crash) => [shape, crash]));
  test.each(rapier === RAPIER ? cases : cases.slice(0, 4))('rays land on the dents of a %s: %s', (shape, crash) => {
    const [velocity, obstacle, side] = CRASHES[crash](rapier);
    const desc = rapier.RigidBodyDesc.dynamic().setLinvel(...velocity);
    const settings = { 'collision.deferFrames': 1 };
    const { world, body, car, run } = createCar(rapier, { descs: weighted(SHAPES[shape](rapier)), desc, settings });
    world.createCollider(obstacle);
    run(90);

    const rays = castAt(rapier, body, car, surfaceOf(rapier, SHAPES[shape](rapier), 2500));
    const facing = vector({ x: side[0], y: side[1], z: side[2] });
    const atDent = rays.filter(({ normal, depth }) => depth > 0.02 && normal.dot(facing) > 0.7);
    expect(atDent.length).toBeGreaterThan(50);
    expect(shareWithin(rays)).toBeGreaterThanOrEqual(0.95);
    expect(shareWithin(atDent)).toBeGreaterThanOrEqual(0.95);
    expect(solidsOf(body).length).toBeLessThanOrEqual(96);
  });

  test('with collision.deform off, rays land on the undented shape', () => {
    const { body, car, run } = createCar(rapier, { settings: { 'collision.deform': false } });
    car.hit(NOSE);
    run(3);
    const rays = castAt(rapier, body, car, surfaceOf(rapier, SHAPES.box(rapier), 1000));
    expect(shareWithin(rays.filter(({ normal, depth }) => depth > 0.03 && normal.x > 0.7))).toBe(0);
  });
});

test('a tighter tolerance takes more blocks, and is kept', () => {
  const { destruction, body, car, run, blocks } = createCar(RAPIER, { settings: { 'collision.maxBlocks': 1000 } });
  const surface = surfaceOf(RAPIER, SHAPES.box(RAPIER), 2000);
  car.hit(NOSE);
  const counts = [0.05, 0.015, 0.004].map((tolerance) => {
    destruction.settings.set('collision.blockTolerance', tolerance);
    run(31);
    const rays = castAt(RAPIER, body, car, surface).filter(({ depth }) => depth > 0.02);
    expect(shareWithin(rays, tolerance)).toBeGreaterThanOrEqual(0.95);
    return blocks().length;
  });
  expect(counts[1]).toBeGreaterThan(counts[0]);
  expect(counts[2]).toBeGreaterThan(counts[1]);
});

const ODD_SHAPES = {
  'thin plate': () => RAPIER.ColliderDesc.cuboid(2, 0.01, 0.9),
  'turned box': () => RAPIER.ColliderDesc.cuboid(2, 0.5, 0.7).setRotation({ x: 0.1, y: 0.1, z: 0.05, w: 0.98869 }),
  'box along Z': () => RAPIER.ColliderDesc.cuboid(0.9, 0.7, 2.25).setTranslation(0.2, 0.5, -0.1),
};

test.each(Object.keys(ODD_SHAPES).flatMap((name) => [4, 12].map((nodes) => [name, nodes])))(
  'a %s with %i nodes each way follows one rebuild after another',
  (name, nodes) => {
    const { body, car, run } = createCar(RAPIER, {
      descs: weighted([ODD_SHAPES[name]()]),
      settings: { 'collision.rebuildInterval': 0, 'collision.rebuildThreshold': 0, 'collision.maxBlocks': 400 },
      profile: { resolution: [nodes, nodes, nodes] },
    });
    const surface = surfaceOf(RAPIER, [ODD_SHAPES[name]()], 1200);
    for (const { rest, normal } of surface.slice(0, 6)) {
      car.hit({ position: rest, direction: normal.clone().negate(), deltaV: 11 });
      run(1);
    }
    const rays = castAt(RAPIER, body, car, surface).filter(({ depth }) => depth > 0.02);
    expect(rays.length).toBeGreaterThan(30);
    expect(shareWithin(rays)).toBeGreaterThanOrEqual(0.95);
  },
);

test('blocks are fine only where the dent is', () => {
  const { car, run, blocks } = createCar();
  car.hit(NOSE);
  run(1);
  const reachesRear = (block) => block.shape.vertices.some((value, at) => at % 3 === 0 && value < 0);
  expect(blocks().length).toBeGreaterThan(5);
  expect(blocks().filter(reachesRear)).toHaveLength(1);
});

test('turned parts of a compound follow the dents, and its ball stays where it was', () => {
  const { ColliderDesc, Ball, Cuboid, Ray } = RAPIER;
  const turned = { x: 0, y: Math.sin(0.1), z: 0, w: Math.cos(0.1) };
  const descs = () => [
    ColliderDesc.compound(
      [new Cuboid(1, 0.5, 0.7), SHAPES['rounded box'](RAPIER)[0].shape, new Ball(0.2)],
      [vector({ x: 1.2, y: 0, z: 0 }), vector({ x: -0.3, y: 0, z: 0 }), vector({ x: -1, y: 1.2, z: 0 })],
      [turned, { x: 0, y: 0, z: 0, w: 1 }, turned],
    ).setTranslation(0.1, 0.2, 0),
  ];
  const { world, body, own, car, run } = createCar(RAPIER, { descs: weighted(descs()) });
  car.hit(NOSE);
  run(2);
  expect(own[0].isEnabled()).toBe(false);
  const rays = castAt(RAPIER, body, car, surfaceOf(RAPIER, descs(), 2000));
  expect(shareWithin(rays.filter(({ depth }) => depth > 0.02))).toBeGreaterThanOrEqual(0.95);
  expect(world.castRay(new Ray({ x: -0.9, y: 3, z: 0 }, { x: 0, y: -1, z: 0 }), 5, true).timeOfImpact).toBeCloseTo(
    1.4,
    4,
  );
  car.repair();
  run(1);
  expect(body.numColliders()).toBe(1);
});
