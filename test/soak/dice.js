import { range, seeded } from '../support/random.js';

/** Seeded choices. All happens within a few meters of the origin, so that things meet. */
export function createDice(seed) {
  const random = seeded(seed);
  const between = (low, high) => low + (high - low) * random();
  const pick = (list) => list[Math.floor(random() * list.length)];
  const chance = (share) => random() < share;
  return {
    between,
    pick,
    chance,
    whole: (count) => Math.floor(count * random()),
    /** Evenly over the orders of magnitude. */
    magnitude: (low, high) => low * (high / low) ** random(),
    maybe: (value, share = 0.3) => (chance(share) ? value : undefined),
    /** Half are along an axis, where ties are common. */
    direction: () =>
      chance(0.5) ? [0, 0, 0].with(pick([0, 1, 2]), pick([-1, 1])) : range(3).map(() => between(-1, 1)),
    near: (place, reach = 0.6) => place.map((at) => at + (chance(0.2) ? 0 : between(-reach, reach))),
    /** On a grid, so that fixed things touch and overlap. */
    place: () => [pick([-3, -1, 0, 1, 3]), pick([0, 0, 0, 1]), pick([-3, 0, 1, 3])],
    turn() {
      const angle = pick([0, 0, Math.PI / 4, between(0, 3)]);
      return { x: 0, y: Math.sin(angle), z: 0, w: Math.cos(angle) };
    },
  };
}
