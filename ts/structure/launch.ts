import { compose, identityPose, toWorld } from '../base/pose.js';
import { copy, vec } from '../base/vector.js';
import { Body } from '../physics/body.js';
import type { Piece, Remnant } from './piece.js';
import { burstOf } from './props/rules.js';

const pose = identityPose();
const middle = vec();

/** The body and motion with which one leaf leaves a piece. The body sits at its center of mass. */
export function launch(source: Piece, leaf: number): Remnant {
  const { entity } = source;
  const { plan } = entity;
  const { leaves, measure, offset } = entity.hulls.single(leaf, plan.substance.density);
  compose(source.body.pose, source.offset, pose);
  const center = toWorld(pose, measure.centroid);
  const drift = source.body.captureDrift();
  const burst = plan.prop?.burst;
  if (burst) toWorld(pose, entity.whole.centroid, middle);
  copy(center, pose.position);
  const body = new Body('dynamic', pose);
  body.drift = burst ? burstOf(drift, center, middle, burst, leaf) : drift;
  body.isCentered = true;
  body.movedAt = entity.system.runtime.physics.step;
  return { entity, body, offset, leaves, measure };
}
