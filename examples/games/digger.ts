// A voxel digger. Click to dig for gold, and shift-click to blast.
import { feedback } from 'spall';
import { drawVoxels } from 'spall/three/voxel';
import { castVoxelRay, spawnVoxels, VoxelGrid } from 'spall/voxel';
import { camera, destruction, onClick, play, score, view } from './setup.js';

const [SOIL, GRASS, ROCK, GOLD, TRUNK, LEAVES] = [1, 2, 3, 4, 5, 6];
const palette = {
  [SOIL]: { color: 0x8a5a36, substance: 'brick' },
  [GRASS]: { color: 0x6aa843, substance: 'brick' },
  [ROCK]: { color: 0x85858c, substance: 'stone' },
  [GOLD]: { color: 0xffc52e, substance: 'stone', material: 'glow', glow: 0.4 },
  [TRUNK]: { color: 0x5b3d24, substance: 'wood' },
  [LEAVES]: { color: 0x2f7d3a, substance: 'wood' },
} as const;

const grid = new VoxelGrid([64, 56, 48]);
for (let x = 0; x < 64; x++) {
  for (let z = 0; z < 48; z++) {
    const top = Math.round(22 + 3 * Math.sin(x / 9) + 2 * Math.cos(z / 7));
    grid.fill([x, 0, z], [x, top, z], SOIL);
    grid.fill([x, 0, z], [x, top - 15, z], ROCK);
    grid.set(x, top, z, GRASS);
  }
}
for (let k = 0; k < 40; k++) {
  const [x, y, z] = [(k * 23) % 61, 4 + ((k * 7) % 11), 45 - 2 * (k % 6)];
  grid.fill([x, y, z], [x + 2, y + 2, z + 2], GOLD);
}
grid.fill([46, 18, 30], [48, 40, 32], TRUNK);
grid.fill([41, 38, 25], [53, 48, 37], LEAVES);

drawVoxels(view);
feedback(destruction);
const hill = spawnVoxels(destruction, grid, { palette, position: [-3.2, 0, -2.4] });
camera.position.set(0, 5, 10);
camera.lookAt(0, 2, 0);

const buried = hill.countOf(GOLD);
let gold = 0;
destruction.on('damage', () => (gold = buried - hill.countOf(GOLD)));

onClick((ray, { shiftKey }) => {
  const hit = castVoxelRay(destruction, ray);
  if (!hit) return;
  if (shiftKey) destruction.impact({ position: hit.position, radius: 1.2, energy: 40_000, impulse: 3000 });
  else hit.shape.carve({ position: hit.position, radius: 0.45 });
});

play({ beforeDraw: () => (score.value = `Gold ${gold}, voxels left ${hill.count}`) });
