import { checkOptions, describe, invalid, NOT_NEGATIVE, POSITIVE, readOptionalNumber } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { assembleParts, forPart, type KernelPart } from '../kernel/assemble.js';
import { packLevels } from '../kernel/levels.js';
import { checkMeshShape, type MeshData } from '../kernel/mesh-data.js';
import type { RepairOptions } from '../kernel/repair.js';
import { type Asset, SharedAsset } from './asset.js';
import { readSeed } from './fracture.js';
import { checkChunkCount, type LevelOptions, readLevels } from './levels.js';
import { sharedLayout, withLayout } from './shared-layout.js';

/** Stands for the convex hull of its points. */
type Convex = Float32Array | MeshData;

export interface AssemblyPart {
  /** The part ID: any text but the empty one. */
  id: string;
  /** In the asset's space. */
  mesh: MeshData;
  /** In kg/m³. By default, that of the instance's substance. */
  density?: number;
  /** What collides in place of hulls fitted to the mesh: one convex shape or several, in the asset's space. */
  collider?: Convex | readonly Convex[];
}

export interface AssembleOptions {
  /** Faces this near each other are bonded. By default, a hundredth of the middle part's diagonal. */
  gap?: number;
  /** Each cuts the last one's chunks again, starting with the parts. */
  levels?: readonly LevelOptions[];
  /** For `levels`. Default 0. */
  seed?: number;
  repair?: RepairOptions;
}

const MAX_PARTS = 20_000;

/** Makes an asset of parts that already exist, with bonds where they touch. */
export function assemble(parts: readonly AssemblyPart[], options: AssembleOptions = {}): Asset {
  checkOptions('assemble()', options, ['gap', 'levels', 'seed', 'repair']);
  const gap = readOptionalNumber('gap', options.gap, NOT_NEGATIVE);
  if (!Array.isArray(parts) || parts.length === 0) throw invalid('parts', 'an array of at least one part', parts);
  if (parts.length > MAX_PARTS) {
    throw new SpallError('limit/exceeded', `There are ${parts.length} parts. The limit is ${MAX_PARTS}.`);
  }
  const ids = new Set<string>();
  const read = Array.from(parts, (part, index) => readPart(part, index, ids));
  const [levels, seed] = [readLevels(options.levels ?? [], 0), readSeed(options.seed)];
  if (levels.length > 0) {
    checkChildIds(ids);
    checkChunkCount('assemble()', levels, parts.length);
  }
  const layout = sharedLayout(read.map((part) => part.mesh));
  for (const part of read) part.mesh = forPart(part.id, () => withLayout(part.mesh, layout));
  return new SharedAsset(assembleParts(read, gap, packLevels(levels), seed, options.repair));
}

/** A child's ID is its parent's, a slash and a number, so no part may have such an ID already. */
function checkChildIds(ids: ReadonlySet<string>): void {
  for (const id of ids) {
    for (
      let end = id.lastIndexOf('/');
      end > 0 && /^(\/\d+)+$/.test(id.slice(end));
      end = id.lastIndexOf('/', end - 1)
    ) {
      if (!ids.has(id.slice(0, end))) continue;
      throw new SpallError(
        'part/duplicate-id',
        `The ID ${describe(id)} is needed for a piece of ${describe(id.slice(0, end))}.`,
      );
    }
  }
}

function readPart(part: AssemblyPart, index: number, ids: Set<string>): KernelPart {
  checkOptions(`parts[${index}]`, part, ['id', 'mesh', 'density', 'collider']);
  const { id, mesh } = part;
  // Half of a surrogate pair would come back from the module as another character.
  if (typeof id !== 'string' || id === '' || id.includes('\0') || /\p{Surrogate}/u.test(id)) {
    throw invalid(`parts[${index}].id`, 'well-formed text that is not empty and has no NUL', id);
  }
  if (ids.has(id))
    throw new SpallError('part/duplicate-id', `parts[${index}] has the ID ${describe(id)}, which is taken.`);
  ids.add(id);
  return forPart(id, () => {
    checkMeshShape(mesh);
    const shapes = part.collider === undefined ? [] : [part.collider].flat();
    return {
      id,
      mesh,
      density: readOptionalNumber('density', part.density, POSITIVE),
      collider: shapes.map(readConvex),
    };
  });
}

function readConvex(shape: Convex): Float32Array {
  const points = (shape as MeshData | null)?.positions ?? (shape as Float32Array);
  if (points?.[Symbol.toStringTag] === 'Float32Array' && points.length % 3 === 0) return points;
  throw invalid('collider', 'a mesh, a Float32Array of points, or an array of those', shape);
}
