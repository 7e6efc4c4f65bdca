import { fracture } from 'spall';
import { describe, expect, test } from 'vitest';
import { createScene, RAPIERS, vector } from '../support/scene.js';
import { box, vase } from '../support/shapes.js';

const BLOCK = fracture(box());
const VASE = fracture(vase());

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  const throwAtBlock = (options, { speed = 8, settings } = {}) => {
    const scene = createScene(rapier, { gravity: 0, settings });
    const block = scene.destruction.spawn(BLOCK, { substance: 'glass', ...options });
    const ball = scene.ball({ position: [0, 0, -0.8], velocity: [0, 0, speed], mass: 50 });
    const contacts = scene.record('contact');
    scene.run(Math.ceil(20 / speed) + 5);
    return { ...scene, block, ball, contacts };
  };

  test('a contact event gives both parties, the point, the normal and the joules', () => {
    const { block, ball, contacts } = throwAtBlock({ body: 'fixed', collisionDamage: false });
    expect(contacts).toHaveLength(1);
    expect(contacts[0]).toMatchObject({ entity: block, otherCollider: ball.collider(0).handle, other: undefined });
    expect(vector(contacts[0].position).distanceTo({ x: 0, y: 0, z: -0.5 })).toBeLessThan(0.11);
    expect(vector(contacts[0].normal).distanceTo({ x: 0, y: 0, z: -1 })).toBeLessThan(1e-3);
    expect(contacts[0].energy / (0.5 * 50 * 8 ** 2)).toBeCloseTo(1, 1);
    expect(block.state()).toMatchObject({ revision: 0, bodies: 1 });
  });

  test('between two free bodies, the joules are those of their reduced mass', () => {
    const { contacts } = throwAtBlock({ substance: { density: 50 }, collisionDamage: false });
    expect(contacts[0].energy / (0.5 * 25 * 8 ** 2)).toBeCloseTo(1, 1);
  });

  test('a falling object reports its own energy, and nothing once it rests', () => {
    const { destruction, run, record, massOf, ground } = createScene(rapier);
    const entity = destruction.spawn(VASE, { substance: 'ceramic', position: [0, 1, 0], collisionDamage: false });
    const contacts = record('contact');
    run(200);
    expect(contacts[0].otherCollider).toBe(ground.handle);
    expect(contacts[0].energy / (massOf(entity) * 9.81)).toBeGreaterThan(0.85);
    expect(contacts[0].energy / (massOf(entity) * 9.81)).toBeLessThan(1.15);
    contacts.length = 0;
    run(200);
    expect(contacts).toEqual([]);
  });

  test('the game can turn a contact into an impact of its own', () => {
    const { destruction, run, ball } = createScene(rapier, { gravity: 0 });
    const block = destruction.spawn(BLOCK, { substance: 'glass', body: 'fixed', collisionDamage: false });
    destruction.on('contact', ({ entity, position, energy }) =>
      destruction.impact({ target: entity, position, energy }),
    );
    ball({ position: [0, 0, -0.8], velocity: [0, 0, 8], mass: 50 });
    run(8);
    expect(block.state().bodies).toBeGreaterThan(1);
  });

  test('two destructibles that collide each hear of the other, and both break', () => {
    const { destruction, run, record, bodiesOf } = createScene(rapier, { gravity: 0 });
    const [left, right] = [-0.7, 0.7].map((x) =>
      destruction.spawn(BLOCK, { substance: 'ceramic', position: [x, 0, 0] }),
    );
    const [contacts, breaks] = [record('contact'), record('break')];
    run(1);
    bodiesOf(left)[0].setLinvel({ x: 8, y: 0, z: 0 }, true);
    run(8);
    const heard = contacts.slice(0, 2).map(({ entity, other, normal }) => [entity.id, other.id, Math.round(normal.x)]);
    expect(heard.sort()).toEqual([
      [left.id, right.id, 1],
      [right.id, left.id, -1],
    ]);
    expect(
      breaks
        .filter((event) => event.first)
        .map((event) => [event.entity.id, event.instigator.id])
        .sort(),
    ).toEqual([
      [left.id, right.id],
      [right.id, left.id],
    ]);
  });

  test('a kinematic bat breaks what it hits', () => {
    const { world, destruction, run } = createScene(rapier, { gravity: 0 });
    const entity = destruction.spawn(VASE, { substance: 'ceramic' });
    const bat = world.createRigidBody(
      rapier.RigidBodyDesc.kinematicVelocityBased().setTranslation(-0.5, 0.15, 0).setLinvel(7, 0, 0),
    );
    world.createCollider(rapier.ColliderDesc.cuboid(0.1, 0.05, 0.5), bat);
    run(10);
    expect(entity.state().bodies).toBeGreaterThan(3);
  });

  test('a slow but far heavier body breaks what a light one of its speed cannot', () => {
    const bodiesAfter = (mass) => {
      const { destruction, run, ball } = createScene(rapier, { gravity: 0 });
      const pane = destruction.spawn(fracture(box(1, 1, 0.01)), { substance: 'glass', body: 'fixed' });
      ball({ position: [0, 0, -0.2], velocity: [0, 0, 1], mass });
      run(20);
      return pane.state().bodies;
    };
    expect(bodiesAfter(10)).toBe(1);
    expect(bodiesAfter(2000)).toBeGreaterThan(5);
  });

  test('contacts.minSpeed hides slower collisions', () => {
    const count = (settings) => throwAtBlock({ body: 'fixed' }, { speed: 1, settings }).contacts.length;
    expect([count({}), count({ 'contacts.minSpeed': 1.5 })]).toEqual([1, 0]);
  });

  test('contacts.damageShare scales the damage', () => {
    const damageAt = (share) => {
      const { destruction, run, ball, record } = createScene(rapier, {
        gravity: 0,
        settings: { 'contacts.damageShare': share },
      });
      destruction.spawn(BLOCK, { substance: { safeSpeed: 0 }, energyPerHealth: 1e4, body: 'fixed' });
      const damage = record('damage');
      ball({ position: [0, 0, -0.8], velocity: [0, 0, 8], mass: 50 });
      run(8);
      return damage[0]?.amount ?? 0;
    };
    expect([0, 0.25, 1].map(damageAt)).toEqual([0, expect.closeTo(0.04, 2), expect.closeTo(0.16, 2)]);
  });
});
