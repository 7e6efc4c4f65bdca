import { assemble, fracture } from 'spall';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { volumeOf } from '../support/measure.js';
import { range } from '../support/random.js';
import { createScene, momentumOf, RAPIERS, vector } from '../support/scene.js';
import { box, knot, torus, vase } from '../support/shapes.js';

const VASE = fracture(vase());
const BLOCK = fracture(box(), { pieces: 40 });
const SHATTER = { position: [0, 0.2, 0], radius: 5, energy: 1e9 };

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  describe.each([0.002, 0.006, 0.02])('a ceramic vase with a wall of %f m', (wall) => {
    const drop = (height, seed, steps = 180) => {
      const scene = createScene(rapier);
      const asset = fracture(vase(wall), { seed });
      const entity = scene.destruction.spawn(asset, { substance: 'ceramic', position: [0, height, 0] });
      const damage = scene.record('damage');
      scene.run(steps);
      return { share: entity.state().bodies / asset.leaves.length, bodies: entity.state().bodies, damage };
    };

    test.each(range(3))('survives a drop of 5 cm (seed %i)', (seed) => {
      expect(drop(0.05, seed)).toMatchObject({ bodies: 1, damage: [] });
    });

    test.each(range(3))('shatters from 2 m (seed %i)', (seed) => {
      expect(drop(2, seed).share).toBeGreaterThan(0.6);
    });

    test('never breaks at rest', () => {
      expect(drop(0, 0, 1200)).toMatchObject({ bodies: 1, damage: [] });
    });
  });

  test('a vase shatters on a floor made of triangles', () => {
    const { world, destruction, run } = createScene(rapier, { floor: false });
    const points = Float32Array.of(-9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9);
    world.createCollider(rapier.ColliderDesc.trimesh(points, Uint32Array.of(0, 2, 1, 0, 3, 2)));
    const entity = destruction.spawn(VASE, { substance: 'ceramic', position: [0, 2, 0] });
    run(90);
    expect(entity.state().bodies).toBeGreaterThan(10);
  });

  test('a vase holds up a resting weight many times its own', () => {
    const { world, destruction, run } = createScene(rapier);
    const entity = destruction.spawn(VASE, { substance: 'ceramic' });
    const weight = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(0, 0.45, 0));
    world.createCollider(rapier.ColliderDesc.cuboid(0.1, 0.05, 0.1).setMass(60), weight);
    run(300);
    expect(entity.state().bodies).toBe(1);
    expect(weight.translation().y).toBeGreaterThan(0.43);
  });

  test.each([
    ['vase', vase()],
    ['torus', torus()],
    ['knot', knot()],
    ['cube', box()],
  ])('a %s broken with no impulse keeps its mass, and its pieces stay put', (_, mesh) => {
    const { destruction, run, bodiesOf, massOf } = createScene(rapier, { gravity: 0 });
    const asset = fracture(mesh);
    const entity = destruction.spawn(asset, { substance: 'ceramic' });
    run(1);
    const mass = 2400 * volumeOf(mesh);
    expect(massOf(entity) / mass).toBeCloseTo(1, 4);
    destruction.impact(SHATTER);
    run(61);
    expect(entity.state().bodies).toBe(asset.leaves.length);
    expect(massOf(entity) / mass).toBeCloseTo(1, 4);
    const bodies = bodiesOf(entity);
    for (const [index, leaf] of asset.leaves.entries()) {
      expect(vector(bodies[index].worldCom()).distanceTo(leaf.centroid)).toBeLessThan(0.01);
    }
  });

  test('rough pieces with sliver faces stay put, even when they are awake', () => {
    const { destruction, run, bodiesOf } = createScene(rapier, { gravity: 0 });
    const asset = fracture(box(2, 1.5, 0.2), { pieces: 5, levels: [{ pieces: 5 }], roughness: 1, seed: 7 });
    const entity = destruction.spawn(asset);
    destruction.impact(SHATTER);
    run(1);
    for (const body of bodiesOf(entity)) body.wakeUp();
    run(60);
    const drifts = bodiesOf(entity).map((body, leaf) =>
      vector(body.worldCom()).distanceTo(asset.leaves[leaf].centroid),
    );
    expect(Math.max(...drifts)).toBeLessThan(0.01);
  });

  test('a light hit chips a corner, and a heavy one shatters', () => {
    const { destruction, run, record } = createScene(rapier, { gravity: 0 });
    const entity = destruction.spawn(BLOCK, { substance: 'concrete' });
    const breaks = record('break');
    const corner = new Vector3(0.5, 0.5, 0.5);
    destruction.impact({ position: corner, energy: 4000 });
    run(1);
    const chipped = BLOCK.leaves.filter((leaf) => breaks[0].parts.includes(leaf.id));
    expect(chipped.length).toBeLessThan(5);
    for (const leaf of chipped) expect(corner.distanceTo(leaf.centroid)).toBeLessThan(0.6);

    destruction.impact({ position: corner, energy: 100_000, radius: 2 });
    run(1);
    expect(entity.state().bodies).toBe(40);
    expect(breaks.map((event) => event.first)).toEqual([true, false]);
  });

  test('pieces inherit the motion of what they left', () => {
    const { destruction, run, bodiesOf } = createScene(rapier, { gravity: 0 });
    const entity = destruction.spawn(BLOCK, { position: [1, 2, 3], scale: [1, 2, 0.5] });
    run(1);
    const [whole] = bodiesOf(entity);
    whole.setLinvel({ x: 3, y: 0, z: -1 }, true);
    whole.setAngvel({ x: 0, y: 2, z: 0 }, true);
    const [momentum, center] = [momentumOf([whole]), vector(whole.worldCom())];
    destruction.impact({ ...SHATTER, position: center });
    destruction.beforeStep();

    expect(bodiesOf(entity)).toHaveLength(40);
    for (const body of bodiesOf(entity)) {
      const expected = new Vector3(0, 2, 0).cross(vector(body.worldCom()).sub(center)).add({ x: 3, y: 0, z: -1 });
      expect(expected.distanceTo(body.linvel())).toBeLessThan(1e-4);
      expect(body.angvel().y).toBeCloseTo(2, 5);
    }
    expect(momentumOf(bodiesOf(entity)).distanceTo(momentum) / momentum.length()).toBeLessThan(1e-5);
  });

  test('an impulse is one budget, however many pieces share it', () => {
    const { destruction, run, bodiesOf } = createScene(rapier, { gravity: 0 });
    const entities = [0, 1.2].map((x) => destruction.spawn(BLOCK, { position: [x, 0, 0] }));
    destruction.impact({ ...SHATTER, impulse: 900, direction: [0, 0, 2] });
    run(1);
    expect(momentumOf(entities.flatMap(bodiesOf)).distanceTo({ x: 0, y: 0, z: 900 })).toBeLessThan(1);
  });

  test('an impulse with no direction pushes outward', () => {
    const { destruction, bodiesOf } = createScene(rapier, { gravity: 0 });
    const entity = destruction.spawn(BLOCK);
    destruction.impact({ ...SHATTER, position: [0, 0, 0], impulse: 900, direction: [0, 0, 0] });
    destruction.beforeStep();
    for (const body of bodiesOf(entity))
      expect(vector(body.linvel()).angleTo(vector(body.worldCom()))).toBeLessThan(0.01);
  });

  describe('a ball and a pane', () => {
    const PANE = fracture(box(2, 2, 0.02), { pieces: 80 });
    const shoot = (speed, options) => {
      const scene = createScene(rapier, { gravity: 0 });
      const pane = scene.destruction.spawn(PANE, { substance: 'glass', ...options });
      const ball = scene.ball({ position: [0.1, 0.2, -0.5], velocity: [0, 0, speed], mass: 20, radius: 0.15 });
      scene.run(Math.ceil(90 / speed) + 20);
      return { ...scene, pane, ball };
    };

    test('a fast ball goes through with the energy left', () => {
      const { ball, pane } = shoot(12, { body: 'fixed' });
      expect(pane.state().bodies).toBeGreaterThan(5);
      expect(ball.translation().z).toBeGreaterThan(1);
      expect(ball.linvel().z).toBeGreaterThan(7);
      expect(ball.linvel().z).toBeLessThan(12);
    });

    test('a tougher pane takes more of its speed, and a metal one stops it', () => {
      const speedAfter = (substance) => shoot(12, { body: 'fixed', substance }).ball.linvel().z;
      expect(speedAfter({ base: 'glass', toughness: 3000 })).toBeLessThan(speedAfter('glass') - 0.5);
      expect(speedAfter('metal')).toBeLessThan(0.1);
    });

    test('a slow ball bounces off', () => {
      const { ball, pane } = shoot(1, { body: 'fixed' });
      expect(pane.state().revision).toBe(0);
      expect(ball.linvel().z).toBeLessThan(0.01);
    });

    test('momentum is kept through the break, and energy is not gained', () => {
      const { ball, pane, bodiesOf } = shoot(12, { body: 'dynamic' });
      const bodies = [ball, ...bodiesOf(pane)];
      expect(bodies.length).toBeGreaterThan(5);
      expect(momentumOf(bodies).distanceTo({ x: 0, y: 0, z: 240 })).toBeLessThan(2.4);
      const energy = bodies.reduce((total, body) => total + 0.5 * body.mass() * vector(body.linvel()).lengthSq(), 0);
      expect(energy).toBeLessThan(0.5 * 20 * 12 ** 2);
    });
  });

  test('a ball that drives a loose piece against a wall hits the wall with its own energy', () => {
    const { destruction, run, ball, bodiesOf } = createScene(rapier, { gravity: 0 });
    const parts = ['loose', 'wall', 'base'].map((id, at) => ({ id, mesh: box(0.2, 0.2, 0.2, [0, 0, 0.2 * at]) }));
    const post = destruction.spawn(assemble(parts), { anchor: { parts: ['base'] }, bondHealth: 1000 });
    post.damagePart('loose', 1000);
    run(1);
    // The two close at a speed too low to count, and the piece alone has too little energy to do much.
    const piece = bodiesOf(post).find((body) => body.isDynamic());
    piece.setTranslation({ x: 0, y: 0, z: -0.5 }, true);
    piece.setLinvel({ x: 0, y: 0, z: 5 }, true);
    ball({ position: [0, 0, -0.7], velocity: [0, 0, 5], mass: 40 });
    let joules = 0;
    destruction.on('damage', ({ amount }) => {
      joules += 1000 * amount;
    });
    run(20);
    const [ofPiece, ofBall] = [piece.mass(), 40].map((mass) => 0.5 * mass * 5 ** 2);
    expect(joules).toBeGreaterThan(0.5 * ofPiece);
    expect(joules).toBeLessThan(0.5 * (ofPiece + ofBall));
  });

  test.each(range(5))('a cannonball goes through a concrete wall, which stands (seed %i)', (seed) => {
    const { destruction, run, ball, bodiesOf } = createScene(rapier);
    const wall = destruction.spawn(fracture(box(6, 4, 0.2, [0, 2, 0]), { pieces: 300, seed }), {
      anchor: { below: 0.1 },
    });
    const shot = ball({ position: [0, 2, -2], velocity: [0, 0, 40], mass: 60, radius: 0.15 });
    run(30);
    expect(shot.translation().z).toBeGreaterThan(2);
    const fixed = bodiesOf(wall).filter((body) => body.isFixed());
    expect(fixed.reduce((total, body) => total + body.mass(), 0)).toBeGreaterThan(0.5 * 2400 * 4.8);
  });
});
