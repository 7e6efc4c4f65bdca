import { add, addScaled, cross, length, normalize, subtract, times, type Vec3, vec } from '../base/vector.js';
import type { Body } from '../physics/body.js';
import { nearestTargets, type Strike } from './strike.js';

/** What stands still passes its share to what is loose, but gives a lone chip at most this many times its own. */
const MOST_GAIN = 4;

/** Shares a strike's impulse among the chunks in its reach, by their mass and nearness, after they have split. */
export function push({ hit, targets }: Strike): void {
  const nearest = nearestTargets(targets);
  const sums = new Map<Body, { impulse: Vec3; torque: Vec3 }>();
  let [weightOfAll, weightOfLoose] = [0, 0];

  for (const target of targets) {
    const { entity } = target.piece;
    for (const leaf of target.leaves) {
      const piece = entity.pieceOf[leaf];
      if (!piece) continue;
      const arm = subtract(entity.centroidOf(leaf), hit.position);
      const isNearest = nearest.get(entity) === target && target.nearest.leaf === leaf;
      const nearness = Math.max(1 - length(arm) / hit.radius, isNearest ? 0.1 : 0);
      const weight = nearness * entity.massOf(leaf);
      weightOfAll += weight;
      if (weight === 0 || !piece.body.isDynamic) continue;

      weightOfLoose += weight;
      const sum = sums.get(piece.body) ?? { impulse: vec(), torque: vec() };
      sums.set(piece.body, sum);
      const direction = hit.direction ?? normalize(arm);
      addScaled(sum.impulse, direction, weight, sum.impulse);
      add(sum.torque, times(cross(arm, direction), weight), sum.torque);
    }
  }
  const factor = hit.impulse / Math.max(weightOfLoose, weightOfAll / MOST_GAIN);
  for (const [body, { impulse, torque }] of sums)
    body.push(times(impulse, factor), times(torque, factor), hit.position);
}
