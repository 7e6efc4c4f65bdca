// A voxel wall, cut in two and drawn, in Node. The argument names the Rapier package.
import assert from 'node:assert/strict';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { drawVoxels } from 'spall/three/voxel';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import { PerspectiveCamera } from 'three';

const { default: RAPIER } = await import(process.argv[2]);
await Promise.all([RAPIER.init(), init()]);
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const destruction = createDestruction({ rapier: RAPIER, world });
const view = new DestructionView(destruction);
drawVoxels(view);

const grid = new VoxelGrid([10, 10, 1]);
grid.fill([0, 0, 0], [9, 9, 0], 1);
const wall = spawnVoxels(destruction, grid);
for (let x = 0; x < 10; x++) wall.disconnect(x, 3, 0, '+y');
destruction.step();
view.update(new PerspectiveCamera());

const pieces = wall.pieces().map(({ body, count }) => `${count} ${world.getRigidBody(body).isDynamic()}`);
assert.deepEqual(pieces, ['40 false', '60 true']);
assert.equal(destruction.stats().counters.voxels.quads, 12);
