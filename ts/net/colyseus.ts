// Carries Spall's messages in a Colyseus room. Its types are declared by shape, so nothing of Colyseus is imported.

import { invalid } from '../base/check.js';
import type { Destruction } from '../destruction.js';
import { type ClientOptions, createClient } from './client/create-client.js';
import type { Connection } from './connection.js';
import type { Server } from './server/create-server.js';

const MESSAGE_TYPE = 'spall';
/** A socket with this many bytes still to write is skipped for poses, which would be stale when they arrived. */
const BACKLOG_BYTES = 16_384;

/** A `Client` of `@colyseus/core`. */
interface Seat {
  readonly sessionId: string;
  readonly ref: { once(event: 'close', listener: () => void): unknown; readonly bufferedAmount?: number };
  sendBytes(type: string, bytes: Uint8Array): void;
}

/** A `Room` of `@colyseus/core`. */
export interface ServerRoom {
  onMessage(type: string, listener: (client: Seat, message: Uint8Array) => void): unknown;
}

/** A `Room` of `colyseus.js`. */
export interface ClientRoom {
  onMessage(type: string, listener: (message: Uint8Array) => void): () => void;
  onLeave(listener: () => void): unknown;
  sendBytes(type: string, bytes: Uint8Array): void;
}

/**
 * Call it in the room's `onCreate`. A client is connected, with its session ID as its peer, from its first message
 * until its socket closes. So nothing is sent to a page that is still loading.
 */
export function serveRoom(room: ServerRoom, server: Server): void {
  checkRoom(room);
  if (typeof server?.connect !== 'function') throw invalid('The server', 'what createServer() returned', server);
  const connections = new WeakMap<object, Connection>();
  const connect = (client: Seat): Connection => {
    const { ref } = client;
    const send = (bytes: Uint8Array, reliable: boolean): void => {
      if (reliable || (ref.bufferedAmount ?? 0) < BACKLOG_BYTES) client.sendBytes(MESSAGE_TYPE, bytes);
    };
    const connection = server.connect(send, { peer: client.sessionId });
    ref.once('close', () => connection.dispose());
    connections.set(ref, connection);
    return connection;
  };
  room.onMessage(MESSAGE_TYPE, (client, bytes) => {
    if (!server.isDisposed) (connections.get(client.ref) ?? connect(client)).receive(bytes);
  });
}

/** Makes `destruction` a client of a room that it has joined, until it leaves. After a reconnection, call it again. */
export function followRoom(destruction: Destruction, room: ClientRoom, options?: ClientOptions): { dispose(): void } {
  checkRoom(room);
  const client = createClient(destruction, (bytes) => room.sendBytes(MESSAGE_TYPE, bytes), options);
  // The listener stays, because Colyseus warns of each message that has none.
  room.onMessage(MESSAGE_TYPE, client.receive);
  room.onLeave(client.dispose);
  return { dispose: client.dispose };
}

function checkRoom(room: ServerRoom | ClientRoom): void {
  if (typeof room?.onMessage !== 'function') throw invalid('The room', 'a Colyseus room', room);
}
