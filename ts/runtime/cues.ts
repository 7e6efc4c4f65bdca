import type { Vec3 } from '../base/vector.js';
import type { Entity } from './entity.js';

export interface ChipOptions {
  /** Default: the setting `particles.chipCount`. */
  count?: number;
  /** Seconds until they are gone. Default: the setting `particles.chipLifetime`. */
  lifetime?: number;
  /** The last seconds of that, in which they shrink away. Default: the setting `particles.chipFadeTime`. */
  fadeTime?: number;
  /** As in `0xff8800`. Default: the substance's. */
  color?: number;
}

/** Something that is worth seeing or hearing. It changes nothing that is hashed, saved or replicated. */
export interface Cue {
  /** `hit`, `break`, `crumble`, or one of a feature's own. */
  event: string;
  /** The name of a substance or a surface. */
  substance: string;
  /** For a substance of the game's own: whose default rows it takes, and its color in them. */
  likeness?: { substance: string; color: number };
  /** For particles alone. */
  isSilent?: boolean;
  /** Joules, or what they are worth. */
  strength: number;
  position: Vec3;
  /** Out of the surface. */
  normal?: Vec3;
  /** Of the thing itself. */
  velocity?: Vec3;
  /** The width of what was hit, broke off or crumbled. */
  size?: number;
  /** In the chunk tree. It takes some work, and few listeners ask. */
  depth?(): number;
  entity?: Entity;
  /** Makes it continuous: its sound loops for as long as more come with the same key. */
  key?: unknown;
  /** Until the next with that key. */
  seconds?: number;
  /** For a hit. */
  chips?: ChipOptions;
}

/** Carries cues from the features that cause them to those that show them, at once. */
export class Cues {
  private listeners: readonly ((cue: Cue) => void)[] = [];

  /** The listener may run in the middle of a commit, so it must call none of the game's code. */
  listen(listener: (cue: Cue) => void): () => void {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  send(cue: Cue): void {
    for (const listener of this.listeners) listener(cue);
  }
}
