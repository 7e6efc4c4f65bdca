// How features take part in `spall/net`, which knows none of them by name. See docs/protocol.md.
import type { Body } from '../physics/body.js';
import type { Entity, Outcome } from './entity.js';
import type { Hit } from './hit.js';

/**
 * A feature's part in replication. Only entities that the game named come here. The server writes an entity's state
 * after `link.changed(entity)`, and sends how it differs from the last, so keep what has not changed byte for byte.
 */
export interface Replicator<T extends Entity = Entity> {
  /** The same at both ends. Several features may hold state for one entity. */
  readonly feature: string;
  /**
   * Events, and cues as in `cue hit`, that `read` cannot work out from the state. They must have an entity and a
   * position. The server passes on as many as `net.maxEventsPerSecond` allows.
   */
  readonly relays?: readonly string[];
  holds(entity: Entity): boolean;
  /** What both ends must have alike, such as an asset's hash. A client whose text differs gets an error. */
  shape?(entity: T): string;
  /** All committed damage, and no poses or clocks. Called after a step. Queued commands must not make it throw. */
  write(entity: T): Uint8Array;
  /**
   * On a client, right before the commits: makes the entity match `bytes`, from any state, by the end of this step's
   * flush. `isNews` is false for snapshots and repairs, which make no sound or dust. Bad bytes throw a `SpallError`.
   */
  read(entity: T, bytes: Uint8Array, isNews: boolean): void;
  /** Equal at both ends when they agree. Default: a hash of `write`. */
  hash?(entity: T): string;
  /**
   * Its dynamic bodies, asked after each change. A key is a whole number that means one body, with one origin, at both
   * ends. A client's become kinematic and follow the server's. Lent bodies are passed over: they are the game's.
   */
  bodies?(entity: T): Iterable<readonly [key: number, body: Body]>;

  /**
   * For state too large to write at each change: what was committed since the last call. Returning undefined has the
   * whole state sent. Keep such a journal only while `runtime.link` is set and `runtime.isClient` is not.
   */
  takeChanges?(entity: T): Uint8Array | undefined;
  /** Like `read`, in order, and perhaps several times in one step. */
  applyChanges?(entity: T, bytes: Uint8Array): void;

  /** On the server, before the commits: what a client gave to `link.report`. Returns whether it was taken. */
  takeReport?(entity: T, bytes: Uint8Array, sender: Sender): boolean;
}

export interface Sender {
  readonly peer: string;
  readonly isOwner: boolean;
}

/** The runtime's end of a server or a client. */
export interface Link {
  readonly isClient: boolean;
  /** Call it whenever what `write` or `bodies` would give has changed. It is cheap, and may be repeated. */
  changed(entity: Entity): void;
  /** On the server, whether any peer owns the entity. On a client, whether this one does. */
  isOwned(entity: Entity): boolean;
  /** On a client, queues bytes for the server's `takeReport`. */
  report?(entity: Entity, feature: string, bytes: Uint8Array): void;
  /** On a client, asks the server for a hit. */
  request?(hit: Hit): Outcome;
  beforeCommit(): void;
  afterFlush?(): void;
  afterStep(): void;
  dispose(): void;
}

/** What a call that would change damage returns on a client. */
export function serverDecides(): Outcome {
  return { accepted: false, reason: 'This is a client, and the server decides.' };
}
