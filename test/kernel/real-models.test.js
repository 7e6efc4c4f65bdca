import { fracture, init } from 'spall';
import { describe, expect, test } from 'vitest';
import { areasByMaterial, isClosed, volumeOf } from '../support/measure.js';
import { loadMesh, MODELS } from '../support/models.js';
import { range } from '../support/random.js';

await init();

describe.skipIf(MODELS.length === 0)('with default options, 24 pieces and ten seeds', () => {
  test.each(MODELS.length > 0 ? MODELS : ['every real model'])(
    '%s gives closed pieces that keep its surface',
    async (name) => {
      const mesh = await loadMesh(name);
      const areas = areasByMaterial([mesh]);
      for (const seed of range(10)) {
        const asset = fracture(mesh, { pieces: 24, seed });
        const pieces = asset.leaves.map((leaf) => leaf.mesh);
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
