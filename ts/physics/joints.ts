import { pushTo } from '../base/collections.js';
import type { RigidBody, WorldApi } from './rapier.js';

/** `start` and all that is joined to it, directly or not. The search goes on only through bodies that `passes`. */
export function joinedTo(world: WorldApi, start: RigidBody, passes: (rigid: RigidBody) => boolean): Set<RigidBody> {
  const links = multibodyLinks(world);
  const found = new Set([start]);
  for (const rigid of found) {
    if (rigid !== start && !passes(rigid)) continue;
    world.impulseJoints.forEachJointHandleAttachedToRigidBody(rigid.handle, (handle) => {
      const joint = world.impulseJoints.get(handle);
      if (joint) found.add(joint.body1()).add(joint.body2());
    });
    for (const pair of links) if (pair.includes(rigid)) for (const other of pair) found.add(other);
  }
  return found;
}

/** A multibody joint does not tell its bodies, so every body is asked for its joints. */
function multibodyLinks({ bodies, multibodyJoints }: WorldApi): RigidBody[][] {
  if (multibodyJoints.len() === 0) return [];
  const byJoint = new Map<number, RigidBody[]>();
  bodies.forEach((rigid) => {
    multibodyJoints.forEachJointHandleAttachedToRigidBody(rigid.handle, (handle) => {
      pushTo(byJoint, handle, rigid);
    });
  });
  return [...byJoint.values()];
}
