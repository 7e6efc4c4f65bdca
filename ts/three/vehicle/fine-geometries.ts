import type { BufferGeometry, Matrix4 } from 'three';
import { subdivide } from './subdivide.js';

export interface Lease {
  geometry: BufferGeometry;
  release(): void;
}

/** Subdivided geometries, shared by the clones of a model. */
export class FineGeometries {
  private readonly entries = new Map<string, { geometry: BufferGeometry; users: number }>();

  acquire(source: BufferGeometry, matrix: Matrix4, maxEdge: number): Lease {
    const linear = matrix.elements.slice(0, 11);
    const key = [source.uuid, ...[maxEdge, ...linear].map((value) => value.toPrecision(6))].join();
    const entry = this.entries.get(key) ?? { geometry: subdivide(source, matrix, maxEdge), users: 0 };
    this.entries.set(key, entry);
    entry.users++;
    return {
      geometry: entry.geometry,
      release: () => {
        if (--entry.users > 0) return;
        this.entries.delete(key);
        if (entry.geometry !== source) entry.geometry.dispose();
      },
    };
  }
}
