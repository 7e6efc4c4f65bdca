// What the manual's examples take for granted: things that a game has, or that an earlier example made.
import type Rapier from '@dimforge/rapier3d-compat';
import type * as Spall from 'spall';
import type { Server } from 'spall/net';
import type { DestructionView } from 'spall/three';
import type { CarLayout } from 'spall/three/vehicle';
import type { DeformableBody } from 'spall/vehicle';
import type { VoxelGrid, VoxScene } from 'spall/voxel';
import type * as Three from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

declare global {
  const RAPIER: typeof Rapier;
  const world: Rapier.World;
  const body: Rapier.RigidBody;
  const collider: Rapier.Collider;
  const controller: Rapier.DynamicRayCastVehicleController;
  const ray: Rapier.Ray;

  const THREE: typeof Three;
  const renderer: Three.WebGLRenderer;
  const scene: Three.Scene;
  const camera: Three.PerspectiveCamera;
  const gltf: GLTF;
  const model: Three.Object3D;
  const vase: Three.Mesh;
  const material: Three.Material;
  const position: Three.Vector3;
  const direction: Three.Vector3;
  const normal: Three.Vector3;
  const hiltBefore: Three.Vector3, tipBefore: Three.Vector3, tipNow: Three.Vector3, hiltNow: Three.Vector3;
  const audio: Record<'play' | 'move' | 'stop', (voice: number, ...details: unknown[]) => void>;

  const destruction: Spall.Destruction;
  const view: DestructionView;
  const mesh: Spall.MeshData;
  const asset: Spall.Asset;
  const wall: Spall.Destructible;
  const bridge: Spall.Destructible;
  const crate: Spall.Prop;
  const effects: Spall.Feedback;
  const car: DeformableBody;
  const layout: CarLayout;
  const grid: VoxelGrid;
  const castle: VoxScene;
  const server: Server;
}
