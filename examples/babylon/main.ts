// A vase breaks in Babylon.js. Spall cuts it and moves the pieces, and this file draws them. There is no three.js.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateLathe } from '@babylonjs/core/Meshes/Builders/latheBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, fracture, init } from 'spall';

const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth, height: innerHeight });
const engine = new Engine(document.body.appendChild(canvas), true);
const scene = new Scene(engine);
scene.useRightHandedSystem = true;
const camera = new TargetCamera('camera', new Vector3(0, 0.9, 1.5));
camera.setTarget(new Vector3(0, 0.2, 0));
camera.minZ = 0.1;
new HemisphericLight('sky', new Vector3(-0.5, 1, 0.5));
CreateGround('floor', { width: 10, height: 10 });

await Promise.all([RAPIER.init(), init()]);
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.cuboid(5, 1, 5).setTranslation(0, -1, 0));
const destruction = createDestruction({ rapier: RAPIER, world });

// Any mesh will do. Spall mends its winding, and thickens an open shell.
const shape = [0, 0.1, 0.16, 0.17, 0.13, 0.07, 0.1].map((radius, k) => new Vector3(radius, 0.08 * k, 0));
const model = CreateLathe('vase', { shape, tessellation: 32 });
const asset = fracture({
  positions: Float32Array.from(model.getVerticesData('position') ?? []),
  indices: Uint32Array.from(model.getIndices() ?? []),
  attributes: { normal: { array: Float32Array.from(model.getVerticesData('normal') ?? []), itemSize: 3 } },
});
model.dispose();
const vase = destruction.spawn(asset, { substance: 'ceramic', position: [0, 2, 0] });
destruction.on('break', ({ parts }) => (document.title = `${parts.length} pieces came off`));

const glaze = new StandardMaterial('glaze');
glaze.diffuseColor.set(0.2, 0.4, 0.9);
glaze.sideOrientation = StandardMaterial.CounterClockWiseSideOrientation;
const pieces = asset.leaves.map(({ id, mesh }) => {
  const piece = new Mesh(id);
  piece.setVerticesData('position', mesh.positions);
  piece.setVerticesData('normal', mesh.attributes.normal.array);
  piece.setIndices(mesh.indices);
  return Object.assign(piece, { material: glaze, rotationQuaternion: new Quaternion() });
});

engine.runRenderLoop(() => {
  destruction.step();
  for (const piece of pieces) {
    const pose = vase.poseOf(piece.name);
    piece.isVisible = pose !== undefined;
    if (!pose) continue;
    piece.position.set(pose.position.x, pose.position.y, pose.position.z);
    piece.rotationQuaternion.set(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
  }
  scene.render();
});
