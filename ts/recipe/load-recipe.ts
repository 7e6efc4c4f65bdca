import { type Asset, SharedAsset } from '../assets/asset.js';
import { fracture } from '../assets/fracture.js';
import { masonry } from '../assets/masonry.js';
import { sharedLayout, withLayout } from '../assets/shared-layout.js';
import { checkOptions, describe, invalid, isObject } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { suggest } from '../base/suggest.js';
import type { KernelAsset } from '../kernel/asset.js';
import { Joinery } from '../kernel/joinery.js';
import { checkMeshShape, type MeshData, packGroups } from '../kernel/mesh-data.js';
import { reachesBelow } from '../structure/anchors.js';
import { readSpawnOptions } from '../structure/spawn-options.js';
import { type Recipe, readRecipe, type Source } from './read-recipe.js';

export interface RecipeOptions {
  /** The meshes that the recipe's sources name. */
  meshes?: Readonly<Record<string, MeshData>>;
}

type Meshes = NonNullable<RecipeOptions['meshes']>;

/** The default gap, as a share of the width of the finest source's pieces. */
const GAP_SHARE = 0.02;

/** Builds the asset that a recipe describes, from its text, its bytes or its parsed JSON. It spawns with the recipe's settings. */
export function loadRecipe(recipe: string | Uint8Array | object, options: RecipeOptions = {}): Asset {
  checkOptions('loadRecipe()', options, ['meshes']);
  const { meshes = {} } = options;
  if (!isObject(meshes as unknown)) throw invalid('meshes', 'an object of meshes by name', meshes);
  return buildRecipe(readRecipe(recipe), meshes).asset;
}

/** `firstMaterials` has the index that each source's material 0 got. */
export function buildRecipe(
  { root, gap, sources, within }: Recipe,
  named: Meshes,
  onProgress?: (share: number) => void,
): { asset: Asset; firstMaterials: number[] } {
  const forEachSource = <T>(work: (source: Source, index: number) => T): T[] =>
    sources.map((source, index) => within(`sources[${index}]`, () => work(source, index)));
  const meshes = forEachSource((source) => (source.type === 'mesh' ? meshNamed(source.mesh, named) : undefined));
  const layout = layoutFor(meshes);
  let interiorMaterial = 0;
  const firstMaterials = forEachSource(({ material = interiorMaterial }, index) => {
    interiorMaterial = Math.max(interiorMaterial, material + materialCount(meshes[index]));
    return material;
  });

  const joinery = new Joinery(layout, interiorMaterial);
  let finest = Infinity;
  try {
    forEachSource((source, index) => {
      onProgress?.(index / sources.length);
      const part = SharedAsset.kernelOf(buildSource(source, meshes[index], layout));
      try {
        setLeafDefaults(part, source);
        joinery.add(part, `${source.id}/`, source.pose, firstMaterials[index]);
        finest = Math.min(finest, part.typical.width);
      } finally {
        part.release();
      }
    });
  } catch (error) {
    joinery.abandon();
    throw error;
  }
  const joined = joinery.finish(gap ?? GAP_SHARE * finest);
  try {
    within('root', () => {
      readSpawnOptions(root, joined);
      const timed = sources.flatMap(({ id, debris }) => (debris ? [[id, debris]] : []));
      joined.defaults.options = timed.length > 0 ? { ...root, sourceDebris: Object.fromEntries(timed) } : root;
    });
  } catch (error) {
    joined.release();
    throw error;
  }
  return { asset: new SharedAsset(joined), firstMaterials };
}

function meshNamed(name: string, meshes: Meshes): MeshData {
  if (!Object.hasOwn(meshes, name)) {
    const hint = suggest(name, Object.keys(meshes));
    throw new SpallError('recipe/missing-mesh', `mesh ${describe(name)} is not among loadRecipe()'s meshes.${hint}`);
  }
  checkMeshShape(meshes[name]);
  return meshes[name];
}

/** Masonry, which has no mesh here, has one. */
function materialCount(mesh: MeshData | undefined): number {
  const groups = packGroups(mesh?.groups ?? [], mesh?.indices?.length ?? (mesh?.positions.length ?? 0) / 3);
  return 1 + groups.reduce((highest, value, at) => (at % 3 === 2 ? Math.max(highest, value) : highest), 0);
}

function layoutFor(meshes: (MeshData | undefined)[]): Map<string, number> {
  const layout = sharedLayout(meshes.filter((mesh) => mesh !== undefined));
  if (meshes.includes(undefined)) layout.set('normal', 3).set('uv', 2);
  // No tangent is neutral. Without any, three.js derives them from the UVs.
  if (!meshes.every((mesh) => mesh?.attributes?.tangent)) layout.delete('tangent');
  return layout;
}

function buildSource(source: Source, given: MeshData | undefined, layout: Map<string, number>): Asset {
  if (source.type === 'masonry') return masonry(source.options);
  const mesh = withLayout(given as MeshData, layout);
  return fracture({ ...mesh, positions: mesh.positions.map((value) => value * source.scale) }, source.options);
}

function setLeafDefaults(part: KernelAsset, { leaf, anchorBelow }: Source): void {
  const isHeld = anchorBelow === undefined ? () => false : reachesBelow(part, anchorBelow);
  const leaves = Array.from(part.leaves.keys(), (index) => ({ ...leaf, isAnchored: isHeld(index) }));
  if (anchorBelow !== undefined && !leaves.some(({ isAnchored }) => isAnchored)) {
    const lowest = part.chunks.reduce((least, { min }) => Math.min(least, min.y), Infinity);
    throw invalid('anchor.below', `at least ${Number(lowest.toPrecision(6))}, where the source starts`, anchorBelow);
  }
  part.defaults.leaves = leaves;
}
