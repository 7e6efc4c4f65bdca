// The same scene under WebGLRenderer and WebGPURenderer, and how far the pictures are apart.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import * as forWebGl from 'spall/three';
import * as forWebGpu from 'spall/three/webgpu';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';

await Promise.all([init(), RAPIER.init()]);

/** `kind` is 'webgl', 'webgpu', or 'fallback' for WebGPURenderer on WebGL 2. */
async function createSet(kind, { width = 240, height = 150, gravity = -9.81, settings } = {}) {
  const renderer =
    kind === 'webgl' ? new THREE.WebGLRenderer() : await new WebGPURenderer({ forceWebGL: kind === 'fallback' }).init();
  if (kind === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('This browser has no WebGPU.');
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  const world = new RAPIER.World({ x: 0, y: gravity, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const spall = kind === 'webgl' ? forWebGl : forWebGpu;
  const view = new spall.DestructionView(destruction);
  const scene = new THREE.Scene().add(view);
  const camera = new THREE.PerspectiveCamera(40, width / height, 0.1, 50);

  function run(steps) {
    for (let step = 0; step < steps; step++) {
      destruction.step();
      view.update(camera);
    }
  }

  async function picture() {
    // WebGPURenderer draws shadows once in an animation frame.
    await new Promise(requestAnimationFrame);
    view.update(camera);
    renderer.render(scene, camera);
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(renderer.domElement, 0, 0);
    return pen.getImageData(0, 0, width, height);
  }

  return { kind, spall, renderer, world, destruction, view, scene, camera, run, picture };
}

/** Adds a floor and a sun, and returns the floor's collider. */
export function addDaylight({ world, scene }) {
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(30, 30), new THREE.MeshLambertMaterial({ color: 0x8a8f80 }));
  floor.receiveShadow = true;
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2.2), { castShadow: true });
  sun.position.set(3, 7, 4);
  sun.shadow.normalBias = 0.03;
  scene.add(floor.rotateX(-Math.PI / 2), sun, new THREE.HemisphereLight(0xcfe0ff, 0x504030, 1.2));
  scene.background = new THREE.Color(0x7090b0);
  return world.createCollider(RAPIER.ColliderDesc.cuboid(15, 1, 15).setTranslation(0, -1, 0));
}

function pixelsApart({ data: a }, { data: b }) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) if ([0, 1, 2].some((k) => Math.abs(a[at + k] - b[at + k]) > 24)) count++;
  return count;
}

/**
 * `play` is a generator, which names each moment to compare. For each after the first, the result has how many pixels
 * each renderer changed since the one before, and how many the two differ in. The pictures are left on the page.
 */
export async function compare(play, { kind = 'webgpu', ...options } = {}) {
  const rolls = [];
  let left;
  for (const each of ['webgl', kind]) {
    const set = await createSet(each, options);
    const roll = new Map();
    for (const name of play(set)) roll.set(name, await set.picture());
    rolls.push(roll);
    if (each === kind) left = leftOnGpu(set);
  }
  const moments = {};
  let before;
  for (const name of rolls[0].keys()) {
    const images = rolls.map((roll) => roll.get(name));
    const changed = before?.map((image, at) => pixelsApart(image, images[at]));
    if (changed) moments[name] = { changed, apart: pixelsApart(...images) };
    show(...images);
    before = images;
  }
  return { moments, left };
}

/** The meshes of Spall's that the renderer still holds once the view is disposed. */
function leftOnGpu({ renderer, scene, view }) {
  view.dispose();
  const theGames = new Set();
  scene.traverse((object) => theGames.add(object));
  const held = [...renderer._objects._renderObjects].map(({ object }) => object);
  return held.filter((object) => !theGames.has(object) && !object.isQuadMesh).map(({ name, type }) => name || type);
}

function show(...images) {
  const [{ width, height }] = images;
  const canvas = Object.assign(document.createElement('canvas'), { width: width * images.length, height });
  for (const [at, image] of images.entries()) canvas.getContext('2d').putImageData(image, at * width, 0);
  canvas.style.display = 'block';
  document.body.append(canvas);
}
