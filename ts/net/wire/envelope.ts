// What every message has around it: the protocol's version, its kind, and a checksum. See docs/protocol.md.
import { malformed, Reader, type Writer } from '../../base/bytes.js';
import { SpallError } from '../../base/error.js';

/** Rises with any change to a message, or to what a feature writes. The envelope itself never changes. */
const PROTOCOL_VERSION = 1;

export const Kind = { snapshot: 0, update: 1, poses: 2, notes: 3 } as const;

/** The most that each message may have. */
export const MAX_BYTES = { fromClient: 2048, reliable: 60_000, unreliable: 1200 };
/** Of one entity's state, and of an update before it is cut into messages. */
export const MAX_STATE_BYTES = 64 * 2 ** 20;

const CHECKSUM_BYTES = 4;

/** Tells the messages of one connection from those of another. Nothing in the world depends on it. */
export function newSession(): number {
  return Math.floor(Math.random() * 2 ** 16);
}

export function checksum(bytes: Uint8Array, end = bytes.length): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, end);
  let sum = 0x5350414c;
  let at = 0;
  for (; at + 4 <= end; at += 4) {
    sum = Math.imul(sum ^ words.getInt32(at, true), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  for (; at < end; at++) sum = Math.imul(sum ^ bytes[at], 0x85ebca6b);
  return (sum ^ end) >>> 0;
}

/** `writer` must be empty. */
export function begin(writer: Writer, kind: number): Writer {
  return writer.fixed(PROTOCOL_VERSION, 1).fixed(kind, 1);
}

export function seal(writer: Writer): Uint8Array<ArrayBuffer> {
  return writer.fixed(checksum(writer.view()), CHECKSUM_BYTES).take();
}

/** Takes bytes in any form that a socket gives. The reader is over a copy, so the caller may use its buffer again. */
export function open(message: unknown, limit: number, sender: string): { kind: number; reader: Reader } {
  const view = viewOf(message);
  if (view.length > limit) throw new SpallError('net/oversized', 'The message is too large.');
  const end = view.length - CHECKSUM_BYTES;
  if (end < 2 || new Reader(view.subarray(end)).fixed(CHECKSUM_BYTES) !== checksum(view, end)) throw malformed();
  if (view[0] !== PROTOCOL_VERSION) {
    const versions = `speaks version ${view[0]} of Spall's protocol, and this end version ${PROTOCOL_VERSION}`;
    throw new SpallError('net/version', `${sender} ${versions}. Give both the same release of Spall.`);
  }
  return { kind: view[1], reader: new Reader(view.slice(2, end)) };
}

function viewOf(message: unknown): Uint8Array {
  if (ArrayBuffer.isView(message)) return new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
  if (message instanceof ArrayBuffer) return new Uint8Array(message);
  throw malformed();
}
