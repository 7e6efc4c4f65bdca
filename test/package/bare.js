// Runs before three and Rapier are installed.
import assert from 'node:assert/strict';
import { fracture, fractureAsync, init } from 'spall';
import { VoxelGrid } from 'spall/voxel';

await assert.rejects(import('three'), { code: 'ERR_MODULE_NOT_FOUND' });
await init();
const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
const indices = Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3);
const { leaves, hash } = fracture({ positions, indices }, { pieces: 8 });
assert.equal(leaves.length, 8);
assert.ok(Math.abs(leaves.reduce((sum, { volume }) => sum + volume, 0) - 1 / 6) < 1e-5);

const grid = new VoxelGrid([4, 4, 4]);
grid.set(1, 2, 3, 7);
assert.deepEqual([grid.count, grid.get(1, 2, 3)], [1, 7]);

assert.equal((await fractureAsync({ positions, indices }, { pieces: 8 })).hash, hash);
// An idle worker must not keep Node alive. If it did, this timer would get to fire.
setTimeout(() => assert.fail('Node is still running.'), 3000).unref();
