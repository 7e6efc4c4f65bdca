import { DestructionView, showStress } from 'spall/three';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { failure, RAPIER } from '../support/scene.js';
import { beam, createSite, G } from './works.js';

test('the heat map runs from red at the root of a cantilever to blue at its tip, follows pieces, and comes off', () => {
  const site = createSite(RAPIER, { floor: false });
  const [view, camera, asset] = [
    new DestructionView(site.destruction),
    new PerspectiveCamera(),
    beam(11, [0.4, 0.2, 0.3]),
  ];
  const entity = site.build(asset, {
    anchor: { parts: ['b0'] },
    substance: { tension: (1.05 * 3 * 2400 * G * 16) / 0.2 },
  });
  const hide = showStress(view, entity);
  const skins = () => view.getObjectsByProperty('name', 'Heat map');
  site.run(2);
  view.update(camera);
  const { color } = skins()[0].geometry.attributes;
  expect(color.getX(0)).toBeGreaterThan(4 * color.getZ(0));
  expect(color.getZ(color.count - 1)).toBeGreaterThan(4 * color.getX(color.count - 1));

  site.knockOut(entity, 'b5');
  site.run(30);
  view.update(camera);
  const [stub, fallen] = skins()
    .map(({ position }) => position.y)
    .sort((a, b) => b - a);
  expect([skins().length, stub]).toEqual([2, 0]);
  expect(fallen).toBeLessThan(-0.5);
  hide();
  expect(skins()).toEqual([]);
  expect(failure(() => showStress(view, site.destruction.spawn(asset)))).toMatch(/^stress\/off/);
});
