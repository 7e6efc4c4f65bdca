import type { Asset } from '../assets/asset.js';
import type { OutputMesh } from '../kernel/mesh-data.js';

/** An asset on loan from the cache. */
export interface Lease {
  asset: Asset;
  release(): void;
}

/** Lets objects with equal geometry and options share one asset, for as long as any of them lives. */
export class AssetCache {
  private readonly entries = new Map<string, { asset: Asset; users: number }>();

  get count(): number {
    return this.entries.size;
  }

  /** `inputs` is all that `make` depends on, as JSON, with a fingerprint for each mesh. */
  acquire(inputs: unknown, make: () => Asset): Lease {
    const key = JSON.stringify(inputs, inKeyOrder);
    const entry = this.entries.get(key) ?? { asset: make(), users: 0 };
    this.entries.set(key, entry);
    entry.users++;
    const release = (): void => {
      if (--entry.users > 0) return;
      this.entries.delete(key);
      entry.asset.dispose();
    };
    return { asset: entry.asset, release };
  }
}

/** NaN is spelled out, since JSON would write it as the null that means a default. */
function inKeyOrder(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function fingerprint({ positions, indices, attributes, groups }: OutputMesh): object {
  const hashed = Object.entries(attributes).map(([name, { array }]) => [name, hashWords(array)]);
  return [hashWords(positions), hashWords(indices), Object.fromEntries(hashed), groups];
}

/** The length, and two independent 32-bit hashes. */
function hashWords(array: Float32Array | Uint32Array): number[] {
  const words = new Uint32Array(array.buffer, array.byteOffset, array.length);
  let [a, b] = [1, 2];
  for (let at = 0; at < words.length; at++) {
    a = Math.imul(a ^ words[at], 0x9e3779b1);
    a ^= a >>> 15;
    b = Math.imul(b + words[at], 0x85ebca77);
    b ^= b >>> 13;
  }
  return [words.length, a, b];
}
