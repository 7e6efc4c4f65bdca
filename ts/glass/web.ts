// The cracks around a hit. They are only for show, and the same hit always gives the same ones.
import { seededRandom } from '../base/random.js';
import { areaOf, between, clip, middleOf, type Point, reachOf } from './polygon.js';
import type { Sheet } from './sheet.js';

export interface Web {
  center: Point;
  /** For each spoke, where the rings cross it. The last is far outside the pane. */
  spokes: Point[][];
  random: () => number;
}

/** Rings are round near the hit, and crowd together where the pane's edge is near. */
export function webOf({ outline }: Sheet, hit: Point, spokeCount: number, rings: number): Web {
  const center = between(hit, middleOf(outline), 0.02);
  const random = seededRandom(Math.round(7919 * hit[0] + 104_729 * hit[1]));
  const turn = random();
  const lines = Array.from({ length: spokeCount }, (_, spoke) => {
    const angle = (2 * Math.PI * (spoke + turn + 0.6 * (random() - 0.5))) / spokeCount;
    const toward: Point = [center[0] + Math.cos(angle), center[1] + Math.sin(angle)];
    return { toward, reach: reachOf(outline, center, toward) };
  });
  const mean = lines.reduce((sum, { reach }) => sum + reach, 0) / spokeCount;
  const far = 50 * outline.reduce((most, [u, v]) => Math.max(most, Math.hypot(u - center[0], v - center[1])), 0);
  const spokes = lines.map(({ toward, reach }) =>
    Array.from({ length: rings }, (_, ring) => {
      const share = (ring + 1 + 0.55 * (random() - 0.5)) / rings;
      const radius = Math.min((0.6 * mean + 0.4 * reach) * share ** 1.5, reach * share ** 0.8);
      return between(center, toward, ring === rings - 1 ? far : radius);
    }),
  );
  return { center, spokes, random };
}

/** The glass between the cracks, from the hit outward: one piece for each spoke and ring, where there is any. */
export function cellsOf(sheet: Sheet, { center, spokes }: Web): (readonly Point[])[] {
  const cells = spokes[0].flatMap((_, ring) =>
    spokes.map((spoke, index) => {
      const next = spokes[(index + 1) % spokes.length];
      const inner = ring === 0 ? [center] : [next[ring - 1], spoke[ring - 1]];
      return clip([spoke[ring], next[ring], ...inner], sheet.outline);
    }),
  );
  return cells.filter((cell) => cell.length > 2 && areaOf(cell) > 0 && sheet.covers(middleOf(cell)));
}
