import { NOT_NEGATIVE, readNumber } from '../base/check.js';
import { disposedError } from '../base/error.js';
import type { Destruction } from '../destruction.js';
import type { SettingName } from '../settings/definitions.js';
import { Runtime } from './runtime.js';

/** Nothing that is hashed, saved or replicated reads these. */
const COSMETIC: readonly SettingName[] = [
  'debris.maxFading',
  'debris.maxSpawnDistance',
  'feedback.maxEffectDistance',
  'glass.maxLiveShards',
  'glass.shardScale',
  'particles.chipCount',
  'particles.maxChips',
  'particles.maxCrumbs',
  'particles.maxDust',
  'particles.raysPerStep',
  'tires.maxWheels',
];

/** Frames are judged this many at a time, and ran long if a third of them did. One hitch changes nothing. */
const FRAMES = 15;
const [DOWN, UP] = [0.7, 1.15];
/** Spells of short frames before a raise. A raise that must be taken back doubles the wait. */
const [LEAST_WAIT, MOST_WAIT] = [4, 64];

export interface Governor {
  /** Call it once a frame, with the seconds since the last. */
  update(frameSeconds: number): void;
  /** The share of the cosmetic budgets that is in force, from `lod.minScale` to 1. */
  readonly scale: number;
  /** Gives the budgets back. */
  dispose(): void;
}

/** A destruction has one at most. */
const governors = new WeakMap<Runtime, Governor>();

class FrameGovernor implements Governor {
  scale = 1;
  private frames = 0;
  private longFrames = 0;
  private goodSpells = 0;
  private wait = LEAST_WAIT;
  private wasRaised = false;
  private readonly removeCounters: () => void;

  constructor(private readonly runtime: Runtime) {
    this.removeCounters = runtime.profiler.addCounters('lod', () => ({
      cosmeticPercent: Math.round(100 * this.scale),
    }));
  }

  update(frameSeconds: number): void {
    if (governors.get(this.runtime) !== this) throw disposedError('This governor');
    const { settings } = this.runtime.alive();
    if (readNumber('frameSeconds', frameSeconds, NOT_NEGATIVE) > settings['lod.frameTime']) this.longFrames++;
    if (++this.frames < FRAMES) return;
    const ranLong = 3 * this.longFrames >= FRAMES;
    this.goodSpells = this.longFrames > 1 ? 0 : this.goodSpells + 1;
    this.frames = this.longFrames = 0;
    const raises = this.goodSpells >= this.wait;
    // A display's refresh hides how much of a frame is spare, so the only way to know is to try.
    const takesBack = this.wasRaised && ranLong;
    if (takesBack) this.wait = Math.min(MOST_WAIT, 2 * this.wait);
    if (this.wasRaised && raises) this.wait = LEAST_WAIT;
    if (ranLong || raises) [this.wasRaised, this.goodSpells] = [raises && this.scale < 1, 0];
    const wanted = this.scale * (takesBack ? 1 / UP : ranLong ? DOWN : raises ? UP : 1);
    this.apply(Math.min(1, Math.max(settings['lod.minScale'], wanted)));
  }

  dispose(): void {
    if (governors.get(this.runtime) !== this) return;
    governors.delete(this.runtime);
    this.removeCounters();
    this.apply(1);
  }

  private apply(scale: number): void {
    if (scale === this.scale) return;
    this.scale = scale;
    for (const name of COSMETIC) this.runtime.store.scale(name, scale);
  }
}

/** Lowers the budgets of what is only for show while frames run long, and raises them again. It never changes the hash. */
export function governor(destruction: Destruction): Governor {
  const runtime = Runtime.of(destruction);
  const one = governors.get(runtime) ?? new FrameGovernor(runtime);
  governors.set(runtime, one);
  return one;
}
