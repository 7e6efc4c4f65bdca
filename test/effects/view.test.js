import { emitParticles, glassPane } from 'spall';
import { bindGlass, breakableGlass, DestructionView } from 'spall/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { particlesOf, shardsOf } from './support.js';

function createView(options) {
  const setup = createScene(RAPIER, options);
  const [scene, view] = [new THREE.Scene(), new DestructionView(setup.destruction)];
  const camera = new THREE.PerspectiveCamera().translateZ(9).translateY(2);
  scene.add(view);
  return {
    ...setup,
    scene,
    view,
    frame(steps, alpha) {
      setup.run(steps);
      view.update(camera, alpha);
      scene.updateMatrixWorld();
    },
    names: () => view.children.map(({ name }) => name).sort(),
    boundsOf(name) {
      const { geometry, matrixWorld } = view.getObjectByName(name);
      const drawn = geometry.attributes.position.array.subarray(0, 3 * geometry.drawRange.count);
      return new THREE.Box3().setFromArray(drawn).applyMatrix4(matrixWorld);
    },
  };
}

test('all particles are two meshes, each drawn where it is and in its color, and none is left at the end', () => {
  const { destruction, view, frame, names } = createView();
  const [matrix, color] = [new THREE.Matrix4(), new THREE.Color()];
  for (let round = 0; round < 12; round++) {
    for (const kind of ['chip', 'crumb', 'dust']) {
      emitParticles(destruction, {
        kind,
        position: [0, 0.3, 0],
        count: 30,
        lifetime: 1 + (round % 3),
        fadeTime: 0.2,
        color: round % 2 ? 0xff0000 : 0x0000ff,
      });
    }
    frame(25, 0.5);
    const mesh = view.getObjectByName('particles');
    const particles = ['chip', 'crumb'].flatMap((kind) => particlesOf(destruction, kind));
    expect([names(), mesh.count]).toEqual([['dust', 'particles'], particles.length]);
    // The instances are in no fixed order.
    const drawn = particles.map((_, index) => {
      mesh.getMatrixAt(index, matrix);
      mesh.getColorAt(index, color);
      return { position: new THREE.Vector3().setFromMatrixPosition(matrix), isRed: color.r > 0 };
    });
    const wrong = particles.filter(({ x, y, z, vx, vy, vz, color: hex }) => {
      const halfStepBack = new THREE.Vector3(x - vx / 120, y - vy / 120, z - vz / 120);
      return !drawn.some(({ position, isRed }) => position.distanceTo(halfStepBack) < 1e-5 && isRed === hex > 255);
    });
    expect(wrong).toEqual([]);
  }
  frame(200);
  expect(names()).toEqual([]);
});

test.each([
  ['near', 0.3, 8],
  ['a speck', 0.003, 2],
])('a particle that is %s moves in every frame, and turns in some', (_, size, turns) => {
  const { destruction, view, frame } = createView();
  emitParticles(destruction, { position: [0, 3, 0], count: 1, size });
  const matrices = Array.from({ length: 17 }, () => {
    frame(1);
    return [...view.getObjectByName('particles').instanceMatrix.array.subarray(0, 16)];
  });
  const changes = (at) => matrices.filter((matrix, step) => step > 0 && matrix[at] !== matrices[step - 1][at]).length;
  expect([changes(13), changes(1)]).toEqual([16, turns]);
});

test('shards that lie still are drawn as a new view draws them, while others come and go', () => {
  const { destruction, view, frame } = createView();
  const drawnBy = (one) => {
    const { attributes, drawRange } = one.getObjectByName('shards').geometry;
    return Object.values(attributes).map(({ array, itemSize }) => [...array.subarray(0, itemSize * drawRange.count)]);
  };
  let rested = 0;
  for (let round = 0; round < 8; round++) {
    const pane = glassPane(destruction, { size: [0.5, 0.5], position: [round, 0.3, 0], type: 'laminated' });
    bindGlass(view, pane);
    pane.shatter();
    for (let step = 0; step < 70; step++) frame(1);
    const fresh = new DestructionView(destruction);
    bindGlass(fresh, pane);
    fresh.update(new THREE.PerspectiveCamera());
    expect(drawnBy(view)).toEqual(drawnBy(fresh));
    fresh.dispose();
    rested += shardsOf(destruction).filter(({ rests }) => rests).length;
  }
  expect(rested).toBeGreaterThan(100);
});

test('dust on the ground is drawn above it, so that the ground cuts no line through it', () => {
  const { destruction, frame, boundsOf } = createView();
  emitParticles(destruction, { kind: 'dust', position: [0, 0.1, 0], size: 2, speed: 1 });
  frame(60);
  expect(boundsOf('dust').min.y).toBeCloseTo(0.02, 3);
});

test('an object becomes a pane where it stands, gets cracks on both faces, hides while it is broken, and comes back', () => {
  const { destruction, scene, view, frame, names, boundsOf } = createView();
  const window = new THREE.Mesh(new THREE.BoxGeometry(1, 1, 0.02), new THREE.MeshStandardMaterial());
  scene.add(
    new THREE.Group()
      .translateX(5)
      .translateY(2)
      .rotateY(Math.PI / 2)
      .add(window),
  );
  window.scale.set(-3, 2, 1);
  const pane = breakableGlass(view, window, { type: 'laminated', teeth: false });
  destruction.impact({ position: [5.1, 2, 1.2], radius: 0.2, energy: 500 });
  frame(1);
  const { min, max } = boundsOf('cracks');
  expect([window.visible, min.x, max.x, max.z]).toEqual([
    true,
    expect.closeTo(4.989, 3),
    expect.closeTo(5.011, 3),
    expect.closeTo(1.5, 2),
  ]);

  pane.shatter();
  frame(1);
  expect([window.visible, names()]).toEqual([false, ['particles', 'shards']]);
  const size = boundsOf('shards').getSize(new THREE.Vector3());
  expect([size.y, size.z]).toEqual([expect.closeTo(2, 0), expect.closeTo(3, 0)]);
  frame(150);
  expect(boundsOf('shards').max.y).toBeLessThan(0.02);
  pane.repair();
  frame(1);
  expect([window.visible, shardsOf(destruction)]).toEqual([true, []]);

  pane.shatter();
  frame(1);
  view.dispose();
  expect([window.visible, names()]).toEqual([true, []]);
});

test('a bound pane is drawn riding on its body, and leaves teeth in its frame', () => {
  const { destruction, view, frame, ball, boundsOf } = createView({ gravity: 0 });
  const body = ball({ position: [0, 0, 0], velocity: [6, 0, 0] });
  const pane = glassPane(destruction, { body, localPosition: [0, 1, 0], bulge: 0.2 });
  bindGlass(view, pane);
  frame(10, 0.5);
  expect(boundsOf('pane').getCenter(new THREE.Vector3()).toArray()).toEqual(
    [0.95, 1, 0.1].map((value) => expect.closeTo(value)),
  );
  pane.shatter();
  frame(10);
  expect([view.getObjectByName('pane').visible, boundsOf('cracks').max.x]).toEqual([false, expect.closeTo(2.5)]);
  pane.dispose();
  expect(failure(() => bindGlass(view, pane))).toMatch(/a live pane/);
  expect(failure(() => breakableGlass(view, new THREE.Mesh(), { size: [1, 1] }))).toMatch(/no option "size"/);
});
