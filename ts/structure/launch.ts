import { rotate } from '../base/pose.js';
import { times } from '../base/vector.js';
import { Body } from '../physics/body.js';
import type { Piece, Remnant } from './piece.js';
import { burstOf } from './props/rules.js';

/** The body and motion with which one leaf leaves a piece. The body sits at its center of mass. */
export function launch(source: Piece, leaf: number): Remnant {
  const { entity } = source;
  const { leaves, measure } = entity.hulls.single(leaf, entity.plan.substance.density);
  const center = source.toWorld(measure.centroid);
  const body = new Body('dynamic', { position: center, rotation: source.body.pose.rotation });
  const [drift, burst] = [source.body.captureDrift(), entity.plan.prop?.burst];
  body.drift = burst ? burstOf(drift, center, source.toWorld(entity.whole.centroid), burst, leaf) : drift;
  body.isCentered = true;
  body.movedAt = entity.system.runtime.physics.step;
  const { rotation } = source.offset;
  const position = rotate(rotation, measure.centroid);
  return { entity, body, offset: { position: times(position, -1, position), rotation }, leaves, measure };
}
