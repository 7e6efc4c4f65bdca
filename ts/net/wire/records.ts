// The records of the server's updates. A slot is one feature's state for one entity.
import { malformed, Reader, Writer } from '../../base/bytes.js';
import { NO_BYTES, readDiff, writeDiff } from './diff.js';
import { COMMON_WORDS, type Echo, packEcho, unpackEcho } from './echoes.js';
import { MAX_STATE_BYTES } from './envelope.js';
import { GRAIN, type Posed, PoseWriter, readPoses } from './poses.js';

/** A slot's name, and what it holds. */
export interface Opening {
  readonly feature: string;
  readonly shape: string;
  readonly id: string;
  readonly bytes: Uint8Array;
}

export type UpdateRecord =
  | ({ type: 'open'; slot: number } & Opening)
  | { type: 'state' | 'changes'; slot: number; bytes: Uint8Array }
  | { type: 'close'; slot: number }
  | { type: 'bodies'; slot: number; removed: number[]; added: [key: number, number: number][] }
  | { type: 'poses'; poses: Posed[]; isResting: boolean }
  | { type: 'owner'; id: string; isOwner: boolean }
  | { type: 'gone'; id: string }
  | { type: 'echo'; slot: number; echo: Echo }
  | { type: 'check'; slot: number; hash: number };

const TYPES = ['open', 'state', 'changes', 'close', 'bodies', 'poses', 'owner', 'check', 'echo', 'gone'] as const;

export class RecordWriter {
  readonly writer = new Writer();
  /** Openings are much alike, so each is told from the last. */
  private lastOpening = NO_BYTES;

  private begin(type: UpdateRecord['type'], number: number): Writer {
    return this.writer.whole(number * TYPES.length + TYPES.indexOf(type));
  }

  open(slot: number, { feature, shape, id, bytes }: Opening): void {
    const opening = new Writer().text(feature).text(shape).text(id).raw(bytes).take();
    writeDiff(this.begin('open', slot), this.lastOpening, opening);
    this.lastOpening = opening;
  }

  state(slot: number, base: Uint8Array, bytes: Uint8Array): void {
    writeDiff(this.begin('state', slot), base, bytes);
  }

  changes(slot: number, bytes: Uint8Array): void {
    this.begin('changes', slot).bytes(bytes);
  }

  close(slot: number): void {
    this.begin('close', slot);
  }

  bodies(slot: number, removed: readonly number[], added: readonly (readonly [key: number, body: Posed])[]): void {
    if (removed.length + added.length === 0) return;
    const writer = this.begin('bodies', slot).whole(removed.length);
    for (const key of removed) writer.whole(key);
    writer.whole(added.length);
    let [lastKey, lastNumber] = [0, 0];
    for (const { 0: key, 1: body } of added) {
      writer.signed(key - lastKey).signed(body.number - lastNumber);
      lastKey = key;
      lastNumber = body.number;
    }
  }

  poses(bodies: readonly Posed[], isResting: boolean): void {
    if (bodies.length === 0) return;
    const list = new Writer();
    const poses = new PoseWriter(list, GRAIN.resting);
    for (const body of bodies) poses.add(body, true);
    this.begin('poses', Number(isResting)).bytes(list.view());
  }

  owner(id: string, isOwner: boolean): void {
    this.begin('owner', Number(isOwner)).text(id);
  }

  gone(id: string): void {
    this.begin('gone', 0).text(id);
  }

  check(slot: number, hash: number): void {
    this.begin('check', slot).fixed(hash, 4);
  }

  echo(slot: number, echo: Echo): void {
    writeDiff(this.begin('echo', slot), COMMON_WORDS, packEcho(echo));
  }

  clear(): void {
    this.writer.length = 0;
    this.lastOpening = NO_BYTES;
  }
}

/** Changes nothing. `baseOf` gives a slot's state as it was before these records. */
export function readRecords(reader: Reader, baseOf: (slot: number) => Uint8Array): UpdateRecord[] {
  const records: UpdateRecord[] = [];
  let [lastOpening, size] = [NO_BYTES, 0];
  const expand = (base: Uint8Array): Uint8Array => {
    const bytes = readDiff(reader, base);
    size += bytes.length;
    if (size > 4 * MAX_STATE_BYTES) throw malformed();
    return bytes;
  };
  while (reader.left > 0) {
    const head = reader.whole();
    const [type, slot] = [TYPES[head % TYPES.length], Math.floor(head / TYPES.length)];
    if (type === 'open') {
      lastOpening = expand(lastOpening);
      const fields = new Reader(lastOpening);
      records.push({
        type,
        slot,
        feature: fields.text(),
        shape: fields.text(),
        id: fields.text(),
        bytes: fields.raw(),
      });
    } else if (type === 'state') records.push({ type, slot, bytes: expand(baseOf(slot)) });
    else if (type === 'changes') records.push({ type, slot, bytes: reader.bytes() });
    else if (type === 'close') records.push({ type, slot });
    else if (type === 'bodies') records.push({ type, slot, ...readBodies(reader) });
    else if (type === 'owner') records.push({ type, id: reader.text(), isOwner: slot > 0 });
    else if (type === 'gone') records.push({ type, id: reader.text() });
    else if (type === 'echo') records.push({ type, slot, echo: unpackEcho(expand(COMMON_WORDS)) });
    else if (type === 'check') records.push({ type, slot, hash: reader.fixed(4) });
    else records.push({ type, poses: readPoses(new Reader(reader.bytes()), GRAIN.resting), isResting: slot > 0 });
  }
  return records;
}

function readBodies(reader: Reader): { removed: number[]; added: [number, number][] } {
  const removed = reader.list(() => reader.whole());
  let [key, number] = [0, 0];
  const added = reader.list((): [number, number] => {
    key += reader.signed();
    number += reader.signed();
    return [key, number];
  });
  return { removed, added };
}
