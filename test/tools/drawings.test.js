import { join } from 'node:path';
import { build } from 'rolldown';
import { masonry } from 'spall';
import { devtools } from 'spall/devtools';
import { DestructionView } from 'spall/three';
import { Box3, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { createGarage, HALF } from '../dents/garage.js';
import { beam, createSite, G } from '../stress/works.js';
import { range } from '../support/random.js';
import { createScene, failure, RAPIER, RAPIERS } from '../support/scene.js';
import { createTrack, wheeledModel } from '../wheels/track.js';

function watch(destruction, name, view = new DestructionView(destruction)) {
  const tools = devtools(view);
  destruction.command(`show ${name}`);
  const objects = () => {
    view.update(new PerspectiveCamera());
    return view.getObjectsByProperty('name', `show ${name}`);
  };
  /** The ends of the lines, two by two. */
  const ends = () => {
    const { drawRange, attributes } = objects()[0].geometry;
    return range(drawRange.count).map((at) => new Vector3().fromBufferAttribute(attributes.position, at));
  };
  return { view, tools, objects, ends, box: () => new Box3().setFromPoints(ends()) };
}

const near = (values) => values.map((value) => expect.closeTo(value, 2));

test('the heat map runs from red at the root of a cantilever to blue at its tip, follows pieces, and comes off', () => {
  const site = createSite(RAPIER, { floor: false });
  const asset = beam(11, [0.4, 0.2, 0.3]);
  const substance = { tension: (1.05 * 3 * 2400 * G * 16) / 0.2 };
  const entity = site.build(asset, { anchor: { parts: ['b0'] }, substance });
  site.destruction.spawn(asset, { position: [0, 0, 9], body: 'fixed' });
  const { objects: skins } = watch(site.destruction, 'stress');
  site.run(2);
  const { color } = skins()[0].geometry.attributes;
  expect(color.getX(0)).toBeGreaterThan(4 * color.getZ(0));
  expect(color.getZ(color.count - 1)).toBeGreaterThan(4 * color.getX(color.count - 1));

  site.knockOut(entity, 'b5');
  site.run(30);
  const [stub, fallen] = skins()
    .map(({ position }) => position.y)
    .sort((a, b) => b - a);
  expect([skins().length, stub]).toEqual([2, 0]);
  expect(fallen).toBeLessThan(-0.5);
  site.destruction.command('show stress off');
  expect(skins()).toEqual([]);
});

test('the support graph has a line for each bond that holds', () => {
  const { destruction, run } = createScene(RAPIER, { gravity: 0 });
  const entity = destruction.spawn(beam(11, [0.4, 0.2, 0.3]));
  const { ends } = watch(destruction, 'support');
  run(1);
  expect(ends()).toHaveLength(2 * 10);
  entity.damagePart('b5', 1e9);
  run(1);
  expect(ends()).toHaveLength(2 * 8);
});

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  test("hulls outline Spall's colliders, and neither the game's nor a body's axes", () => {
    const { destruction, run } = createScene(rapier, { gravity: 0, floor: true });
    destruction.spawn(masonry({ rows: 2, columns: 2, size: [0.4, 0.2, 0.1] }), { position: [3, 1, 0] });
    const { box } = watch(destruction, 'hulls');
    run(1);
    expect([...box().min, ...box().max]).toEqual(near([2.8, 1, -0.05, 3.2, 1.2, 0.05]));
  });

  test.each(['lattices', 'blocks'])('%s follow a dent', (name) => {
    const garage = createGarage(rapier, { settings: { 'collision.deferFrames': 0 } });
    const { car } = garage.car({ type: 'fixed' });
    const { box, ends } = watch(garage.destruction, name);
    garage.run(1);
    expect([...box().max]).toEqual(near(HALF));
    garage.punch(car, 15);
    const { x } = car.displacementAt([HALF[0], 0, 0]);
    const nose = ends().filter(({ y, z }) => Math.abs(y) < 0.3 && Math.abs(z) < 0.3);
    expect(x).toBeLessThan(-0.15);
    const tip = nose.reduce((best, end) => (end.x > best.x ? end : best));
    expect(tip.x).toBeCloseTo(HALF[0] + car.displacementAt([HALF[0], tip.y, tip.z]).x, 1);
  });
});

test('tire rays run from each hub to the ground', () => {
  const track = createTrack();
  track.car({ model: wheeledModel(), speed: 3 });
  track.look([0, 2, 6], [0, 0, 0]);
  const { ends } = watch(track.destruction, 'tire rays', track.view);
  track.drive(0.5);
  const rays = ends().flatMap((end, at, all) => (at % 2 && all[at - 1].y > 0.25 ? [[all[at - 1], end]] : []));
  expect(new Set(rays.map(([hub]) => hub.toArray().join())).size).toBe(4);
  expect(rays.map(([, end]) => end.y)).toEqual(near(rays.map(() => 0)));
});

test('the drawings go with the tools, the view or the destruction, and a stale handle does nothing', () => {
  const { destruction } = createScene();
  const { view, tools, objects } = watch(destruction, 'hulls');
  const second = devtools(view);
  tools.dispose();
  expect(objects()).toHaveLength(2);
  second.dispose();
  expect(objects()).toEqual([]);
  devtools(view);
  expect(objects()).toHaveLength(2);
  destruction.dispose();
  expect(objects()).toEqual([]);
  expect(failure(() => devtools(destruction))).toMatch('The view must be a DestructionView');
  expect(failure(() => devtools(view, { corner: 'top-rigth' }))).toMatch('Did you mean "top-right"?');
});

test('the tools bring no cars or voxels into a bundle, and no other entry brings the tools', async () => {
  const modulesOf = async (...entries) => {
    const input = entries.map((entry) => join(root, 'ts', entry, 'index.ts'));
    const { output } = await build({ input, external: /^three/, write: false });
    return output.flatMap(({ moduleIds = [] }) => moduleIds.map((id) => id.slice(root.length)));
  };
  const tools = await modulesOf('devtools');
  expect(tools.filter((id) => /devtools/.test(id))).not.toEqual([]);
  expect(tools.filter((id) => /vehicle|voxel/.test(id))).toEqual([]);
  expect((await modulesOf('.', 'three', 'three/vehicle')).filter((id) => /devtools/.test(id))).toEqual([]);
});
