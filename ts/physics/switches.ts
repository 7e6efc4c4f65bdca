// Takes the game's colliders out of play, and brings them back.
import type { Collider, RapierApi, RigidBody } from './rapier.js';

/** A member of no group, and unlike anything that a game would set. */
const NO_GROUPS = 0x0000_5a5a;

/** The game's groups, for colliders that have `NO_GROUPS` in their place. */
const keptGroups = new WeakMap<Collider, number>();

/** Rapier 0.19.2, which has no compounds, lets a moving body's disabled collider go on colliding. */
function canDisable(rapier: RapierApi): boolean {
  return rapier.ColliderDesc.compound !== undefined;
}

/** They are colliders of `rigid`. Those that the game has removed are passed over. */
export function switchColliders(
  rapier: RapierApi,
  rigid: RigidBody,
  colliders: readonly Collider[],
  isOn: boolean,
): void {
  if (!rigid.isValid()) return;
  // As a sensor it would still keep the contacts that it has.
  const losesGroups = !isOn && !canDisable(rapier) && !rigid.isFixed();
  for (const collider of colliders) {
    if (!collider.isValid()) continue;
    collider.setEnabled(isOn);
    const groups = groupsOf(collider);
    if (losesGroups) setAside(collider, groups);
    else if (keptGroups.delete(collider)) collider.setCollisionGroups(groups);
  }
  followBody(rapier, rigid);
}

/** The collision groups that the game last gave a collider. One that is switched off is kept out of them. */
export function groupsOf(collider: Collider): number {
  const [groups, kept] = [collider.collisionGroups(), keptGroups.get(collider)];
  if (kept === undefined) return groups;
  if (groups === NO_GROUPS) return kept;
  setAside(collider, groups);
  return groups;
}

function setAside(collider: Collider, groups: number): void {
  keptGroups.set(collider, groups);
  collider.setCollisionGroups(NO_GROUPS);
}

/** Rapier disables a body's colliders only when the body is switched off. Later ones would be left in the world. */
export function followBody(rapier: RapierApi, rigid: RigidBody): void {
  // On 0.19.2 this can make the next step panic.
  if (!canDisable(rapier) || rigid.isEnabled()) return;
  rigid.setEnabled(true);
  rigid.setEnabled(false);
}
