import { assemble } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';
import { describe, expect, onTestFinished, test } from 'vitest';
import { trianglesOf } from '../support/measure.js';
import { loadObject, loadParts, MODELS } from '../support/models.js';
import { seeded } from '../support/random.js';
import { createScene, failure, RAPIER, RAPIERS, vector } from '../support/scene.js';

const camera = new THREE.PerspectiveCamera();
const [paint, grain] = [new THREE.MeshStandardMaterial(), new THREE.MeshStandardMaterial()];

function block(name, [width, height, depth], x = 0, material = grain) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), material);
  mesh.name = name;
  mesh.position.x = x;
  return mesh;
}

const halves = (names = ['left', 'right']) => names.map((name, side) => block(name, [1, 1, 1], side - 0.5));
const plank = (...children) => block('plank', [2, 1, 1], 0, paint).add(...children);

function createStage(rapier = RAPIER, options = { gravity: 0 }) {
  const stage = createScene(rapier, { ...options, settings: { 'particles.chipCount': 0, ...options?.settings } });
  const view = new DestructionView(stage.destruction);
  const scene = new THREE.Scene().add(view);
  onTestFinished(() => view.dispose());
  const frames = (count = 1) => {
    stage.run(count);
    view.update(camera);
  };
  const shatter = (target) => stage.destruction.impact({ position: [0, 0, 0], radius: 100, energy: 1e9, target });
  const heightAt = (x) =>
    5 - stage.world.castRay(new rapier.Ray({ x, y: 5, z: 0 }, { x: 0, y: -1, z: 0 }), 9, true).timeOfImpact;
  const drawn = () => {
    const names = [];
    scene.traverseVisible((node) => node.isMesh && names.push(node.parent === view ? 'pieces' : node.name));
    return [...new Set(names)].sort();
  };
  return { ...stage, view, scene, frames, shatter, heightAt, drawn };
}

const partsOf = (object) => Object.keys(object.state().parts);

describe('fragments', () => {
  test.each([
    ['its children', () => [plank(...halves()), 'children']],
    ['the children of a loaded scene’s root', () => [new THREE.Group().add(plank(...halves())), 'children']],
    ['another model', () => [plank(), new THREE.Group().add(...halves())]],
  ])('an object breaks into %s, which are hidden until then', (_, make) => {
    const { view, scene, frames, shatter, drawn, bodiesOf } = createStage();
    const [model, fragments] = make();
    scene.add(model);
    if (fragments.isObject3D) scene.add(fragments);
    model.position.set(3, 0, 0);
    model.scale.set(2, 1, 1);
    const object = view.breakable(model, { fragments });
    frames();
    expect(drawn()).toEqual(['plank']);
    shatter(object);
    frames();
    expect(drawn()).toEqual(['pieces']);
    expect(partsOf(object)).toEqual(['left', 'right']);
    expect(bodiesOf(object).map((body) => body.worldCom().x)).toEqual([expect.closeTo(2, 3), expect.closeTo(4, 3)]);
    object.dispose();
    frames();
    expect(drawn()).toEqual(['left', 'plank', 'right']);
  });

  test('levels cut the fragments again', () => {
    const { view, frames, shatter, destruction } = createStage();
    const fracture = { levels: [{ slices: [0, 1, 0] }] };
    const cut = view.breakable(plank(...halves()), { fragments: 'children', fracture });
    view.breakable(plank(...halves()), { fragments: 'children', position: [9, 0, 0] });
    shatter(cut);
    frames();
    expect(partsOf(cut).sort()).toEqual(['left/0', 'left/1', 'right/0', 'right/1']);
    expect([cut.state().bodies, destruction.stats().counters.view.assets]).toEqual([4, 2]);
  });

  test('with no intact mesh, the fragments draw the whole', () => {
    const { view, scene, frames, drawn } = createStage();
    const model = new THREE.Group().add(...halves(), block('UCX_left', [1, 1, 1], -0.5));
    scene.add(model);
    const object = view.breakable(model, { fragments: 'children' });
    frames();
    expect(partsOf(object)).toEqual(['left', 'right']);
    expect(drawn()).toEqual(['left', 'right']);
  });

  test('one model of fragments serves many objects, as one asset', () => {
    const { view, scene, frames, destruction } = createStage();
    const fragments = new THREE.Group().add(...halves());
    const objects = [0, 5].map((y) => view.breakable(scene.add(plank().translateY(y)).children.at(-1), { fragments }));
    expect(destruction.command('stat view')).toMatch(/assets\W+1\b/);
    for (const [index, object] of objects.entries()) {
      object.dispose();
      frames();
      expect(fragments.visible).toBe(index === 1);
    }
  });

  test('fragments that the game hid are read, and stay hidden', () => {
    const { view, scene, frames } = createStage();
    const model = plank(...halves());
    for (const child of model.children) child.visible = false;
    const object = view.breakable(scene.add(model).children.at(-1), { fragments: 'children' });
    frames();
    expect(partsOf(object)).toHaveLength(2);
    view.dispose();
    expect(model.children.map((child) => child.visible)).toEqual([false, false]);
  });

  test('part IDs are the nodes’ names, made unique', () => {
    const { view, frames } = createStage();
    const object = view.breakable(plank(...halves(['a', 'a', 'a_2', '', '__proto__', 'a'])), { fragments: 'children' });
    frames();
    expect(partsOf(object).sort()).toEqual(['3', '__proto__', 'a', 'a_2', 'a_3', 'a_4']);
  });

  const low = (name, x = -0.5) => block(name, [1, 0.5, 1], x);
  test.each([
    ['UCX_', ([left, right]) => [[left, right, low('UCX_left')]]],
    ['a numbered UCX_', ([left, right]) => [[left, right, low('UCX_left_01')]]],
    ['-convcolonly', ([left, right]) => [[left, right, low('left-convcolonly')]]],
    ['a child', ([left, right]) => [[left.add(low('shape-colonly', 0)), right]]],
    ['the option', ([left, right]) => [[left.add(low('shape', 0)), right], (node) => node.children[0]]],
  ])('a fragment brings its collider by %s', (_, make) => {
    const { view, frames, heightAt } = createStage();
    const [children, fragmentCollider] = make(halves());
    const object = view.breakable(plank(...children), { fragments: 'children', fragmentCollider });
    frames();
    expect(partsOf(object)).toEqual(['left', 'right']);
    expect([heightAt(-0.5), heightAt(0.5)]).toEqual([expect.closeTo(0.25, 3), expect.closeTo(0.5, 3)]);
  });

  test.each([
    [{ fragments: 'kids' }, /options\/invalid: fragments must be/],
    [{ fragments: new THREE.Group() }, /mesh\/empty/],
    [{ fragments: 'children', fracture: { pieces: 4 } }, /options\/unknown: With fragments.*levels/],
    [{ fragmentGap: 0.1 }, /need the option "fragments"/],
    [{ fragments: 'children', fragmentCollider: () => 'box' }, /The collider of "left"/],
    [{ fragments: 'children', substance: 'cheese' }, /options\/invalid/],
  ])('bad options are refused, and hide nothing (%#)', (options, message) => {
    const model = plank(...halves());
    expect(failure(() => createStage().view.breakable(model, options))).toMatch(message);
    expect(model.children.every((child) => child.visible)).toBe(true);
  });
});

describe.skipIf(MODELS.length === 0)('real fragments', () => {
  test.each(RAPIERS)('the crate breaks into its six, which settle with no jump, in Rapier %s', async (_, rapier) => {
    const { view, scene, frames, shatter, bodiesOf } = createStage(rapier, {});
    const [crate, fragments] = await Promise.all(
      ['intact', 'fragments'].map((name) => loadObject(`meshes/crate-${name}.glb`)),
    );
    scene.add(crate.translateY(0.5));
    const object = view.breakable(crate, { fragments, substance: 'wood' });
    frames(30);
    expect(object.state().bodies).toBe(1);
    shatter(object);
    frames();
    expect(partsOf(object)).toEqual([1, 2, 3, 4, 5, 6].map((index) => `crate00${index}`));
    const bodies = bodiesOf(object);
    expect(bodies).toHaveLength(6);
    const heights = bodies.map((body) => body.worldCom().y);
    for (let step = 0; step < 240; step++) {
      frames();
      for (const [index, body] of bodies.entries()) expect(body.worldCom().y).toBeLessThan(heights[index] + 0.01);
    }
    for (const body of bodies) expect(vector(body.linvel()).length()).toBeLessThan(0.01);
  });

  test('cells with a margin between them are bonded over all of their inner faces', async () => {
    const parts = await loadParts('meshes/cube-cell-fragments.glb');
    const { bonds } = assemble(parts);
    // A cell's face is shared with the cell that lies just beyond it, at random points of that face.
    const random = seeded(1);
    const cells = parts.map(({ id, mesh }) => ({
      id,
      faces: trianglesOf(mesh)
        .map(({ corners }) => new THREE.Triangle(...corners))
        .filter((face) => face.getArea() > 1e-4),
    }));
    const planes = cells.map(({ faces }) => faces.map((face) => face.getPlane(new THREE.Plane())));
    const shared = new Map();
    for (const [index, { id, faces }] of cells.entries()) {
      for (const [at, face] of faces.entries()) {
        for (let sample = 0; sample < 1000; sample++) {
          const point = face.a.clone().lerp(face.b.clone().lerp(face.c, random()), Math.sqrt(random()));
          point.addScaledVector(planes[index][at].normal, 0.003);
          const beyond = planes.findIndex((walls) => walls.every((wall) => wall.distanceToPoint(point) < 1e-4));
          const pair = `${id} ${cells[beyond]?.id}`;
          if (beyond > index) shared.set(pair, (shared.get(pair) ?? 0) + face.getArea() / 1000);
        }
      }
    }
    expect(bonds.map(({ a, b }) => `${a} ${b}`)).toEqual([...shared.keys()].sort());
    for (const { a, b, area } of bonds) expect(area).toBeCloseTo(shared.get(`${a} ${b}`), 1);
  });
});
