/** Sums of timesteps are not exact, so an interval is over this many seconds early. */
export const TIME_SLACK = 1e-4;
