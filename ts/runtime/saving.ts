import { describe, invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { packSave, unpackSave } from '../kernel/saving.js';
import type { Outcome } from './entity.js';

/** Why something cannot be done now, or undefined if it can. */
export type Objection = () => string | undefined;

/** A restore that has been checked, and has changed nothing yet. */
export interface Restoration {
  /** Asked at the call, and again at the commit, since the game may do anything in between. */
  objection: Objection;
  /** Queues it. At the commit it must ask `verdict` before it changes anything, and fail if that objects. */
  queue(verdict: Objection): void;
}

/** How a feature takes part in world saves. */
export interface Saver {
  /** Stored in saves, so it never changes. */
  readonly feature: string;
  /** Keys and their bytes, as a rule one for each entity that the game named. Throws if commands are queued. */
  save(): Iterable<[key: string, bytes: Uint8Array]>;
  /** Throws a `SpallError` if the bytes are not sound or do not fit. They are its own to keep. */
  prepare(key: string, bytes: Uint8Array): Restoration;
}

export function saveWorld(savers: readonly Saver[]): Uint8Array {
  return packSave(
    savers.flatMap((saver) => [...saver.save()].map(([key, bytes]) => ({ feature: saver.feature, key, bytes }))),
  );
}

export function restoreWorld(savers: readonly Saver[], save: Uint8Array): Outcome {
  return restoreAll('The save', save, (file) => {
    const seen = new Set<string>();
    return unpackSave(file).map(({ feature, key, bytes }) => {
      const saver = savers.find((other) => other.feature === feature);
      if (!saver) throw refusal(`The save holds state for ${describe(feature)}, which this world does not use.`);
      if (seen.size === seen.add(`${feature} ${key}`).size) throw refusal(`The save holds ${describe(key)} twice.`);
      return saver.prepare(key, bytes);
    });
  });
}

export function refusal(reason: string): SpallError {
  return new SpallError('save/refused', reason);
}

/** Queues all that `prepare` makes of the bytes, to be committed together, or else none of it. */
export function restoreAll(name: string, bytes: Uint8Array, prepare: (copy: Uint8Array) => Restoration[]): Outcome {
  if (bytes?.[Symbol.toStringTag] !== 'Uint8Array') throw invalid(name, 'a Uint8Array', bytes);
  let restorations: Restoration[];
  try {
    restorations = prepare(new Uint8Array(bytes));
  } catch (error) {
    if (!(error instanceof SpallError) || error.code === 'kernel/crashed') throw error;
    return { accepted: false, reason: error.message };
  }
  const objection: Objection = () => restorations.map((one) => one.objection()).find((reason) => reason);
  const reason = objection();
  if (reason) return { accepted: false, reason };

  // Reached once, before any feature has applied its part.
  let verdict: { reason?: string } | undefined;
  for (const restoration of restorations) {
    restoration.queue(() => {
      verdict ??= { reason: objection() };
      return verdict.reason;
    });
  }
  return { accepted: true };
}
