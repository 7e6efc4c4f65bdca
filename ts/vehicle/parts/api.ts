import type { Vec3Like } from '../../base/vector.js';
import type { Outcome } from '../../runtime/entity.js';

export type PartKind = 'door' | 'hood' | 'trunk' | 'bumper' | 'mirror' | 'wheel' | 'panel';
export type PartState = 'latched' | 'loose' | 'swinging' | 'torn';

/** What is left out follows from the part's kind and place. */
export interface HingeOptions {
  /** In the body's space. */
  position?: Vec3Like;
  /** The part opens counterclockwise around it. */
  axis?: Vec3Like;
  /** In radians, with 0 for shut between them. */
  limits?: readonly [number, number];
}

export interface PartTraits {
  /** Default `'panel'`, which has no hinge. */
  kind?: PartKind;
  /** `false` has it go from loose to torn. */
  hinge?: HingeOptions | false;
  /** Default: its kind's share of the body's. */
  mass?: number;
  /** It takes this many times its kind's damage to tear it off. Default 1. */
  strength?: number;
}

/** Plain data, in the body's space. It needs a `box` or `points`. */
export interface PartOptions extends PartTraits {
  name: string;
  box?: { min: Vec3Like; max: Vec3Like };
  /** X, Y and Z of each, in one list. The part's shape is their convex hull. */
  points?: ArrayLike<number>;
  /** The name of an earlier part that it is mounted on, as a mirror is on a door. */
  parent?: string;
}

/** Calls queue their changes, and the next step commits them. */
export interface CarPart {
  readonly name: string;
  readonly kind: PartKind;
  readonly state: PartState;
  /** It starts at 1. The part is loose from 0.75, swings from 0.5, and tears off at 0. */
  readonly health: number;
  /** Why its state is behind its damage: for its cut and hull, for room, or for a hinge under `parts.maxHinges`. */
  readonly waitingFor: 'build' | 'room' | 'hinge' | undefined;
  /** The handle of its Rapier body, while it swings or lies about. */
  readonly body: number | undefined;
  /** How far it has swung, and how far it can. A part with no hinge has no limits. */
  readonly angle: number;
  readonly limits: readonly [number, number] | undefined;
  /** Takes this much of its health. */
  damage(amount: number): Outcome;
  tear(): Outcome;
  /** Puts it back, latched and with no damage. It takes the dents of its place on the body. */
  reattach(): Outcome;
}
