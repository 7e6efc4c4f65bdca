import type { PartKind } from './api.js';

export interface Kind {
  /** Meters of crush right at it that tear it off. */
  readonly strength: number;
  /** Of the body's mass. */
  readonly massShare: number;
  /** The widest angle, the one that it hangs at, its spring if it is 1 m long, and how far it stands ajar while loose. */
  readonly hinge?: { limit: number; restAngle: number; spring: number; ajar: number };
}

const LID = { limit: 1.1, restAngle: 0.85, spring: 130, ajar: 0.045 };

export const KINDS: Record<PartKind, Kind> = {
  door: { strength: 0.5, massShare: 0.02, hinge: { limit: 1.15, restAngle: 0.6, spring: 14, ajar: 0.06 } },
  hood: { strength: 0.55, massShare: 0.012, hinge: LID },
  trunk: { strength: 0.5, massShare: 0.01, hinge: LID },
  bumper: { strength: 0.5, massShare: 0.008, hinge: { limit: 0.16, restAngle: 0.16, spring: 4, ajar: 0.03 } },
  mirror: { strength: 0.15, massShare: 0.001, hinge: { limit: 1.3, restAngle: 1, spring: 4, ajar: 0.25 } },
  wheel: { strength: 1.3, massShare: 0.016 },
  panel: { strength: 0.4, massShare: 0.006 },
};

/** The damage at which each state begins. */
export const LOOSE = 0.25;
export const SWINGING = 0.5;
export const TORN = 1;
