import { assemble, fracture } from 'spall';
import { DestructionView } from 'spall/three';
import { PerspectiveCamera } from 'three';
import { describe, expect, test } from 'vitest';
import { bar, CALM, createYard, groupsOf, ON_GROUND, wall } from '../structures/yard.js';
import { createNetwork } from '../support/network.js';
import { RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';

const FAR = { 'lod.distance': 50 };
const BLAST = { position: [0, 2.5, 0], radius: 1.6, energy: 1e7 };
const bricks = wall(16, 16);

/** Weightless, so that nothing but the hit does damage. */
function hit(asset, options, blow, { away, settings = FAR } = {}) {
  const yard = createYard(RAPIER, { gravity: 0, settings });
  if (away !== undefined) yard.destruction.setViewers([[blow.position[0], blow.position[1], away]]);
  const entity = yard.place(asset, { id: 'it', ...options });
  yard.destruction.impact(blow);
  yard.run(4);
  const { counters } = yard.destruction.stats();
  return { ...yard, entity, counters, hash: yard.destruction.hash(), pieces: counters.debris.bodies };
}

describe('far from the viewers', () => {
  test.each([
    ['joules', { energy: 1e9 }],
    ['hit points', { hitPoints: 1e5 }],
  ])('%s break a chunk tree one depth higher for each doubling of the distance', (_, amount) => {
    const sizesAt = (away) => {
      const options = { ...CALM, hitPoints: { crumbleLeaves: false } };
      const { entity } = hit(bar(), options, { position: [4, 0, 0], radius: 9, ...amount }, { away });
      return groupsOf(entity).map((parts) => parts.length);
    };
    const all = (size) => new Array(16 / size).fill(size);
    expect([49, 51, 101, 900].map(sizesAt)).toEqual([all(1), all(2), all(4), all(4)]);
  });

  test('bricks come away in blocks, from a hole of half to twice the size', () => {
    const [near, far, farther] = [10, 60, 120].map((away) => hit(bricks, ON_GROUND, BLAST, { away }));
    expect(far.pieces).toBeLessThan(near.pieces / 2.5);
    expect(farther.pieces).toBeLessThan(near.pieces / 6);
    for (const { loose, entity, counters } of [far, farther]) {
      expect(Math.abs(Math.log2(loose(entity).length / near.loose(near.entity).length))).toBeLessThan(1);
      expect(counters.lod.coarseHits).toBe(1);
    }
    expect(near.counters.lod.coarseHits).toBe(0);
  });

  test('a block breaks finely once a viewer has come near', () => {
    const { destruction, run, pieces } = hit(bricks, ON_GROUND, BLAST, { away: 120 });
    destruction.setViewers([
      [0, 0, 500],
      [0, 0, 5],
    ]);
    destruction.impact(BLAST);
    run(1);
    expect(destruction.stats().counters.debris.bodies).toBeGreaterThan(5 * pieces);
  });

  test('an object of a few chunks still breaks', () => {
    const asset = fracture(box(1, 1, 1), { pieces: 12 });
    const { entity } = hit(asset, CALM, { position: [0, 0, 0], radius: 2, energy: 1e9 }, { away: 900 });
    expect(groupsOf(entity).length).toBeGreaterThanOrEqual(4);
    expect(groupsOf(entity).length).toBeLessThan(8);
  });

  test('a live hit cuts fewer pieces', () => {
    const slab = assemble([{ id: 'slab', mesh: box(4, 3, 0.2, [0, 1.5, 0]) }]);
    const blow = { position: [0, 1.5, 0], radius: 0.8, energy: 1e6 };
    const [near, far] = [10, 60].map((away) => hit(slab, { ...ON_GROUND, live: true }, blow, { away }).pieces);
    expect(far).toBeGreaterThan(0);
    expect(far).toBeLessThan(near / 2);
  });

  test('nothing changes unless the game has set both the distance and a viewer', () => {
    const { hash } = hit(bricks, ON_GROUND, BLAST, { settings: {} });
    expect(hit(bricks, ON_GROUND, BLAST, { away: 900, settings: {} }).hash).toBe(hash);

    const { destruction, place, run } = createYard(RAPIER, { gravity: 0, settings: FAR });
    const camera = new PerspectiveCamera();
    camera.position.z = 900;
    new DestructionView(destruction).update(camera);
    place(bricks, { id: 'it', ...ON_GROUND });
    destruction.impact(BLAST);
    run(4);
    expect(destruction.hash()).toBe(hash);
  });

  test('a run repeats, and its save opens alike with no viewer and no setting', () => {
    const [first, second] = [0, 1].map(() => hit(bricks, ON_GROUND, BLAST, { away: 60 }));
    expect(second.destruction.save()).toEqual(first.destruction.save());
    const { destruction, place, run } = createYard(RAPIER, { gravity: 0 });
    const entity = place(bricks, { id: 'it', ...ON_GROUND });
    destruction.restore(first.destruction.save());
    run(1);
    expect([destruction.hash(), groupsOf(entity)]).toEqual([first.hash, groupsOf(first.entity)]);
  });
});

test('a crowded pool makes the next break coarse', () => {
  const secondBreak = (crowding) => {
    const settings = { 'debris.maxBodies': 200, 'lod.crowding': crowding };
    const { destruction, place, run, pieces } = hit(bricks, ON_GROUND, BLAST, { settings });
    expect(pieces).toBeGreaterThan(50);
    place(bricks, { ...ON_GROUND, position: [0, 0, 9] });
    destruction.impact({ ...BLAST, position: [0, 2.5, 9] });
    run(1);
    return destruction.stats().counters.debris.bodies / pieces - 1;
  };
  expect([secondBreak(0), secondBreak(0.9)]).toEqual([1, 1]);
  expect(secondBreak(0.25)).toBeLessThan(0.4);
});

test('a client that stands near agrees with a server that breaks coarsely and freezes', () => {
  const slab = assemble([{ id: 'slab', mesh: box(2, 2, 0.2, [0, 1, 0]) }]);
  const net = createNetwork({
    clients: 1,
    scene: { settings: { ...FAR, 'lod.freezeAfter': 0.3 } },
    setup({ destruction }, end) {
      destruction.setViewers([[0, 0, end === 'server' ? 70 : 2]]);
      destruction.spawn(bricks, { id: 'wall', ...ON_GROUND });
      destruction.spawn(slab, { id: 'slab', ...ON_GROUND, live: true, position: [0, 0, 9] });
    },
  });
  const { destruction } = net.server;
  const lodOf = (end) => end.destruction.stats().counters.lod;
  net.run(5);
  destruction.impact({ ...BLAST, radius: 1, impulse: 3000, direction: [0, 0, -1] });
  destruction.impact({ position: [0, 1.2, 9], energy: 1e6, impulse: 100, direction: [0, 0, 1] });
  net.settle();
  expect(lodOf(net.server).coarseHits).toBe(2);
  expect(lodOf(net.server).frozen).toBeGreaterThan(4);
  destruction.impact({ position: [0, 0, -2], radius: 6, impulse: 2000, direction: [0, 1, -1] });
  net.join();
  net.run(10);
  net.settle();
  net.expectAgreement();
  expect([lodOf(net.server).thaws > 0, lodOf(net.clients[0]).frozen]).toEqual([true, 0]);
});
