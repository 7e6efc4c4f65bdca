import { checkOptions, invalid, NOT_NEGATIVE, readChoice, readNumber } from '../../base/check.js';
import { copy, type Vec3 } from '../../base/vector.js';
import { visitSensorsAt } from '../../physics/ground.js';
import type { Collider } from '../../physics/rapier.js';
import type { Runtime } from '../../runtime/runtime.js';

/** What driving over something does to a car. Rates are full coats a second, right behind a wheel at `dirt.referenceSpeed`. */
export interface SurfaceOptions {
  /** How fast it adds dirt. Default 0. */
  deposit?: number;
  /** How fast it takes dirt off. Default 0. */
  wash?: number;
  /** Of its dirt, and of what the tires throw up, as 0xrrggbb. */
  color?: number;
  /** From 0, a fine film that drifts over the whole car, to 1, wet lumps that stay low. Default 0.5. */
  clumping?: number;
}

export interface Surface extends Required<SurfaceOptions> {
  readonly name: string;
  /** Whose rolling effects it has if the feedback table has no row for it. */
  readonly likeness?: { substance: string; color: number };
}

/** A surface's name, or for mixed terrain a function from a point in the world to one. */
export type SurfaceChoice = string | ((position: Vec3) => string | undefined);

const BARE = { deposit: 0, wash: 0, color: 0x6b5a45, clumping: 0.5 };
const BUILT_IN: Surface[] = [
  { ...BARE, name: 'road' },
  { name: 'mud', deposit: 0.3, wash: 0, color: 0x513823, clumping: 1 },
  { name: 'dust', deposit: 0.05, wash: 0, color: 0xb59c76, clumping: 0 },
  { name: 'snow', deposit: 0.15, wash: 0, color: 0xeef2f7, clumping: 0.7 },
  { name: 'water', deposit: 0, wash: 0.8, color: 0xd5e6ee, clumping: 0.5 },
];
const RATE = { ...NOT_NEGATIVE, max: 1000 };

function likenessOf({ name, deposit, wash, clumping }: Surface): string {
  if (BUILT_IN.some((surface) => surface.name === name)) return name;
  if (wash > deposit) return 'water';
  if (deposit === 0) return 'road';
  return clumping < 0.4 ? 'dust' : 'mud';
}

/** The kinds of ground, and which of the game's colliders is which. */
export class Surfaces {
  private readonly kinds = new Map(BUILT_IN.map((surface) => [surface.name, surface]));
  private readonly choices = new WeakMap<Collider, SurfaceChoice>();
  private hasSensors = false;
  private found: SurfaceChoice | undefined;

  constructor(private readonly runtime: Runtime) {}

  define(name: string, options: SurfaceOptions): void {
    if (typeof name !== 'string' || name === '') throw invalid("The surface's name", 'text that is not empty', name);
    checkOptions('defineSurface()', options, ['deposit', 'wash', 'color', 'clumping']);
    const old = this.kinds.get(name) ?? BARE;
    const surface = {
      name,
      deposit: readNumber('deposit', options.deposit ?? old.deposit, RATE),
      wash: readNumber('wash', options.wash ?? old.wash, RATE),
      color: readNumber('color', options.color ?? old.color, { min: 0, max: 0xffffff, integer: true }),
      clumping: readNumber('clumping', options.clumping ?? old.clumping, { min: 0, max: 1 }),
    };
    this.kinds.set(name, { ...surface, likeness: { substance: likenessOf(surface), color: surface.color } });
  }

  assign(given: { handle: number }, choice: SurfaceChoice | null): void {
    const { physics } = this.runtime;
    physics.assertAlive();
    const collider = typeof given?.handle === 'number' ? physics.world.getCollider(given.handle) : null;
    // A body's handle is as good a number as a collider's.
    if (!collider || collider.handle !== given.handle || 'numColliders' in given) {
      throw invalid('The collider', 'a collider of this Rapier world', given);
    }
    if (choice === null) {
      this.choices.delete(collider);
      return;
    }
    if (typeof choice !== 'function') this.named(choice);
    this.choices.set(collider, choice);
    this.hasSensors ||= collider.isSensor();
  }

  /** Under a tire that is at `point`: that of a sensor around it, or else the ground's. In the air there is none. */
  at(point: Vec3, ground: Collider | undefined): Surface | undefined {
    this.found = undefined;
    if (this.hasSensors) visitSensorsAt(this.runtime.physics.world, point, this.noteSensor);
    const choice = this.found ?? (ground && this.choices.get(ground));
    const name = (typeof choice === 'function' ? choice(copy(point)) : choice) ?? (ground && 'road');
    return name === undefined ? undefined : this.named(name);
  }

  private readonly noteSensor = (sensor: Collider): boolean => {
    this.found = this.choices.get(sensor);
    return this.found === undefined;
  };

  private named(name: string): Surface {
    return this.kinds.get(name) ?? this.named(readChoice('The surface', name, [...this.kinds.keys()]));
  }
}
