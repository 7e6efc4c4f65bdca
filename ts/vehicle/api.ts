import type { Vec3, Vec3Like } from '../base/vector.js';
import type { Entity, Outcome } from '../runtime/entity.js';
import type { CarPart } from './parts/api.js';
import type { Wheels } from './wheels/wheels.js';
import type { CarWindow } from './windows/windows.js';

/** A Rapier body, a Rapier collider, or one of Spall's entities. */
export type Ignorable = { readonly handle: number; isValid(): boolean } | Entity;

export interface DentHit {
  position: Vec3Like;
  /** Into the body. */
  direction: Vec3Like;
  /** The speed, in m/s, of the crash into a wall that would be as hard. */
  deltaV: number;
  /** Half the width of what hit. Default 0.4. */
  radius?: number;
  /** Passed on in the `dent` event. */
  instigator?: unknown;
}

/** A body of the game's that dents. Calls queue their changes, and the next step commits them. */
export interface DeformableBody extends Entity {
  readonly kind: 'deformable';
  hit(hit: DentHit): Outcome;
  /** How far a point of the undented body has moved, in the body's space. */
  displacementAt(localPoint: Vec3Like): Vec3;
  /** How much of the paint is gone there, from 0 to 1. */
  scratchAt(localPoint: Vec3Like): number;
  /** Undoes every dent and scratch, restores its parts and windows, and drops the hits that are queued. On a client it does nothing. */
  repair(): void;
  /** How dirty it is at a point, or with none on average, from 0 to 1. */
  dirtAt(localPoint?: Vec3Like): number;
  /** Takes off a share of its dirt. Default 1, all of it. */
  wash(share?: number): Outcome;
  /** What `addParts` returned. */
  readonly parts: readonly CarPart[];
  /** What `addWindows` returned. */
  readonly windows: readonly CarWindow[];
  /** What `addWheels` returned. */
  readonly wheels: Wheels | undefined;
  /** Adds something to the list of what leaves no mark on it, or with `false` takes it off. */
  ignore(other: Ignorable, isIgnored?: boolean): void;
}
