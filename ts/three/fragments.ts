// Reads an artist's fragments from a scene graph, as parts for `assemble`.
import { type Material, Matrix4, type Mesh, type Object3D } from 'three';
import type { AssemblyPart } from '../assets/assemble.js';
import { describe, invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { mergeMeshes } from './merge-meshes.js';
import { transformMesh } from './mesh-transform.js';
import { placedCopies } from './to-mesh-data.js';

/** Gives the objects whose meshes collide for a fragment, each as one convex hull, or nothing for the default. */
export type ColliderOf = (fragment: Object3D) => Object3D | readonly Object3D[] | null | undefined;

export interface Fragments {
  parts: (AssemblyPart & { mesh: OutputMesh; collider: Float32Array[] })[];
  /** The parts' groups index these. */
  materials: Material[];
  /** Every mesh that is part of a fragment. */
  meshes: Mesh[];
  /** The nodes below the root that only collide. */
  colliders: Object3D[];
}

/** Unreal's names, as in UCX_Plank_01, and Godot's, as in Plank-convcolonly. Blender adds .001 to either. */
const COLLIDER_NAME = /^(?:UCX|UBX|USP|UCP)_(.+)$|^(.*?)[-_$](?:conv)?colonly[._]?\d*$/i;

/** GLTFLoader drops some characters from a node's name, and keeps the artist's in `userData`. */
const namesOf = (node: Object3D): string[] =>
  [node.name, node.userData.name].filter((name) => typeof name === 'string');

/** GLTFLoader makes a node with several materials into a group of meshes, and gives only the node a name of its own. */
function isPrimitive(node: Object3D): boolean {
  return (
    'isMesh' in node &&
    !('name' in node.userData) &&
    !('isMesh' in (node.parent ?? {})) &&
    'name' in (node.parent?.userData ?? {}) &&
    node.parent?.type === 'Group'
  );
}

/** The meshes that a node itself draws, which leaves out its child nodes. */
export function ownMeshes(node: Object3D): Mesh[] {
  return [node, ...node.children.filter(isPrimitive)].filter((own): own is Mesh => 'isMesh' in own);
}

/**
 * The fragments below `root`, in its space and then moved by `placement`. Each node with a mesh is one, whether it is
 * visible or not. `isRootOne` says whether that holds for `root` too.
 */
export function readFragments(
  root: Object3D,
  isRootOne: boolean,
  placement: Matrix4,
  colliderOf?: ColliderOf,
): Fragments {
  root.updateWorldMatrix(true, true);
  const drawn: Object3D[] = [];
  root.traverse((node) => {
    if ((node !== root || isRootOne) && !isPrimitive(node) && ownMeshes(node).length > 0) drawn.push(node);
  });
  const isNamedCollider = (node: Object3D): boolean => COLLIDER_NAME.test(node.name);
  const candidates = drawn.filter((node) => !isNamedCollider(node));
  const given = new Map(candidates.map((node) => [node, readColliders(node, colliderOf)]));
  const taken = new Set([...given].flatMap(([node, shapes]) => shapes.filter((shape) => shape !== node)));
  const nodes = candidates.filter((node) => !taken.has(node));
  const named = matchColliders(drawn.filter(isNamedCollider), nodes);

  const read = (node: Object3D, materials: Material[]): OutputMesh[] =>
    ownMeshes(node)
      .filter((mesh) => mesh.geometry.attributes.position)
      .flatMap((mesh) => placedCopies(mesh, matrixIn(root, mesh), materials))
      .filter((mesh) => mesh.indices.length > 0)
      .map((mesh) => {
        transformMesh(mesh, placement);
        return mesh;
      });
  const [materials, uniqueId] = [[] as Material[], idMaker(nodes)];
  const parts = nodes.flatMap((node, index) => {
    const meshes = read(node, materials);
    const shapes = given.get(node)?.length ? given.get(node) : named.get(node);
    const collider = (shapes ?? []).flatMap((shape) => read(shape, [])).map((mesh) => mesh.positions);
    return meshes.length > 0 ? [{ id: uniqueId(node, index), mesh: mergeMeshes(meshes), collider }] : [];
  });
  if (parts.length === 0) throw new SpallError('mesh/empty', 'There is no fragment with a triangle in it.');
  const colliders = drawn.filter((node) => taken.has(node) || isNamedCollider(node));
  return { parts, materials, meshes: nodes.flatMap(ownMeshes), colliders };
}

function readColliders(node: Object3D, colliderOf: ColliderOf | undefined): Object3D[] {
  const shapes: Object3D[] = [];
  for (const shape of [colliderOf?.(node) ?? []].flat()) {
    if (!shape?.isObject3D) throw invalid(`The collider of ${describe(node.name)}`, 'a THREE.Object3D', shape);
    shape.traverse((inner) => isPrimitive(inner) || shapes.push(inner));
  }
  return shapes;
}

/** A collider belongs to the fragment that it is in, or else to the one that it names. */
function matchColliders(colliders: Object3D[], fragments: Object3D[]): Map<Object3D, Object3D[]> {
  const byName = new Map(fragments.flatMap((node) => namesOf(node).map((name) => [name, node] as const)));
  const matched = new Map(fragments.map((node) => [node, [] as Object3D[]]));
  for (const collider of colliders) {
    const targets = namesOf(collider).map((name) => COLLIDER_NAME.exec(name)?.slice(1).join('') ?? '');
    const parent = collider.parent && matched.has(collider.parent) ? collider.parent : undefined;
    const unnumbered = targets.map((name) => name.replace(/[._]\d+$/, ''));
    const owner = parent ?? [...targets, ...unnumbered].map((name) => byName.get(name)).find(Boolean);
    if (owner) matched.get(owner)?.push(collider);
  }
  return matched;
}

/** Chained from the top down, so that clones give the same bytes. A node outside `root` is placed by the world. */
export function matrixIn(root: Object3D, node: Object3D): Matrix4 {
  if (node === root) return new Matrix4();
  if (node.matrixAutoUpdate) node.updateMatrix();
  return (node.parent ? matrixIn(root, node.parent) : root.matrixWorld.clone().invert()).multiply(node.matrix);
}

/** A node's name, or its place if it has none. A repeat gets a number, and never takes another node's name. */
function idMaker(nodes: Object3D[]): (node: Object3D, index: number) => string {
  const [names, used] = [new Set(nodes.map((node) => node.name)), new Map<string, number>()];
  return (node, index) => {
    const stem = node.name || String(index);
    let [id, count] = [stem, used.get(stem) ?? 1];
    while (used.has(id) || (id !== node.name && names.has(id))) id = `${stem}_${++count}`;
    used.set(stem, count).set(id, id === stem ? count : 1);
    return id;
  };
}
