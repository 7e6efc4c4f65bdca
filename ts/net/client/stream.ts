// Reads the server's messages, in their order, into the mirror.
import { malformed, Reader } from '../../base/bytes.js';
import type { SpallError } from '../../base/error.js';
import type { Traffic } from '../connection.js';
import { join, NO_BYTES } from '../wire/diff.js';
import { Kind, MAX_BYTES, MAX_STATE_BYTES, open } from '../wire/envelope.js';
import { GRAIN, readPoses } from '../wire/poses.js';
import { readRecords } from '../wire/records.js';
import type { Mirror } from './mirror.js';

export class Stream {
  /** Set once, if the server speaks another version. */
  fault: SpallError | undefined;
  /** An update has gone missing, so those that follow are of no use until a snapshot has come. */
  isBroken = false;
  /** How many have been read. */
  snapshots = 0;
  private session: number | undefined;
  private nextSequence = 0;
  /** The messages so far of an update that takes several. */
  private parts: Uint8Array[] = [];
  private isSnapshot = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly traffic: Traffic,
  ) {}

  receive(bytes: Uint8Array): void {
    this.traffic.received(bytes);
    try {
      const { kind, reader } = open(bytes, MAX_BYTES.reliable, 'The server');
      const [session, time] = [reader.fixed(2), reader.whole() / 1000];
      if (kind === Kind.poses) this.readPoses(reader, session, time);
      else if (kind === Kind.snapshot || kind === Kind.update) this.readPart(reader, kind, session, time);
      else throw malformed();
    } catch (error) {
      const fault = this.traffic.dropFor(error);
      this.fault ??= fault;
    }
  }

  private readPoses(reader: Reader, session: number, time: number): void {
    const poses = readPoses(reader, GRAIN.moving);
    if (session !== this.session) return;
    this.mirror.tracks.noteTime(time);
    this.mirror.tracks.hear(poses, time, false);
  }

  private readPart(reader: Reader, kind: number, session: number, time: number): void {
    const head = reader.whole();
    const [sequence, isLast] = [Math.floor(head / 2), head % 2 === 0];
    if (session === this.session && sequence < this.nextSequence) {
      this.traffic.drop('repeated');
      return;
    }
    if (kind === Kind.snapshot) {
      Object.assign(this, { session, nextSequence: sequence, parts: [], isSnapshot: true, isBroken: false });
    }
    this.isBroken ||= session !== this.session || sequence !== this.nextSequence;
    this.isBroken ||= this.parts.length * MAX_BYTES.reliable > MAX_STATE_BYTES;
    if (this.isBroken) return;
    this.nextSequence++;
    this.parts.push(reader.raw());
    if (isLast) this.readUpdate(time);
  }

  /** Whole or not at all. */
  private readUpdate(time: number): void {
    const { mirror, isSnapshot } = this;
    const reader = new Reader(join(this.parts.splice(0)));
    this.isSnapshot = false;
    this.isBroken = true;
    const records = readRecords(reader, (slot) => mirror.copies.get(slot)?.bytes ?? NO_BYTES);
    this.isBroken = false;
    if (isSnapshot) {
      this.snapshots++;
      mirror.clear();
    }
    mirror.tracks.noteTime(time);
    for (const record of records) mirror.take(record, time);
  }
}
