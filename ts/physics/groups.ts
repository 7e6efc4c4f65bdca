/**
 * Rapier's interaction groups for debris that stays out of the way. They use groups 14 and 15, and both collide with
 * every collider whose groups were left alone.
 */
export const COLLISION_GROUPS: Readonly<{ debris: number; player: number }> = {
  /** Collides with scenery and props, and not with its like or with `player`. */
  debris: 0x8000_3fff,
  /** For the player's colliders. */
  player: 0x4000_ffff,
};

/** What Rapier gives a collider by default. */
export const ALL_GROUPS = 0xffff_ffff;
