// Only compiled: both versions of Rapier fit the published types, and wrong calls do not.
import NEW from '@dimforge/rapier3d-compat';
import OLD from 'rapier-0.19';
import { createDestruction, type Destructible, fracture } from 'spall';
import { type Connection, createClient, createServer } from 'spall/net';
import { DestructionView, toMeshData } from 'spall/three';
import { drawVoxels } from 'spall/three/voxel';
import { loadVox, spawnVoxels, VoxelGrid } from 'spall/voxel';
import { Mesh, Vector3 } from 'three';

const asset = fracture(toMeshData(new Mesh()).mesh);
const [newWorld, oldWorld] = [new NEW.World(new Vector3()), new OLD.World(new Vector3())];

const onNew = createDestruction({ rapier: NEW, world: newWorld });
onNew.spawn(asset, { body: newWorld.createRigidBody(NEW.RigidBodyDesc.dynamic()), position: new Vector3() });
onNew.step(new NEW.EventQueue(true));
onNew.pick(newWorld.getCollider(0));

const onOld = createDestruction({ rapier: OLD, world: oldWorld });
onOld.spawn(asset, { body: oldWorld.createRigidBody(OLD.RigidBodyDesc.dynamic()), position: [0, 1, 0] });
onOld.step(new OLD.EventQueue(true));
onOld.pick(oldWorld.getCollider(0));

export const entity: Destructible = new DestructionView(onNew).breakable(new Mesh(), { substance: 'glass' });

drawVoxels(new DestructionView(onOld));
const shape = spawnVoxels(onNew, loadVox(new Uint8Array()).models[0], { body: 'dynamic', position: new Vector3() });
spawnVoxels(onOld, new VoxelGrid([8, 8, 8]), { body: oldWorld.createRigidBody(OLD.RigidBodyDesc.dynamic()) });
onNew.impact({ position: [0, 0, 0], energy: 1, target: shape });

// @ts-expect-error A face has a sign.
shape.disconnect(0, 0, 0, 'y');

const server = createServer(onNew, { authorize: ({ peer, energy }) => peer !== '' && energy < 1e4 });
server.setOwner(entity, 'alice');
export const client: Connection = createClient(onOld, server.connect(() => {}, { peer: 'alice' }).receive);

// @ts-expect-error A module is not a world.
createDestruction({ rapier: NEW, world: NEW });
// @ts-expect-error There is no such substance.
new DestructionView(onNew).breakable(new Mesh(), { substance: 'cheese' });
// @ts-expect-error This setting is a number.
onNew.settings.set('debris.maxBodies', true);
