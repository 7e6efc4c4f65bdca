// Messages with a sound envelope, as a client that was tampered with would send.
import { Writer } from '../../ts/base/bytes.js';
import { begin, Kind, seal } from '../../ts/net/wire/envelope.js';
import { writeNote } from '../../ts/net/wire/notes.js';

/** Gives changed bytes their checksum. */
export const reseal = (bytes) => seal(new Writer().raw(bytes.subarray(0, Math.max(0, bytes.length - 4))));

/** Returns a function that makes the next message of one client. A note may be given as bytes. */
export function forger() {
  let sequence = 0;
  return (...notes) => {
    const writer = begin(new Writer(), Kind.notes).fixed(0, 2).whole(sequence++);
    for (const note of notes) writer.raw(note instanceof Uint8Array ? note : writeNote(note));
    return seal(writer);
  };
}
