// Takes the game's colliders out of play, and brings them back.
import type { Collider, RapierApi, RigidBody } from './rapier.js';

/** They are solid colliders of `rigid`. Those that the game has removed are passed over. */
export function switchColliders(
  rapier: RapierApi,
  rigid: RigidBody,
  colliders: readonly Collider[],
  isOn: boolean,
): void {
  if (!rigid.isValid()) return;
  // Rapier 0.19.2, which has no compounds, lets a moving body's disabled collider go on colliding.
  const needsSensor = !rapier.ColliderDesc.compound;
  for (const collider of colliders) {
    if (!collider.isValid()) continue;
    collider.setEnabled(isOn);
    if (needsSensor) collider.setSensor(!isOn && !rigid.isFixed());
  }
  followBody(rigid);
}

/** Rapier disables a body's colliders only when the body is switched off. Later ones would be left in the world. */
export function followBody(rigid: RigidBody): void {
  if (rigid.isEnabled()) return;
  rigid.setEnabled(true);
  rigid.setEnabled(false);
}
