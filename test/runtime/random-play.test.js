import { fracture, masonry } from 'spall';
import { DestructionView } from 'spall/three';
import { MeshBasicMaterial, PerspectiveCamera } from 'three';
import { describe, expect, test } from 'vitest';
import { range, seeded } from '../support/random.js';
import { createScene, RAPIERS } from '../support/scene.js';
import { box } from '../support/shapes.js';

const ASSETS = [
  fracture(box(1, 1, 1, [0, 0.5, 0]), { pieces: 8 }),
  fracture(box(1, 1, 1, [0, 0.5, 0]), { pieces: 1 }),
  fracture(box(1, 1, 1, [0, 0.5, 0]), { levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 1] }] }),
  masonry({ rows: 4, columns: 3, size: [1, 1, 0.3] }),
];

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each(range(12))('random calls keep every part on a live body, and leave nothing behind (seed %i)', (seed) => {
    const settings = {
      'debris.maxBodies': 40,
      'structure.tileChunks': 5,
      'structure.searchBudget': seed % 3 ? 1e5 : 12,
    };
    const { world, destruction, ball } = createScene(rapier, { settings });
    const [view, camera, material] = [
      new DestructionView(destruction),
      new PerspectiveCamera(),
      new MeshBasicMaterial(),
    ];
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const place = () => [pick([0, 1, 2]), pick([0, 1]), pick([0, 1])];
    const [live, own] = [[], []];
    const some = (act) => () => live.length > 0 && act(pick(live));

    function spawn(
      asset = pick(ASSETS),
      position = place(),
      type = pick(['fixed', 'fixed', 'dynamic', 'kinematic', 'lent', 'lent fixed']),
    ) {
      let body = type;
      if (type.startsWith('lent')) {
        body = world.createRigidBody(
          rapier.RigidBodyDesc[type === 'lent' ? 'dynamic' : 'fixed']().setTranslation(...position),
        );
        if (random() < 0.7)
          world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5, 0.15).setTranslation(0, 0.5, 0).setMass(50), body);
        own.push(body);
      }
      const anchor = type === 'fixed' ? pick([undefined, 'world', { below: 0.1 }]) : undefined;
      const entity = destruction.spawn(asset, {
        position,
        body,
        anchor,
        substance: 'ceramic',
        maxBodies: pick([undefined, 4]),
      });
      view.bind(entity, material);
      live.push({ entity, asset, position, type });
      return entity;
    }
    const dispose = (one) => live.splice(live.indexOf(one), 1) && one.entity.dispose();
    const actions = [
      () => live.length < 6 && spawn(),
      () => live.length < 6 && spawn(),
      () => destruction.impact({ position: place(), radius: 1, energy: 10 ** (4 * random()), impulse: 50 * random() }),
      () =>
        destruction.impact({ position: place(), hitPoints: 3 * random() * (live[0]?.entity.hitPoints.threshold ?? 1) }),
      () => own.push(ball({ position: [random() * 2, 0.6, -1], velocity: [0, 0, 20] })),
      some(({ entity, asset }) => entity.damagePart(pick(asset.chunks).id, 2 * random())),
      some(({ entity }) => random() < 0.3 && entity.retireDebris()),
      some((one) => random() < 0.4 && dispose(one)),
      some(({ entity }) => {
        const handle = pick(Object.values(entity.state().parts));
        if (handle !== undefined && random() < 0.3) world.removeRigidBody(world.getRigidBody(handle));
      }),
      some((one) => {
        destruction.step();
        if (!live.includes(one) || one.entity.state().status === 'queued') return;
        const checkpoint = one.entity.checkpoint();
        dispose(one);
        const again = spawn(one.asset, one.position, one.type);
        destruction.step();
        if (again.state().status !== 'queued' && live.some(({ entity }) => entity === again)) again.restore(checkpoint);
      }),
    ];
    destruction.on('break', () => random() < 0.2 && pick(actions.slice(0, -1))());

    for (let step = 0; step < 150; step++) {
      for (let count = Math.floor(3 * random()); count > 0; count--) pick(actions)();
      destruction.step();
      view.update(camera, random());
      for (const handle of live.flatMap(({ entity }) => Object.values(entity.state().parts))) {
        const body = world.getRigidBody(handle);
        expect(body?.handle === handle && Number.isFinite(body.translation().y) && body.numColliders() > 0).toBe(true);
      }
      expect(destruction.stats().counters.debris.bodies).toBeLessThanOrEqual(40);
    }

    for (const { entity } of live.splice(0)) entity.dispose();
    destruction.beforeStep();
    destruction.settings.set('particles.maxChips', 0);
    destruction.step();
    view.update(camera);
    expect(world.bodies.len()).toBe(own.filter((body) => body.isValid()).length);
    expect(destruction.stats()).toMatchObject({
      bodies: 0,
      colliders: 0,
      counters: { debris: { bodies: 0 }, structure: { chunks: 0, bonds: 0, islands: 0 } },
    });
    expect(view.children).toHaveLength(0);
  });
});
