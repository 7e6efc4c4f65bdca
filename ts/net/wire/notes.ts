// What a client tells the server. None of it is trusted.
import { malformed, type Reader, Writer } from '../../base/bytes.js';
import { type Vec3, vecAt } from '../../base/vector.js';
import { type Hit, readHit } from '../../runtime/hit.js';

export type Note =
  | { type: 'request'; hit: Hit; target: string | undefined }
  | { type: 'report'; slot: number; bytes: Uint8Array }
  | { type: 'viewer'; position: Vec3 }
  | { type: 'repair'; slot: number }
  | { type: 'snapshot' };

const TYPES = ['request', 'report', 'viewer', 'repair', 'snapshot'] as const;

export function writeNote(note: Note): Uint8Array {
  const writer = new Writer().whole(TYPES.indexOf(note.type));
  // As text, so that the reader of `impact`'s options is also the reader of requests.
  if (note.type === 'request') writer.text(JSON.stringify({ ...note.hit, target: note.target, instigator: undefined }));
  else if (note.type === 'report') writer.whole(note.slot).bytes(note.bytes);
  else if (note.type === 'viewer') writer.floats([note.position.x, note.position.y, note.position.z]);
  else if (note.type === 'repair') writer.whole(note.slot);
  return writer.take();
}

/** To the reader's end. `mayRead` is asked before each, and a refusal gives undefined. */
export function readNotes(reader: Reader, mayRead: () => boolean): Note[] | undefined {
  const notes: Note[] = [];
  while (reader.left > 0) {
    if (!mayRead()) return undefined;
    const type = TYPES[reader.whole(TYPES.length)];
    if (type === 'request') notes.push(readRequest(reader.text()));
    else if (type === 'report') notes.push({ type, slot: reader.whole(), bytes: reader.bytes() });
    else if (type === 'viewer') notes.push({ type, position: vecAt(reader.floats(3), 0) });
    else if (type === 'repair') notes.push({ type, slot: reader.whole() });
    else notes.push({ type });
  }
  return notes;
}

function readRequest(text: string): Note {
  const { target, ...options } = JSON.parse(text);
  if (target !== undefined && typeof target !== 'string') throw malformed();
  return { type: 'request', hit: readHit({ ...options, instigator: undefined }), target };
}
