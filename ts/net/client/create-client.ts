import { checkOptions } from '../../base/check.js';
import type { SpallError } from '../../base/error.js';
import type { Destruction } from '../../destruction.js';
import type { Entity } from '../../runtime/entity.js';
import { type Connection, checkFunctions, logError, type Send, Traffic, unlinkedRuntime } from '../connection.js';
import { ClientLink } from './link.js';

/** All are called within a step. */
export interface ClientOptions {
  /** The server has an entity that this world lacks. Its state waits until one is spawned with that ID, now or later. */
  onMissing?: (id: string) => void;
  /** The server's entity of this ID is gone. Default: dispose this one too. */
  onRemoved?: (entity: Entity) => void;
  /** The server has another version or another asset, or `send` threw. Default: `console.error`. */
  onError?: (error: SpallError) => void;
}

/** Makes `destruction` follow a server. Each of its steps applies what has come in, and sends what is due. */
export function createClient(destruction: Destruction, send: Send, options: ClientOptions = {}): Connection {
  const runtime = unlinkedRuntime(destruction);
  checkOptions('createClient()', options, ['onMissing', 'onRemoved', 'onError']);
  const { onMissing = () => {}, onRemoved = (entity: Entity) => entity.dispose(), onError = logError } = options;
  checkFunctions({ send, onMissing, onRemoved, onError });
  const link = new ClientLink(runtime, send, { onMissing, onRemoved, onError }, new Traffic(onError));
  return { receive: (bytes) => link.receive(bytes), dispose: () => link.dispose() };
}
