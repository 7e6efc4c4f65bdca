// A scene for each thing that the view draws, to compare the renderers on.
import RAPIER from '@dimforge/rapier3d-compat';
import { emitParticles, masonry } from 'spall';
import { devtools } from 'spall/devtools';
import { crashable } from 'spall/three/vehicle';
import { drawVoxels } from 'spall/three/voxel';
import { setSurface } from 'spall/vehicle';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import * as THREE from 'three';
import { color, positionLocal } from 'three/tsl';
import { MeshStandardNodeMaterial } from 'three/webgpu';
import { coupe } from '../../../examples/derby/coupe.ts';
import { HUBS, WHEEL_RADIUS } from '../../../examples/derby/wheel.ts';
import { addDaylight, compare } from './renderers.js';

function look({ camera }, from, at) {
  camera.position.set(...from);
  camera.lookAt(...at);
}

function place({ scene }, geometry, material, position) {
  const mesh = Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  mesh.position.set(...position);
  scene.add(mesh);
  return mesh;
}

function checks() {
  const texels = new Uint8Array([30, 70, 200, 255, 250, 250, 240, 255, 250, 250, 240, 255, 30, 70, 200, 255]);
  return Object.assign(new THREE.DataTexture(texels, 2, 2), { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
}

/** A ball whose color is its position: by its vertices for WebGL, and else by a node, which must stay on the pieces. */
function rainbowBall(set, position) {
  const geometry = new THREE.SphereGeometry(0.5, 16, 12);
  if (set.kind !== 'webgl')
    return place(set, geometry, new MeshStandardNodeMaterial({ colorNode: positionLocal.add(0.5) }), position);
  const colors = geometry.attributes.position.array.map((value) => value + 0.5);
  geometry.setAttribute('color', new THREE.BufferAttribute(colors, 3));
  return place(set, geometry, new THREE.MeshStandardMaterial({ vertexColors: true }), position);
}

/** Gives a model's plain materials' places to node materials that look the same. */
function useNodes(model) {
  const twins = new Map();
  model.traverse((mesh) => {
    const { material } = mesh;
    if (material?.type !== 'MeshStandardMaterial' || material.map || material.emissive.getHex() > 0) return;
    const { roughness, metalness, side, name, transparent, opacity, depthWrite } = material;
    const paint = {
      colorNode: color(material.color),
      roughness,
      metalness,
      side,
      name,
      transparent,
      opacity,
      depthWrite,
    };
    if (!twins.has(material)) twins.set(material, new MeshStandardNodeMaterial(paint));
    mesh.material = twins.get(material);
  });
  if (twins.size === 0) throw new Error('The model has no plain material.');
}

const SCENES = {
  *breaks(set) {
    const { destruction, view, spall, run } = set;
    addDaylight(set);
    look(set, [0.5, 2.2, 5.5], [0, 0.6, 0]);
    // They differ only in what the copies inherit, so a renderer that took them for alike would show it.
    const materials = [{ map: checks() }, { color: 0xd0a020 }].map((paint) => new THREE.MeshStandardMaterial(paint));
    const balls = materials.map((material, at) => {
      const mesh = place(set, new THREE.SphereGeometry(0.5, 16, 12), material, [-2.2 + 1.2 * at, 0.5, 1]);
      return view.breakable(mesh, { substance: 'ceramic', fracture: { pieces: 12 }, chips: false });
    });
    const interiorMaterial = new THREE.MeshLambertMaterial();
    const cut = { substance: 'ceramic', fracture: { pieces: 4 }, chips: false, interiorMaterial };
    balls.push(view.breakable(rainbowBall(set, [0.2, 0.5, 1]), cut));
    const bricks = masonry({ rows: 8, columns: 4, size: [1.6, 1.4, 0.2], staggered: true });
    const how = { substance: 'brick', anchor: { below: 0.01 }, position: [1.6, 0, 0], chips: false, stress: true };
    const wall = destruction.spawn(bricks, how);
    view.bind(wall, new THREE.MeshLambertMaterial({ color: 0xb0563a }));
    const panel = new THREE.Mesh(new THREE.BoxGeometry(0.9, 1.6, 0.06).translate(0, 0.8, 0), materials[1]);
    const path = [-3, 1].map((x) => [x, 0, -1.5]);
    const fence = spall.breakableFence(view, panel, { path, fracture: { pieces: 5 }, chips: false });
    run(2);
    yield 'whole';
    for (const [at, target] of balls.entries())
      destruction.impact({ target, position: [-2.2 + 1.2 * at, 0.6, 1], radius: 1, energy: 2e4, impulse: 500 });
    run(20);
    yield 'pieces';
    destruction.impact({ target: wall, position: [2, 1.1, 0.3], radius: 0.7, energy: 6e4, impulse: 900 });
    run(25);
    yield 'bricks';
    destruction.impact({ target: fence, position: [-1, 1, -1.3], radius: 1.2, energy: 1e5, impulse: 600 });
    run(30);
    yield 'fence';
    devtools(view, { overlay: false });
    destruction.command('show stress on');
    run(3);
    yield 'heat map';
  },

  *effects(set) {
    const { destruction, view, spall, run } = set;
    addDaylight(set);
    look(set, [0.3, 1.3, 3], [0, 0.8, 0]);
    const clear = new THREE.MeshLambertMaterial({ color: 0x204050, transparent: true, opacity: 0.8 });
    const mesh = place(set, new THREE.BoxGeometry(2, 1.4, 0.01), clear, [0, 0.9, 0]);
    const target = spall.breakableGlass(view, mesh, { type: 'laminated' });
    run(1);
    yield 'whole';
    destruction.impact({ target, position: [0.2, 1, 0], energy: 200 });
    run(1);
    yield 'cracks';
    destruction.impact({ target, position: [0, 0.9, 0], energy: 5000, direction: [0, 0, -1] });
    run(14);
    yield 'shards';
    emitParticles(destruction, { position: [0, 0.6, 1], color: 0xb0563a, kind: 'chip', count: 300, size: 0.05 });
    run(10);
    yield 'chips';
    emitParticles(destruction, { position: [0, 0.6, 1], color: 0xb0563a, kind: 'dust', count: 10, size: 0.6 });
    run(20);
    yield 'dust';
  },

  *voxels(set) {
    const { destruction, view, run } = set;
    addDaylight(set);
    look(set, [1.5, 2.2, 5.5], [0, 1.2, 0]);
    const grid = new VoxelGrid([40, 26, 4]);
    grid.fill([0, 0, 0], [39, 25, 3], 1);
    grid.fill([4, 10, 0], [12, 19, 3], 2);
    grid.fill([28, 20, 0], [39, 25, 3], 3);
    const palette = {
      1: 0xa9593a,
      2: { color: 0xaee0ff, material: 'glass' },
      3: { color: 0xffc040, material: 'glow' },
    };
    drawVoxels(view);
    const wall = spawnVoxels(destruction, grid, { position: [-2, 0, 0], palette });
    run(1);
    yield 'whole';
    wall.carve({ position: [0, 1.2, 0.2], radius: 0.6 });
    run(3);
    yield 'carve';
    for (const position of [
      [0.3, 2.2, 0.2],
      [1, 1, 0.2],
      [1.8, 1, 0.2],
    ])
      wall.carve({ position, radius: 0.6 });
    run(35);
    yield 'fall';
  },

  *car(set) {
    const { world, destruction, view, scene, run } = set;
    const ground = addDaylight(set);
    look(set, [3.9, 1.9, 3.9], [0.3, 0.45, 0]);
    const model = coupe({ color: '#c02418', stripes: '#f2efe6', number: 7 });
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased());
    world.createCollider(RAPIER.ColliderDesc.cuboid(2.2, 0.35, 0.9).setTranslation(0, 0.65, 0), body);
    if (set.kind !== 'webgl') useNodes(model);
    scene.add(model);
    const poses = HUBS.map((localPosition) => ({ localPosition, radius: WHEEL_RADIUS }));
    const car = crashable(view, model, { body, poses, player: true });
    yield 'whole';
    car.hit({ position: [2.2, 0.65, 0.4], direction: [-1, 0, 0], deltaV: 16 });
    for (let again = 0; again < 4; again++) car.hit({ position: [-0.9, 0.6, 0.9], direction: [0, 0, -1], deltaV: 5 });
    run(30);
    yield 'dents';
    for (const part of car.parts) if (part.kind === 'door' || part.kind === 'hood') part.tear();
    run(50);
    yield 'parts';
    setSurface(destruction, ground, 'mud');
    for (const pose of poses) pose.speed = 9;
    run(120);
    for (const pose of poses) pose.speed = 0;
    run(10);
    yield 'dirt';
  },
};

const NO_PARTICLES = { 'particles.maxChips': 0, 'particles.maxDust': 0 };

export function scene(name, options) {
  return compare(SCENES[name], { settings: name === 'effects' ? {} : NO_PARTICLES, ...options });
}
