// What the server and every page build alike. It needs no renderer.
import RAPIER from '@dimforge/rapier3d-compat';
import { type Asset, type Destruction, masonry } from 'spall';
import type { ImpactRequest } from 'spall/net';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';

/** Each is a length, a width, x and z. */
export const BARRIERS = [1, -1].flatMap((side) => [
  [42, 1, 0, side * 14.5],
  [1, 28, side * 20.5, 0],
]);

/** A place is x, z and a heading. */
export const CARS = [
  { color: '#d8431a', stripes: '#f2efe6', number: 7, place: [-11, 4, 0] },
  { color: '#1663c7', stripes: '#f2efe6', number: 42, place: [-11, -4, 0] },
  { color: '#e8b416', stripes: '#15161a', number: 13, place: [15, 9, Math.PI] },
  { color: '#1d8a5a', stripes: '#e9dcae', number: 88, place: [15, -9, Math.PI] },
];

/** Both ends must give a car the same lattice. */
export const PROFILE = { box: { min: [-2.3, 0.26, -0.95], max: [2.3, 1.35, 0.95] } } as const;

export const SHELL = { radius: 1.3, energy: 60_000, impulse: 4000 };

/** A page can ask for anything, so the server allows only what the game's one weapon does. */
export function isShell({ radius, energy, impulse, hitPoints }: ImpactRequest): boolean {
  return radius <= SHELL.radius && energy <= SHELL.energy && impulse <= SHELL.impulse && hitPoints === 0;
}

let bricks: Asset | undefined;

export function spawnBuildings(destruction: Destruction) {
  bricks ??= masonry({ rows: 14, columns: 16, size: [7.2, 3, 0.22], staggered: true });
  const wall = destruction.spawn(bricks, {
    id: 'wall',
    position: [2, 0, 4.6],
    rotation: { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 },
    substance: 'brick',
    // Weak mortar, so that a car gets through.
    energyPerHealth: 150,
    anchor: { below: 0.01 },
    maxBodies: 230,
  });
  const grid = houseGrid();
  const house = spawnVoxels(destruction, grid, {
    id: 'house',
    position: [1, 0, -7.4],
    voxelSize: 0.15,
    palette: PALETTE,
  });
  grid.dispose();
  return { wall, house };
}

const [PLASTER, TIMBER, TILE, GLASS] = [1, 2, 3, 4];
const PALETTE = {
  [PLASTER]: { color: 0xe9dfc8, substance: 'brick' },
  [TIMBER]: { color: 0x6b4428, substance: 'wood' },
  [TILE]: { color: 0x9c3f2c, substance: 'wood' },
  [GLASS]: { color: 0x9cc8e0, material: 'glass' },
} as const;

function houseGrid(): VoxelGrid {
  const grid = new VoxelGrid([30, 34, 38]);
  grid.fill([2, 0, 2], [27, 18, 35], PLASTER);
  for (const x of [2, 27]) for (const z of [2, 13, 24, 35]) grid.fill([x, 0, z], [x, 18, z], TIMBER);
  grid.fill([2, 18, 2], [27, 18, 35], TIMBER);
  for (const z of [5, 27]) grid.fill([2, 7, z], [27, 13, z + 5], GLASS);
  grid.fill([11, 7, 2], [18, 13, 35], GLASS);
  grid.fill([2, 0, 15], [2, 13, 22], 0);
  grid.fill([3, 0, 3], [26, 18, 34], 0);
  for (let rise = 0; rise < 15; rise++) {
    for (const z of [2, 35]) grid.fill([rise, 19 + rise, z], [29 - rise, 19 + rise, z], PLASTER);
    for (const x of [rise, 28 - rise]) grid.fill([x, 19 + rise, 0], [x + 1, 19 + rise, 37], TILE);
  }
  return grid;
}

export function createChassis(world: RAPIER.World, desc: RAPIER.RigidBodyDesc, [x, z, heading]: number[]) {
  const rotation = { x: 0, y: Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) };
  const body = world.createRigidBody(desc.setTranslation(x, 0, z).setRotation(rotation));
  const lower = RAPIER.ColliderDesc.cuboid(2.25, 0.3, 0.92).setTranslation(0, 0.56, 0);
  const cabin = RAPIER.ColliderDesc.cuboid(0.85, 0.23, 0.7).setTranslation(-0.25, 1.09, 0);
  for (const shape of [lower, cabin]) world.createCollider(shape.setDensity(0).setFriction(0.3), body);
  return body;
}

/** The floor and the barriers. A page's floor is the same. */
export function createArena(): RAPIER.World {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0).setFriction(0.8));
  for (const [length, width, x, z] of BARRIERS) {
    world.createCollider(RAPIER.ColliderDesc.cuboid(length / 2, 0.6, width / 2).setTranslation(x, 0.6, z));
  }
  return world;
}
