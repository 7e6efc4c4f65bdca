import { readDepthSwitches } from '../assets/hit-points.js';
import { checkOptions, NOT_NEGATIVE, readBoolean, readNumber, readOptionalNumber, readVector } from '../base/check.js';
import { normalize, type Vec3, type Vec3Like } from '../base/vector.js';
import type { Destruction } from '../destruction.js';
import { Runtime } from '../runtime/runtime.js';
import { FeedbackSystem } from './system.js';
import { type FeedbackRow, readName, readRows } from './table.js';

export type { FeedbackRow } from './table.js';

export interface FeedbackOptions {
  /** Where one of these fits, it is used in place of a default row. */
  rows?: readonly FeedbackRow[];
  /** Whether the default rows are used. Default true. */
  defaults?: boolean;
  /** A switch for each depth of the chunk tree, for all rows. Those left out are on. */
  depths?: readonly boolean[];
  /** Whether collisions that do no damage count as hits, and scraping is heard. Default true. */
  contacts?: boolean;
}

/** Something of the game's own, to be looked up in the table. */
export interface FeedbackCue {
  event: string;
  substance: string;
  strength: number;
  position: Vec3Like;
  /** Out of the surface. */
  normal?: Vec3Like;
  velocity?: Vec3Like;
  /** The width of the thing. */
  size?: number;
  /** Any value. It makes the cue continuous: its sound loops for as long as more come with the same key. */
  key?: unknown;
  /** Until the next cue with that key. Default: one step. */
  seconds?: number;
}

export interface Feedback {
  cue(cue: FeedbackCue): void;
}

/**
 * Turns on dust and `sound` events, by a table. Calling it again changes the options that are given, and keeps the
 * rest.
 */
export function feedback(destruction: Destruction, options: FeedbackOptions = {}): Feedback {
  const runtime = Runtime.of(destruction);
  checkOptions('feedback()', options, ['rows', 'defaults', 'depths', 'contacts']);
  const rows = options.rows === undefined ? undefined : readRows(options.rows);
  const depths = options.depths === undefined ? undefined : readDepthSwitches('depths', options.depths);
  const [defaults, contacts] = (['defaults', 'contacts'] as const).map((name) =>
    options[name] === undefined ? undefined : readBoolean(name, options[name]),
  );
  const system = runtime.system(FeedbackSystem);
  system.rows = rows ?? system.rows;
  system.depths = depths ?? system.depths;
  system.usesDefaults = defaults ?? system.usesDefaults;
  system.hearContacts(contacts ?? system.hearsContacts ?? true);
  return {
    cue(cue) {
      runtime.alive().physics.assertAlive();
      checkOptions('cue()', cue, [
        'event',
        'substance',
        'strength',
        'position',
        'normal',
        'velocity',
        'size',
        'key',
        'seconds',
      ]);
      const optional = (name: 'normal' | 'velocity'): Vec3 | undefined => cue[name] && readVector(name, cue[name]);
      const normal = optional('normal');
      system.answer({
        event: readName('event', cue.event),
        substance: readName('substance', cue.substance),
        strength: readNumber('strength', cue.strength, NOT_NEGATIVE),
        position: readVector('position', cue.position),
        normal: normal && normalize(normal),
        velocity: optional('velocity'),
        size: readOptionalNumber('size', cue.size, NOT_NEGATIVE),
        key: cue.key,
        seconds: readOptionalNumber('seconds', cue.seconds, NOT_NEGATIVE) ?? runtime.physics.world.timestep,
      });
    },
  };
}
