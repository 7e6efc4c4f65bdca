// What servers and clients have in common.
import { invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Entity } from '../runtime/entity.js';
import type { Replicator } from '../runtime/replication.js';
import { Runtime } from '../runtime/runtime.js';
import { checksum } from './wire/envelope.js';

/** Reliable bytes must arrive once and in order. The rest may be lost or late. The bytes are yours to keep. */
export type Send = (bytes: Uint8Array<ArrayBuffer>, reliable: boolean) => void;

export interface Connection {
  /** Takes one message from the other end. It never throws, and the world changes only in a step. */
  receive(bytes: Uint8Array): void;
  /** It may be called twice. */
  dispose(): void;
}

/** The runtime of a destruction that is neither a server nor a client yet. */
export function unlinkedRuntime(destruction: unknown): Runtime {
  const runtime = Runtime.of(destruction);
  if (!runtime.link) return runtime;
  const role = runtime.link.isClient ? 'client' : 'server';
  throw new SpallError('net/in-use', `This destruction already has a ${role}. Dispose that first.`);
}

export function checkFunctions(functions: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(functions)) {
    if (typeof value !== 'function') throw invalid(name, 'a function', value);
  }
}

export function logError(error: SpallError): void {
  console.error(error);
}

/** `state` is what `write` would give now, if that is at hand. */
export function hashOf(replicator: Replicator, entity: Entity, state?: Uint8Array): number {
  const text = replicator.hash?.(entity);
  return checksum(text === undefined ? (state ?? replicator.write(entity)) : new TextEncoder().encode(text));
}

/** The counters that both ends have, and the sending and dropping that they count. */
export class Traffic {
  readonly counts = {
    messagesSent: 0,
    bytesSent: 0,
    messagesReceived: 0,
    bytesReceived: 0,
    dropped: 0,
    malformed: 0,
    oversized: 0,
    flooding: 0,
    repeated: 0,
    wrongVersion: 0,
  };

  constructor(readonly onError: (error: SpallError) => void) {}

  /** One socket's failure must not stop the step. */
  send(send: Send, bytes: Uint8Array<ArrayBuffer>, isReliable: boolean): void {
    this.counts.messagesSent++;
    this.counts.bytesSent += bytes.length;
    try {
      send(bytes, isReliable);
    } catch (cause) {
      this.onError(new SpallError('net/send-failed', `send() threw: ${cause}`, { cause }));
    }
  }

  received(bytes: Uint8Array): void {
    this.counts.messagesReceived++;
    this.counts.bytesReceived += bytes?.byteLength || 0;
  }

  drop(reason: 'malformed' | 'oversized' | 'flooding' | 'repeated' | 'wrongVersion'): void {
    this.counts.dropped++;
    this.counts[reason]++;
  }

  /** Counts a message that could not be read. Returns the error if the game should hear of it. */
  dropFor(error: unknown): SpallError | undefined {
    const code = error instanceof SpallError ? error.code : undefined;
    this.drop(code === 'net/version' ? 'wrongVersion' : code === 'net/oversized' ? 'oversized' : 'malformed');
    return code === 'net/version' ? (error as SpallError) : undefined;
  }
}
