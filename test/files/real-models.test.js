import { Box3 } from 'three';
import { describe, expect, test } from 'vitest';
import { partsOf } from '../../ts/cli/models/read-model.ts';
import { areaOf, sum, volumeOf } from '../support/measure.js';
import { factsOf, loadModel, MODELS } from '../support/models.js';

describe.skipIf(MODELS.length === 0)('reading real models', () => {
  test.each(MODELS)('%s has the triangles, area and bounds that other tools measured', async (name) => {
    const [model, facts] = [await loadModel(name), factsOf(name)];
    const { mesh } = model;
    expect(mesh.indices.length / 3).toBe(facts.triangles);
    expect(areaOf(mesh) / facts.surfaceArea).toBeCloseTo(1, 4);
    if (facts.closed) expect(volumeOf(mesh) / facts.signedVolume).toBeCloseTo(1, 4);

    const bounds = new Box3().setFromArray(mesh.positions);
    const size = bounds.min.distanceTo(bounds.max);
    for (const end of ['min', 'max']) {
      for (const [axis, value] of bounds[end].toArray().entries())
        expect((value - facts.boundingBox[end][axis]) / size).toBeCloseTo(0, 4);
    }

    const parts = partsOf(model);
    expect(new Set(parts.map(({ id }) => id)).size).toBe(facts.meshNodes ?? parts.length);
    expect(sum(parts.map((part) => part.mesh.indices.length))).toBe(mesh.indices.length);
  });
});
