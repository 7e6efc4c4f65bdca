import { checkOptions, invalid, readBoolean, readChoice, readNumber } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import { identityPose, toWorld } from '../../base/pose.js';
import { times, type Vec3Like, vecAt, ZERO } from '../../base/vector.js';
import type { Destruction } from '../../destruction.js';
import { KernelGrid } from '../../kernel/voxel/grid.js';
import { filledBox, stamp } from '../../kernel/voxel/import.js';
import {
  chain,
  fromMatrix,
  type Placement,
  place,
  shifted,
  type Triple,
  triple,
} from '../../kernel/voxel/placement.js';
import { unwrapGrid, type VoxelGrid, wrapGrid } from '../grid.js';
import { spawnVoxels } from '../spawn.js';
import { readVoxelOptions, VOXEL_OPTIONS, type VoxelOptions } from '../spawn-options.js';
import type { VoxelShape } from '../voxel-shape.js';
import type { VoxScene } from './load-vox.js';

export interface VoxSceneOptions extends Omit<VoxelOptions, 'body' | 'localPosition'> {
  /** The shape of instance `i` gets the ID `id/i`. A merged one gets `id`. */
  id?: string;
  /** Of the scene's origin. */
  position?: Vec3Like;
  body?: 'fixed' | 'dynamic' | 'kinematic';
  /** Makes one shape of all instances, so that they hold each other up, and fall when that is cut. Default false. */
  merge?: boolean;
}

/** Over all instances. A small file can place a large model any number of times. */
const MAX_TILES = 65_536;

/** An instance that has something to show. */
interface Part {
  index: number;
  model: VoxelGrid;
  placement: Placement;
  /** Two opposite corners of the box around its voxels, in the scene. */
  corners: Triple[];
}

/** Spawns a shape for each instance that is neither hidden nor empty, in their order. If one fails, none is left. */
export function spawnVoxScene(
  destruction: Destruction,
  scene: Pick<VoxScene, 'models' | 'instances'>,
  options: VoxSceneOptions = {},
): VoxelShape[] {
  const known = VOXEL_OPTIONS.filter((name) => name !== 'localPosition');
  checkOptions('spawnVoxScene()', options, [...known, 'merge']);
  const { merge = false, id, ...shared } = options;
  readChoice('body', shared.body ?? 'fixed', ['fixed', 'dynamic', 'kinematic']);
  if (id !== undefined && typeof id !== 'string') throw invalid('id', 'a string', id);
  const { voxelSize, ...plan } = readVoxelOptions(shared, undefined);
  const origin = { position: plan.position ?? ZERO, rotation: plan.rotation ?? identityPose().rotation };
  const parts = partsOf(scene);
  const groups = readBoolean('merge', merge) && parts.length > 0 ? [parts] : parts.map((part) => [part]);

  const [shapes, baked] = [[] as VoxelShape[], new Map<string, VoxelGrid>()];
  try {
    for (const group of groups) {
      const [{ index, placement }] = group;
      const [low, high] = boxAround(group);
      const key = `${scene.instances[index].model} ${placement.axis} ${placement.sign}`;
      const grid = baked.get(key) ?? bake(group, low, high);
      baked.set(key, grid);
      const position = toWorld(origin, times(vecAt(low, 0), voxelSize));
      shapes.push(
        spawnVoxels(destruction, grid, { ...shared, position, id: merge || id === undefined ? id : `${id}/${index}` }),
      );
    }
    return shapes;
  } catch (error) {
    for (const shape of shapes) shape.dispose();
    throw error;
  } finally {
    for (const grid of baked.values()) grid.dispose();
  }
}

function partsOf(scene: Pick<VoxScene, 'models' | 'instances'>): Part[] {
  if (!Array.isArray(scene?.models) || !Array.isArray(scene.instances))
    throw invalid('The scene', 'what loadVox() returns', scene);
  const measured = new Map<VoxelGrid, { box: Triple[]; tiles: number }>();
  let allTiles = 0;
  return scene.instances.flatMap((instance, index) => {
    if (instance?.hidden) return [];
    const [name, range] = [`instances[${index}]`, { integer: true, min: 0, max: scene.models.length - 1 }];
    const model = scene.models[readNumber(`${name}.model`, instance?.model, range)];
    const placement = fromMatrix(instance.transform ?? []);
    if (!placement)
      throw invalid(`${name}.transform`, 'a matrix of quarter turns, mirrors and whole voxels', instance.transform);
    const { box, tiles } = measured.get(model) ?? {
      box: filledBox(unwrapGrid(model)),
      tiles: unwrapGrid(model).tiles().length,
    };
    measured.set(model, { box, tiles });
    allTiles += tiles;
    if (allTiles > MAX_TILES) {
      throw new SpallError(
        'limit/exceeded',
        `The scene's instances fill over ${MAX_TILES} tiles of 16³ voxels, which is the limit.`,
      );
    }
    return tiles > 0 ? [{ index, model, placement, corners: box.map((corner) => place(placement, corner)) }] : [];
  });
}

function boxAround(parts: Part[]): Triple[] {
  const corners = parts.flatMap((part) => part.corners);
  return [Math.min, Math.max].map((pick) => corners.reduce((a, b) => triple((i) => pick(a[i], b[i]))));
}

/** Turned, mirrored and trimmed in the grid itself, since a shape stands on its grid's bottom row. */
function bake(parts: Part[], low: Triple, high: Triple): VoxelGrid {
  const grid = wrapGrid(
    KernelGrid.empty(
      vecAt(
        triple((i) => Math.min(high[i] - low[i], 2 ** 31 - 1)),
        0,
      ),
    ),
  );
  grid.palette = parts[0].model.palette;
  try {
    for (const { model, placement } of parts)
      stamp(unwrapGrid(grid), unwrapGrid(model), chain(shifted(triple((i) => -low[i])), placement));
  } catch (error) {
    grid.dispose();
    throw error;
  }
  return grid;
}
