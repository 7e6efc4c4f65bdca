// What the cars drive through. Only `defineSurface` and `setSurface` are Spall's.
import RAPIER from '@dimforge/rapier3d-compat';
import { defineSurface, setSurface } from 'spall/vehicle';
import * as THREE from 'three';
import { concrete, once } from '../props/materials.js';
import { block, withBoxUvs } from '../props/shapes.js';
import type { Level } from '../stage/level.js';
import { clouds, noise, paint } from '../stage/noise.js';

/** They are small, so they deposit faster than by default. */
const PATCHES = [
  { surface: 'mud', x: 1.5, z: 2, radius: 5.2, deposit: 0.65 },
  { surface: 'dust', x: 13.5, z: -8.5, radius: 4.2, deposit: 0.2 },
  { surface: 'snow', x: 1, z: -10, radius: 3.2, deposit: 0.5 },
] as const;
const TROUGH = { x: -7, z: 10.6, length: 11, width: 3.6, depth: 0.17 };
const CURB = { x: -5, z: -3.2, length: 6, width: 1.6, height: 0.11 };
/** The meters that a patch's texture spans. */
const TILE = 3;

/** Old tire tracks, which wander. */
const ruts = (u: number, v: number): number => Math.abs(Math.sin(Math.PI * (5 * v + 1.4 * noise(u, v, 3, 2))));

function earth(dark: number, light: number, roughness: number, relief: number): THREE.MeshStandardMaterial {
  const height = (u: number, v: number): number =>
    0.2 * ruts(u, v) + 0.55 * clouds(u, v, 7, 10) + 0.25 * clouds(u, v, 40);
  const map = paint(512, dark, light, (u, v) => 1.7 * height(u, v) + 0.3 * noise(u, v, 170) - 0.55);
  // Water stands in the low places.
  const roughnessMap = paint(256, 0xa0a0a0, 0xffffff, (u, v) => THREE.MathUtils.smoothstep(height(u, v), 0.33, 0.47));
  const wetness = roughness < 0.9 ? { roughnessMap } : {};
  return new THREE.MeshStandardMaterial({
    ...{ map, bumpMap: map, bumpScale: relief, roughness, ...wetness },
    ...{ vertexColors: true, transparent: true, depthWrite: false },
  });
}

const looks = {
  mud: once(() => earth(0x1f160e, 0x54412d, 0.85, 7)),
  dust: once(() => earth(0x756045, 0xa08a68, 1, 3)),
  snow: once(() => earth(0x8e9bb0, 0xc9d0da, 0.9, 3)),
};

const water = once(() => {
  const bumpMap = paint(256, 0x000000, 0xffffff, (u, v) => clouds(u, v, 3, 4));
  bumpMap.repeat.set(4, 1.5);
  const look = { color: 0x2f6f86, roughness: 0.12, metalness: 0.35, transparent: true, opacity: 0.78 };
  return new THREE.MeshStandardMaterial({ ...look, bumpMap, bumpScale: 3 });
});

const curbPaints = once(() =>
  [0xc42a22, 0xe9e6de].map((color) => {
    const map = paint(128, 0x8a8a8a, 0xffffff, (u, v) => 0.35 + clouds(u, v, 9));
    return new THREE.MeshStandardMaterial({ color, map, roughness: 0.7 });
  }),
);

/** A disc that fades out at a ragged edge. */
function blot(radius: number): THREE.BufferGeometry {
  const geometry = new THREE.RingGeometry(0, 1.3 * radius, 160, 26).rotateX(-Math.PI / 2);
  const { position, uv } = geometry.attributes;
  const colors: number[] = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, z] = [position.getX(vertex), position.getZ(vertex)];
    const out = Math.hypot(x, z) / radius + 0.55 * (clouds(0.5 + x / (3 * radius), 0.5 + z / (3 * radius), 7) - 0.5);
    colors.push(1, 1, 1, 1 - THREE.MathUtils.smoothstep(out, 0.96, 1.1));
    uv.setXY(vertex, x / TILE, z / TILE);
  }
  return geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 4));
}

function addVolume(level: Level, surface: string, shape: RAPIER.ColliderDesc, x: number, z: number): void {
  setSurface(level.destruction, level.world.createCollider(shape.setTranslation(x, 0, z).setSensor(true)), surface);
}

export function buildGrounds(level: Level): void {
  for (const { surface, x, z, radius, deposit } of PATCHES) {
    defineSurface(level.destruction, surface, { deposit });
    // Before the glass and the dust, which are transparent too.
    level.place(new THREE.Mesh(blot(radius), looks[surface]()), x, 0.004, z).renderOrder = -1;
    addVolume(level, surface, RAPIER.ColliderDesc.cylinder(0.15, radius), x, z);
  }
  buildTrough(level);
  buildCurb(level);
}

/** A wall along each side, and a hump at each end to drive over. */
function buildTrough(level: Level): void {
  const { x, z, length, width, depth } = TROUGH;
  const hump = new THREE.Shape(
    [-1.5, 0, 1.5, 0, 0, depth + 0.03].flatMap((at, index, all) =>
      index % 2 ? [] : [new THREE.Vector2(at, all[index + 1])],
    ),
  );
  for (const side of [1, -1]) {
    level.solid(level.place(block(length + 1, depth + 0.06, 0.3, concrete()), x, 0, z + side * (width / 2 + 0.15)));
    const ramp = new THREE.ExtrudeGeometry(hump, { depth: width, bevelEnabled: false }).translate(0, 0, -width / 2);
    const { position } = level.place(new THREE.Mesh(withBoxUvs(ramp), concrete()), x + (side * length) / 2, 0, z);
    const hull = RAPIER.ColliderDesc.convexHull(Float32Array.from(ramp.attributes.position.array));
    if (hull) level.world.createCollider(hull.setTranslation(position.x, 0, position.z));
  }
  const surface = new THREE.Mesh(new THREE.PlaneGeometry(length, width).rotateX(-Math.PI / 2), water());
  level.place(surface, x, depth, z).renderOrder = -1;
  addVolume(level, 'water', RAPIER.ColliderDesc.cuboid(length / 2, depth, width / 2), x, z);
}

function buildCurb(level: Level): void {
  const { x, z, length, width, height } = CURB;
  const stones = 8;
  for (let stone = 0; stone < stones; stone++) {
    const along = x + length * ((stone + 0.5) / stones - 0.5);
    level.place(block(length / stones, height, width, curbPaints()[stone % 2]), along, 0, z);
  }
  level.world.createCollider(RAPIER.ColliderDesc.cuboid(length / 2, height, width / 2).setTranslation(x, 0, z));
}
