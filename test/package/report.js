// Follows the README's program in main.js, and tells the test how it went. Each feature's module and the worker load
// in ways of their own, so it uses them all.
import { fractureAsync } from 'spall';
import { createServer } from 'spall/net';
import { toMeshData } from 'spall/three';
import { deformable } from 'spall/vehicle';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';

const body = world.createRigidBody(RAPIER.RigidBodyDesc.fixed().setTranslation(20, 0, 0));
world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.5, 1), body);
const car = deformable(destruction, { body });
car.hit({ position: [22, 0, 0], direction: [-1, 0, 0], deltaV: 10 });

const grid = new VoxelGrid([4, 4, 4]);
grid.fill([0, 0, 0], [3, 3, 3], 1);
const shape = spawnVoxels(destruction, grid, { position: [30, 0, 0], voxelSize: 1 });
shape.carve({ position: [30, 4, 0], radius: 1 });

let bytesSent = 0;
createServer(destruction).connect((bytes) => (bytesSent += bytes.length));

window.report = async () => ({
  isVaseInPieces: !vase.visible && destruction.stats().bodies > 6,
  arePiecesDrawn: renderer.info.render.triangles > vase.geometry.index.count / 3,
  isCarDented: car.displacementAt([2, 0, 0]).x < -0.05,
  isCornerCarved: shape.count === 63,
  isServing: bytesSent > 0,
  doesWorkerCut: (await fractureAsync(toMeshData(vase).mesh, { pieces: 1 })).leaves.length === 1,
});
