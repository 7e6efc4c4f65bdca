import { checkOptions, describe, invalid } from '../../base/check.js';
import { disposedError, SpallError } from '../../base/error.js';
import type { Destruction } from '../../destruction.js';
import type { Entity } from '../../runtime/entity.js';
import { type Connection, checkFunctions, logError, type Send, Traffic, unlinkedRuntime } from '../connection.js';
import { type ImpactRequest, ServerLink } from './link.js';

export interface ServerOptions {
  /** Whether a client's `impact` may happen. With none, all are refused. */
  authorize?: (request: ImpactRequest) => boolean;
  /** A client of another version, or a `send` or `authorize` that threw. Default: `console.error`. */
  onError?: (error: SpallError) => void;
}

export interface Server {
  /** A new client. It gets a snapshot at the end of the next step. */
  connect(send: Send, options?: { peer?: string }): Connection;
  /** Who may report this body's hits. While that peer is connected, the server counts only rubble that hits it. */
  setOwner(entity: Entity, peer: string | null): void;
  /** For a transport that may get messages after the end, when `connect` would throw. */
  readonly isDisposed: boolean;
  /** Ends every connection. Disposing the destruction does too. */
  dispose(): void;
}

/** Makes `destruction` the one that decides. Each of its steps reads what has come in, and sends what is due. */
export function createServer(destruction: Destruction, options: ServerOptions = {}): Server {
  const runtime = unlinkedRuntime(destruction);
  checkOptions('createServer()', options, ['authorize', 'onError']);
  const { authorize = () => false, onError = logError } = options;
  checkFunctions({ authorize, onError });
  const link = new ServerLink(runtime, authorize, new Traffic(onError));
  const alive = (): ServerLink => {
    if (runtime.link !== link) throw disposedError('This server');
    return link;
  };

  return {
    connect(send, connectOptions = {}) {
      checkFunctions({ send });
      checkOptions('connect()', connectOptions, ['peer']);
      const { peer } = connectOptions;
      if (peer !== undefined && typeof peer !== 'string') throw invalid('peer', 'text', peer);
      return alive().connect(send, peer);
    },
    setOwner(entity, peer) {
      alive();
      if (peer !== null && typeof peer !== 'string') throw invalid('The peer', 'text or null', peer);
      if (typeof entity?.id !== 'string') throw invalid('The first argument of setOwner()', 'an entity', entity);
      if (peer !== null && !(runtime.entities.has(entity) && runtime.entities.isNamed(entity))) {
        const cause = 'it was given no ID, has been disposed, or is in another destruction';
        throw new SpallError('net/not-replicated', `${describe(entity.id)} is not replicated: ${cause}.`);
      }
      link.setOwner(entity, peer);
    },
    get isDisposed() {
      return runtime.link !== link;
    },
    dispose: () => link.dispose(),
  };
}
