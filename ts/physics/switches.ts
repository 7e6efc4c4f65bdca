// Takes the game's colliders out of play, and brings them back.
import type { Collider, RapierApi, RigidBody, WorldApi } from './rapier.js';

/** A member of no group, and unlike anything that a game would set. */
const NO_GROUPS = 0x0000_5a5a;

/** The game's solver groups, for colliders that have `NO_GROUPS` in their place. */
const keptGroups = new WeakMap<Collider, number>();

/** Rapier 0.19.2, which has no compounds, lets a moving body's disabled collider go on colliding. */
function canDisable(rapier: RapierApi): boolean {
  return rapier.ColliderDesc.compound !== undefined;
}

/** They are solid colliders of `rigid`. Those that the game has removed are passed over. */
export function switchColliders(
  { rapier, world }: { rapier: RapierApi; world: WorldApi },
  rigid: RigidBody,
  colliders: readonly Collider[],
  isOn: boolean,
): void {
  if (!rigid.isValid()) return;
  const isMuted = !isOn && !canDisable(rapier) && !rigid.isFixed();
  for (const collider of colliders) {
    if (!collider.isValid()) continue;
    collider.setEnabled(isOn);
    if (isMuted) mute(world, collider);
    else if (keptGroups.has(collider)) unmute(collider);
  }
  followBody(rapier, rigid);
}

/** A sensor makes no new contacts, and with no solver groups its old ones push nothing. What lies on it must wake to fall. */
function mute(world: WorldApi, collider: Collider): void {
  world.contactPairsWith(collider, (other) => other.parent()?.wakeUp());
  keptGroups.set(collider, collider.solverGroups());
  collider.setSolverGroups(NO_GROUPS);
  collider.setSensor(true);
}

function unmute(collider: Collider): void {
  collider.setSolverGroups(solverGroupsOf(collider));
  collider.setSensor(false);
  keptGroups.delete(collider);
}

/** Those that the game last gave it. */
export function solverGroupsOf(collider: Collider): number {
  const groups = collider.solverGroups();
  return groups === NO_GROUPS ? (keptGroups.get(collider) ?? groups) : groups;
}

/** Rapier disables a body's colliders only when the body is switched off. Later ones would be left in the world. */
export function followBody(rapier: RapierApi, rigid: RigidBody): void {
  // On 0.19.2 this can make the next step panic.
  if (!canDisable(rapier) || rigid.isEnabled()) return;
  rigid.setEnabled(true);
  rigid.setEnabled(false);
}
