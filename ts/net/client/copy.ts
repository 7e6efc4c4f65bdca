import type { Body } from '../../physics/body.js';
import type { Entity } from '../../runtime/entity.js';
import type { Replicator } from '../../runtime/replication.js';
import type { Track } from './tracks.js';

/** The most of a journal that is kept for an entity that has not been spawned. Past it, the state is asked for. */
const MAX_JOURNAL_BYTES = 2 ** 20;

/** A client's copy of one of the server's slots. */
export class Copy {
  /** The last whole state, and what the journal has added since. */
  bytes: Uint8Array;
  journal: Uint8Array[] = [];
  private journalBytes = 0;
  /** Whether those two are all that there is to tell. They are not once some of the journal has been let go. */
  isWhole = true;
  isRead = false;
  /** Whether the entity saw the state before this one, so that the difference is something that just happened. */
  isNews = false;
  readonly tracks = new Map<number, Track>();
  /** The entity's bodies that follow the server. */
  bodies: Body[] = [];
  bound: { entity: Entity; replicator: Replicator } | undefined;
  /** The first entity that it was bound to. A later one may belong to the server's next slot of this ID. */
  first: Entity | undefined;
  /** An entity that does not fit, and has been complained of. */
  misfit: Entity | undefined;
  /** The server's hash, if no change has followed it. */
  expected: number | undefined;
  /** Checks that have failed in a row. */
  failures = 0;

  constructor(
    readonly number: number,
    readonly feature: string,
    readonly id: string,
    readonly shape: string,
    bytes: Uint8Array,
  ) {
    this.bytes = bytes;
  }

  setState(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.dropJournal();
    this.isWhole = true;
    this.isRead = false;
    this.expected = undefined;
  }

  addChanges(bytes: Uint8Array): void {
    this.expected = undefined;
    this.journal.push(bytes);
    this.journalBytes += bytes.length;
    if (this.journalBytes > MAX_JOURNAL_BYTES && !this.bound) this.dropJournal();
  }

  dropJournal(): void {
    this.isWhole &&= this.journal.length === 0;
    this.journal = [];
    this.journalBytes = 0;
  }
}
