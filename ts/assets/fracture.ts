import { checkOptions, invalid, readChoice, readNumber, readVector } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Vec3Like } from '../base/vector.js';
import { KernelAsset } from '../kernel/asset.js';
import type { MeshData } from '../kernel/mesh-data.js';
import { type Asset, SharedAsset } from './asset.js';

export interface FractureOptions {
  pattern?: 'voronoi';
  /** How many cells to cut. A cell that crosses a gap gives a chunk on each side. Default 24. */
  pieces?: number;
  /** The cells' centers, in the mesh's space, instead of `pieces`. */
  sites?: readonly Vec3Like[];
  /** Default 0. */
  seed?: number;
}

const MAX_PIECES = 20_000;

/** Cuts a mesh into closed chunks, with the bonds between them. */
export function fracture(mesh: MeshData, options: FractureOptions = {}): Asset {
  checkOptions('fracture()', options, ['pattern', 'pieces', 'sites', 'seed']);
  readChoice('pattern', options.pattern ?? 'voronoi', ['voronoi']);
  const pieces = readNumber('pieces', options.pieces ?? 24, { min: 1, max: MAX_PIECES, integer: true });
  // Adding zero turns -0 into 0.
  const seed = readNumber('seed', options.seed ?? 0) + 0;
  const sites = options.sites === undefined ? undefined : packSites(options.sites);
  return new SharedAsset(KernelAsset.fracture(mesh, pieces, sites, seed));
}

function packSites(sites: readonly Vec3Like[]): Float64Array {
  if (!Array.isArray(sites) || sites.length === 0) throw invalid('sites', 'an array of at least one point', sites);
  if (sites.length > MAX_PIECES) {
    throw new SpallError('limit/exceeded', `There are ${sites.length} sites. The limit is ${MAX_PIECES}.`);
  }
  const packed = new Float64Array(3 * sites.length);
  for (let index = 0; index < sites.length; index++) {
    const { x, y, z } = readVector(`sites[${index}]`, sites[index]);
    packed[3 * index] = x;
    packed[3 * index + 1] = y;
    packed[3 * index + 2] = z;
  }
  return packed;
}
