import { invalid, isObject } from '../base/check.js';
import { checkMeshShape, type MeshData } from '../kernel/mesh-data.js';
import { type JobOptions, runJob } from '../kernel/workers.js';
import type { Asset } from './asset.js';
import type { FractureOptions } from './fracture.js';
import { loadAsset } from './load-asset.js';

export interface FractureAsyncOptions extends FractureOptions, JobOptions {}

/** No option is nested this deep, so one that is must hold itself. */
const MAX_DEPTH = 8;

/**
 * `fracture` in a worker, which builds the hulls too. The asset is the same to the bit.
 * The mesh and the options are copied before this returns.
 */
export async function fractureAsync(mesh: MeshData, options: FractureAsyncOptions = {}): Promise<Asset> {
  if (!isObject(options as unknown)) throw invalid('The options of fractureAsync()', 'an object', options);
  const { signal, onProgress, ...rest } = options;
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw invalid('signal', 'an AbortSignal', signal);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalid('onProgress', 'a function', onProgress);
  }
  checkMeshShape(mesh);
  const attributes = Object.entries(mesh.attributes ?? {}).map(([name, { array, itemSize }]) => [
    name,
    { array, itemSize },
  ]);
  const { positions, indices, groups } = mesh;
  const input = {
    mesh: plainCopy('mesh', { positions, indices, groups, attributes: Object.fromEntries(attributes) }),
    options: plainCopy('options', rest),
  };
  const bytes = await runJob<Uint8Array>('fracture', input, { signal, onProgress });
  signal?.throwIfAborted();
  onProgress?.(1);
  return loadAsset(bytes);
}

/** Unlike `structuredClone`, it sees through proxies and a vector's getters, and copies only a view's own part. */
function plainCopy(name: string, value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH || typeof value === 'function' || typeof value === 'symbol') {
    throw invalid(name, 'plain data that fracture() takes', value);
  }
  if (typeof value !== 'object' || value === null) return value;
  // A Buffer's own slice does not copy.
  if (ArrayBuffer.isView(value) && 'length' in value) return Uint8Array.prototype.slice.call(value);
  if (Array.isArray(value)) return Array.from(value, (item, at) => plainCopy(`${name}[${at}]`, item, depth + 1));
  const isVector = 'z' in value && Object.getPrototypeOf(value) !== Object.prototype;
  const keys = isVector ? ['x', 'y', 'z'] : Object.keys(value);
  const copyOf = (key: string): unknown => plainCopy(`${name}.${key}`, value[key as keyof object], depth + 1);
  return Object.fromEntries(keys.map((key) => [key, copyOf(key)]));
}
