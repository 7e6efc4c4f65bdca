// Bodies of Spall's own that follow poses from elsewhere, instead of being simulated.
import { copyPose, type Pose } from '../base/pose.js';
import { ZERO } from '../base/vector.js';
import type { Body } from './body.js';
import { DYNAMIC, KINEMATIC_POSITION_BASED, type RigidBody } from './rapier.js';

interface Puppet extends RigidBody {
  setNextKinematicTranslation(position: Pose['position']): void;
  setNextKinematicRotation(rotation: Pose['rotation']): void;
}

const puppetOf = (body: Body): Puppet | undefined => body.live as Puppet | undefined;

/** It stays where it is put. */
export function takeOver(body: Body): void {
  const rigid = puppetOf(body);
  if (!rigid || rigid.isKinematic()) return;
  rigid.setLinvel(ZERO, false);
  rigid.setAngvel(ZERO, false);
  rigid.setBodyType(KINEMATIC_POSITION_BASED, true);
}

export function letGo(body: Body): void {
  puppetOf(body)?.setBodyType(DYNAMIC, true);
}

/** It gets there in the next step, and pushes what is in its way. */
export function steer(body: Body, { position, rotation }: Pose): void {
  const rigid = puppetOf(body);
  rigid?.wakeUp();
  rigid?.setNextKinematicTranslation(position);
  rigid?.setNextKinematicRotation(rotation);
}

/** Rounding in a rotation can keep a kinematic body awake for good. */
export function halt(body: Body): void {
  body.live?.sleep();
}

export function jump(body: Body, pose: Pose, step: number): void {
  copyPose(pose, body.pose);
  copyPose(pose, body.previous);
  body.movedAt = step;
  body.live?.setTranslation(pose.position, true);
  body.live?.setRotation(pose.rotation, true);
}
