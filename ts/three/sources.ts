// What `breakable` makes of an object: an asset, and the meshes and materials that draw it.
import type { Material, Matrix4, Mesh, Object3D } from 'three';
import { assemble } from '../assets/assemble.js';
import { type Asset, SharedAsset } from '../assets/asset.js';
import { type FractureOptions, fracture } from '../assets/fracture.js';
import { checkOptions, invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { type AssetCache, fingerprint, type Lease } from './asset-cache.js';
import { type ColliderOf, matrixIn, ownMeshes, readFragments } from './fragments.js';
import { transformMesh } from './mesh-transform.js';
import { toMeshData, visibleMeshes } from './to-mesh-data.js';

export interface SourceOptions {
  /**
   * How to cut it, or an asset already cut from `toMeshData(object)`. With `fragments`, it takes only `levels`, which
   * cut them again, `seed` and `repair`.
   */
  fracture?: FractureOptions | Asset;
  /**
   * An artist's fragments, in place of a cut: `'children'` for the nodes below the intact mesh, or a model of them in
   * the object's own space. That model may be the object itself, if there is no intact mesh.
   */
  fragments?: 'children' | Object3D;
  /** For a fragment, the objects that collide in its place. By default, nodes named as in UCX_Plank or Plank-convcolonly. */
  fragmentCollider?: ColliderOf;
  /** Fragments this near each other are bonded. The default is that of `assemble`. */
  fragmentGap?: number;
}

export const SOURCE_OPTIONS = ['fracture', 'fragments', 'fragmentCollider', 'fragmentGap'] as const;

export interface Source extends Lease {
  materials: Material[];
  /** The pieces take their looks from these. */
  meshes: Mesh[];
  /** What must not be drawn while the destructible lives. */
  toHide: Object3D[];
}

/** The asset is in the object's own space, with `shear` applied. */
export function readSource(
  object: Object3D,
  shear: Matrix4,
  options: SourceOptions,
  cache: AssetCache,
  isProp: boolean,
): Source {
  // A game makes props of many models in one way, and one that came with no fragments just never breaks.
  const isWhole = isProp && options.fragments === 'children' && !hasFragments(intactNode(object));
  if (options.fragments !== undefined && !isWhole) return ofFragments(object, shear, options, cache);
  if (!isWhole && (options.fragmentCollider !== undefined || options.fragmentGap !== undefined)) {
    throw new SpallError('options/invalid', 'fragmentCollider and fragmentGap need the option "fragments".');
  }
  const { mesh, materials } = toMeshData(object);
  const { fracture: how = {} } = options;
  const drawing = { materials, meshes: visibleMeshes(object).map((visible) => visible.mesh), toHide: [] };
  if (how instanceof SharedAsset) return { ...drawing, asset: how, release: () => {} };
  transformMesh(mesh, shear);
  if (isWhole) return { ...drawing, ...cache.acquire([fingerprint(mesh)], () => assemble([{ id: 'whole', mesh }])) };
  return { ...drawing, ...cache.acquire([fingerprint(mesh), how], () => fracture(mesh, how as FractureOptions)) };
}

function ofFragments(object: Object3D, shear: Matrix4, options: SourceOptions, cache: AssetCache): Source {
  const { fragments, fragmentCollider, fragmentGap: gap } = options;
  const { fracture: how = {} } = options;
  if (how instanceof SharedAsset) throw new SpallError('options/invalid', 'Give an asset or "fragments", not both.');
  checkOptions('With fragments, "fracture"', how as FractureOptions, ['levels', 'seed', 'repair']);
  const joining = { ...(how as FractureOptions), gap };
  if (fragments !== 'children' && !fragments?.isObject3D) {
    throw invalid('fragments', '"children" or a THREE.Object3D', fragments);
  }
  if (fragmentCollider !== undefined && typeof fragmentCollider !== 'function') {
    throw invalid('fragmentCollider', 'a function', fragmentCollider);
  }
  const root = fragments === 'children' ? intactNode(object) : fragments;
  const { parts, materials, meshes, colliders } = readFragments(
    root,
    fragments !== 'children',
    shear.clone().multiply(placeIn(object, root)),
    fragmentCollider,
  );
  const key = parts.map(({ id, mesh, collider }) => [id, fingerprint(mesh), collider.map((points) => [...points])]);
  const lease = cache.acquire([key, joining], () => assemble(parts, joining));
  // With no intact mesh, the fragments themselves stand for the whole until it breaks.
  const hasIntact = fragments === 'children' ? ownMeshes(root).length > 0 : root !== object;
  const nodes =
    fragments === 'children' ? root.children.filter((child) => !ownMeshes(root).includes(child as Mesh)) : [root];
  const toHide = hasIntact ? nodes.filter(holdsMesh) : colliders;
  // The game most likely set up shadows and layers on the model that it sees.
  const intact = !hasIntact
    ? []
    : fragments === 'children'
      ? ownMeshes(root)
      : visibleMeshes(object).map((v) => v.mesh);
  return { ...lease, materials, meshes: intact.length > 0 ? intact : meshes, toHide };
}

/** A loaded scene wraps the model's root, at times more than once. */
function intactNode(object: Object3D): Object3D {
  const below = object.children.filter(holdsMesh);
  return ownMeshes(object).length === 0 && below.length === 1 ? intactNode(below[0]) : object;
}

function hasFragments(root: Object3D): boolean {
  return root.children.some((child) => holdsMesh(child) && !ownMeshes(root).includes(child as Mesh));
}

function holdsMesh(node: Object3D): boolean {
  return 'isMesh' in node || node.children.some(holdsMesh);
}

/** A node inside the object stays where it is. Another model is laid over the object. */
function placeIn(object: Object3D, node: Object3D): Matrix4 {
  let isInside = false;
  node.traverseAncestors((ancestor) => {
    isInside ||= ancestor === object;
  });
  return matrixIn(isInside ? object : node, node);
}
