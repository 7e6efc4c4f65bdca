import {
  type AssemblyPart,
  type Asset,
  assemble,
  type Destructible,
  fracture,
  masonry,
  type SpawnOptions,
} from 'spall';
import { toMeshData } from 'spall/three';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Level } from '../stage/level.js';
import { brick, granite, iron, marble, once } from './materials.js';
import { block, withBoxUvs } from './shapes.js';

export const HINGES = ['upper-hinge', 'lower-hinge'];

const [DRUMS, DRUM_HEIGHT, DRUM_RADIUS] = [4, 0.6, 0.24];

// Assets never change, so one of each serves every instance and every reset.
const wall = once(() =>
  masonry({
    rows: 20,
    columns: 12,
    size: [4.1, 2.8, 0.2],
    staggered: true,
    openings: [
      { x: -0.85, y: 0, width: 1, height: 1.96 },
      { x: 0.95, y: 0.98, width: 1, height: 0.98 },
    ],
  }),
);

const drum = once(() => {
  const shape = new THREE.CylinderGeometry(DRUM_RADIUS, DRUM_RADIUS, DRUM_HEIGHT, 14).translate(0, DRUM_HEIGHT / 2, 0);
  const geometry = withBoxUvs(shape);
  geometry.computeVertexNormals();
  return fracture(toMeshData(new THREE.Mesh(geometry)).mesh, { pieces: 12, roughness: 0.5 });
});

const lintel = once(() => fracture(toMeshData(block(2.3, 0.32, 0.56, marble())).mesh, { pieces: 24, roughness: 0.5 }));

/** A post, two hinges and a barred leaf, which only the hinges join. The post has material 0, and the iron has 1. */
const gate = once(() => {
  const box = (size: THREE.Vector3Tuple, x: number, y: number): THREE.BufferGeometry =>
    withBoxUvs(new THREE.BoxGeometry(...size).translate(x, y, 0));
  const part = (id: string, geometry: THREE.BufferGeometry, materialIndex = 1): AssemblyPart => {
    const { mesh } = toMeshData(new THREE.Mesh(geometry));
    return { id, mesh: { ...mesh, groups: [{ start: 0, count: mesh.indices.length, materialIndex }] } };
  };
  const bars = Array.from({ length: 8 }, (_, bar) => {
    const height = 1.55 + 0.25 * Math.sin((Math.PI * (bar + 1)) / 9);
    return box([0.022, height, 0.022], 0.305 + 0.15 * (bar + 1), 0.22 + height / 2);
  });
  const stiles = [0.305, 1.655].map((x) => box([0.05, 1.6, 0.05], x, 0.95));
  const rails = [0.25, 0.6, 1.55].map((y) => box([1.32, 0.05, 0.04], 0.98, y));
  return assemble([
    { ...part('post', box([0.36, 2.1, 0.36], 0, 1.05), 0), density: 2700 },
    ...HINGES.map((id, index) => part(id, box([0.1, 0.14, 0.08], 0.23, 1.5 - 1.05 * index))),
    part('leaf', mergeGeometries([...stiles, ...rails, ...bars])),
  ]);
});

/** Every object has an ID, so that a save includes it. */
export function buildYard({ destruction, view }: Level): Destructible[] {
  const built: Destructible[] = [];
  function add(id: string, asset: Asset, materials: THREE.Material[], options: SpawnOptions): void {
    built.push(destruction.spawn(asset, { id, ...options }));
    view.bind(built[built.length - 1], materials);
  }

  add('wall', wall(), [brick()], {
    position: [-2.75, 0, -0.4],
    substance: 'brick',
    anchor: { below: 0.01 },
    energyPerHealth: 150,
    maxBodies: 300,
  });
  add('gate', gate(), [granite(), iron()], {
    position: [-0.05, 0, 0.6],
    substance: 'metal',
    anchor: { parts: ['post'] },
    energyPerHealth: 1000,
  });

  // Only the lowest drums are anchored. Fixed objects that touch hold each other up.
  for (const [side, x] of Object.entries({ left: 2.75, right: 4.35 })) {
    for (let level = 0; level < DRUMS; level++) {
      const support = level === 0 ? { anchor: { below: 0.01 } } : { body: 'fixed' as const };
      add(`${side}-drum-${level}`, drum(), [marble()], {
        position: [x, level * DRUM_HEIGHT, -0.2],
        substance: 'stone',
        ...support,
      });
    }
  }
  add('lintel', lintel(), [marble()], {
    position: [3.55, DRUMS * DRUM_HEIGHT, -0.2],
    substance: 'stone',
    body: 'fixed',
  });
  return built;
}
