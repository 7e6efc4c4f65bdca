import { fracture, init } from 'spall';
import { Box3 } from 'three';
import { describe, expect, test } from 'vitest';
import { areasByMaterial, isClosed, sum, volumeOf } from '../support/measure.js';
import { loadMesh, MODELS } from '../support/models.js';
import { range } from '../support/random.js';

await init();

/** The centroid is within its bounds, and no moment of inertia is more than the other two together. */
function isPhysical({ mesh, centroid, inertia }) {
  const moments = [inertia[0], inertia[4], inertia[8]];
  const bounds = new Box3().setFromArray(mesh.positions);
  return bounds.containsPoint(centroid) && Math.min(...moments) > 0 && 2 * Math.max(...moments) <= sum(moments);
}

describe.skipIf(MODELS.length === 0)('with default options, 24 pieces and ten seeds', () => {
  test.each(MODELS.length > 0 ? MODELS : ['every real model'])(
    '%s gives closed pieces that keep its surface',
    async (name) => {
      const mesh = await loadMesh(name);
      const areas = areasByMaterial([mesh]);
      for (const seed of range(10)) {
        const asset = fracture(mesh, { pieces: 24, seed });
        const pieces = asset.leaves.map((leaf) => leaf.mesh);
        expect(asset.leaves.filter((leaf) => !isPhysical(leaf)).length, `seed ${seed}`).toBe(0);
        asset.dispose();
        expect(pieces.length, `seed ${seed}`).toBeGreaterThanOrEqual(12);
        expect(pieces.length, `seed ${seed}`).toBeLessThanOrEqual(96);
        expect(pieces.filter((piece) => !isClosed(piece) || !(volumeOf(piece) > 0)).length, `seed ${seed}`).toBe(0);
        const kept = areasByMaterial(pieces);
        for (const [material, area] of areas)
          expect(kept.get(material) ?? 0, `seed ${seed}`).toBeGreaterThanOrEqual(0.99 * area);
      }
    },
  );
});
