import { breakableFence, DestructionView } from 'spall/three';
import { Box3, BoxGeometry, Mesh, MeshBasicMaterial, PerspectiveCamera, Raycaster, Scene, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { loadObject } from '../support/models.js';
import { createScene, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { ASSETS } from '../support/shared-assets.js';

function stage(rapier = RAPIER, options = { gravity: 0 }) {
  const made = createScene(rapier, { ...options, settings: { 'particles.chipCount': 0, ...options.settings } });
  const [view, camera] = [new DestructionView(made.destruction), new PerspectiveCamera()];
  onTestFinished(() => view.dispose());
  const scene = new Scene().add(view);
  const frames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      made.run(1);
      view.update(camera);
    }
    scene.updateMatrixWorld();
  };
  const isDrawnAt = (x) =>
    new Raycaster(new Vector3(x, 0.1, 5), new Vector3(0, 0, -1)).intersectObject(view).length > 0;
  return { ...made, view, scene, frames, isDrawnAt };
}

const box = (...size) => new Mesh(new BoxGeometry(...size), new MeshBasicMaterial());

test("a prop's own mesh is hidden while it is broken, and is back in its place at the respawn", () => {
  const { view, scene, frames, bodiesOf, isDrawnAt } = stage();
  const mesh = box(1, 1, 1);
  scene.add(mesh);
  const crate = view.breakable(mesh, { prop: true, fracture: { pieces: 5 } });
  frames(1);
  bodiesOf(crate)[0].setTranslation({ x: 3, y: 0, z: 0 }, true);
  frames(1);
  crate.damage(10);
  frames(1);
  expect([mesh.visible, mesh.position.x, isDrawnAt(3.1)]).toEqual([false, 3, true]);
  crate.respawn();
  frames(1);
  expect([mesh.visible, mesh.position.x, view.children.length]).toEqual([true, 0, 0]);
});

test('buffers that the last piece has left stay for 300 frames, in case more breaks, and are then freed', () => {
  const { view, scene, frames } = stage();
  const mesh = box(1, 1, 1);
  scene.add(mesh);
  const crate = view.breakable(mesh, { prop: true, fracture: { pieces: 5 } });
  crate.damage(10);
  frames(1);
  const held = new Set(view.children.map(({ geometry }) => geometry));
  for (const geometry of held) geometry.addEventListener('dispose', () => held.delete(geometry));
  for (const again of [true, false]) {
    crate.respawn();
    frames(300);
    expect([held.size, view.children.length]).toEqual([2, 0]);
    if (again) crate.damage(10);
    frames(1);
    expect(view.children.map(({ geometry }) => geometry)).toEqual([...held]);
  }
  expect(held.size).toBe(0);
});

test('a prop that came with no fragments is taken, and does not break', () => {
  const crate = stage().view.breakable(box(1, 1, 1), { prop: true, fragments: 'children' });
  expect(crate.damage(10).reason).toMatch('no fragments');
});

test('a removed piece is drawn ever smaller until its fade ends, unless its object has crumble particles', () => {
  const { view, frames, destruction } = stage(RAPIER, { gravity: 0, settings: { 'debris.lifetime': 0.1 } });
  const options = { prop: true, fracture: { sites: [new Vector3(-0.2, 0, 0), new Vector3(0.2, 0, 0)] } };
  view.breakable(box(1, 1, 1), options).damage(10);
  const depths = [6, 20, 20, 15].map((count) => {
    frames(count);
    return new Box3().setFromObject(view).getSize(new Vector3()).z;
  });
  const sizeAfter = (steps) => expect.closeTo(1 - (steps / 60) ** 2, 3);
  expect(depths).toEqual([0, 20, 40, 55].map(sizeAfter));
  frames(6);
  expect(view.children).toEqual([]);

  view.breakable(box(1, 1, 1), { ...options, crumbleParticles: true }).damage(10);
  frames(8);
  expect(destruction.stats().counters.debris).toMatchObject({ bodies: 0, fading: 0 });
  expect(destruction.stats().counters.debris.crumbs).toBeGreaterThan(20);
  expect(view.children.map(({ name }) => name)).toEqual(['particles']);
});

test('a fence is a few instanced meshes, and a broken unit is drawn by its fragments until they are gone', () => {
  const { view, frames, isDrawnAt, destruction } = stage();
  const pattern = box(1, 1, 0.1);
  pattern.scale.x = -2;
  const path = [new Vector3(), new Vector3(4000, 0, 0)];
  const row = breakableFence(view, pattern, {
    path,
    fracture: { pieces: 3 },
    debris: { lifetime: 0.1, fadeTime: 0.1 },
  });
  frames(1);
  expect(view.children.map(({ count }) => count)).toEqual([512, 512, 512, 464]);
  row.damage(700, 10);
  frames(1);
  expect([view.children.length > 4, isDrawnAt(1401.1)]).toEqual([true, true]);
  frames(14);
  expect([view.children.length, isDrawnAt(1401.1), isDrawnAt(1402.1)]).toEqual([4, false, true]);
  row.respawn(700);
  frames(1);
  expect(isDrawnAt(1401.1)).toBe(true);
  row.dispose();
  frames(1);
  expect([view.children.length, destruction.stats().counters.view.objects]).toEqual([0, 0]);
});

const CASES = RAPIERS.flatMap(([version, rapier]) => ['damage', 'speed'].map((by) => [by, version, rapier]));

test.skipIf(!ASSETS).each(CASES)(
  "the artist's crate breaks by %s on Rapier %s, and its fragments settle without a jump",
  async (by, _, rapier) => {
    const { view, scene, frames, bodiesOf } = stage(rapier, {});
    const [intact, fragments] = await Promise.all(
      ['intact', 'fragments'].map((one) => loadObject(`meshes/crate-${one}.glb`)),
    );
    intact.position.y = 0.01 - new Box3().setFromObject(intact).min.y;
    scene.add(intact);
    const crate = view.breakable(intact, { fragments, prop: { mass: 20 } });
    frames(40);
    const [whole] = bodiesOf(crate);
    if (by === 'damage') crate.damage(10);
    else {
      for (const speed of [9, 11]) {
        expect(crate.isBroken).toBe(false);
        whole.setTranslation({ x: 0, y: intact.position.y + 0.3, z: 0 }, true);
        whole.setLinvel({ x: 0, y: -speed, z: 0 }, true);
        for (let frame = 0; frame < 90 && !crate.isBroken; frame++) frames(1);
      }
    }
    frames(1);
    const bodies = bodiesOf(crate);
    expect([bodies.length, intact.visible]).toEqual([6, false]);

    // Nothing may give a fragment energy: it can only fall, or bounce with less than it had.
    const energyOf = (body) => 9.81 * body.worldCom().y + 0.5 * vector(body.linvel()).lengthSq();
    const starts = bodies.map(energyOf);
    const heights = bodies.map((body) => body.worldCom().y);
    for (let frame = 0; frame < 300; frame++) {
      frames(1);
      for (const [at, body] of bodies.entries()) {
        if (by === 'damage') expect(body.worldCom().y).toBeLessThan(heights[at] + 0.01);
        expect(energyOf(body)).toBeLessThan(starts[at] + (by === 'damage' ? 0.1 : 3));
      }
    }
    expect(bodies.map((body) => vector(body.linvel()).length() < 0.01)).toEqual(new Array(6).fill(true));
    expect(new Box3().setFromObject(view, true).min.y).toBeCloseTo(0, 1);
  },
);
