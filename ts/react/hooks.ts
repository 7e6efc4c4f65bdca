import { createContext, useContext, useEffect, useInsertionEffect, useRef, useState } from 'react';
import { POSITIVE, readNumber } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Destruction, Stats } from '../destruction.js';
import type { DestructionEvents } from '../runtime/events.js';
import type { DestructionView } from '../three/view.js';
import type { Session } from './session.js';

export const SessionContext = /* @__PURE__ */ createContext<Session | undefined>(undefined);

export function useSession(user: string): Session {
  const session = useContext(SessionContext);
  if (!session) throw new SpallError('react/no-provider', `${user} must be inside a <DestructionProvider>.`);
  return session;
}

/** Holds the value of the last render that was committed. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** The provider's destruction. The provider steps it and disposes it. */
export function useDestruction(): Destruction {
  return useSession('useDestruction()').destruction;
}

/** The provider's view, for glass, fences, cars and voxels. The provider updates it and disposes it. */
export function useDestructionView(): DestructionView {
  return useSession('useDestructionView()').view;
}

/** Listens while the component is mounted. The listener need not keep its identity. */
export function useDestructionEvent<Type extends keyof DestructionEvents>(
  type: Type,
  listener: (event: DestructionEvents[Type]) => void,
): void {
  const { destruction } = useSession('useDestructionEvent()');
  const latest = useLatest(listener);
  useEffect(() => destruction.on(type, (event) => latest.current(event)), [destruction, type, latest]);
}

/** Renders the component again every so many seconds, with the stats. They are undefined in its first render. */
export function useDestructionStats(seconds = 0.5): Stats | undefined {
  const { destruction } = useSession('useDestructionStats()');
  const [stats, setStats] = useState<Stats>();
  useEffect(() => {
    const read = (): void => setStats(destruction.stats());
    const timer = setInterval(read, 1000 * readNumber('seconds', seconds, POSITIVE));
    read();
    return () => clearInterval(timer);
  }, [destruction, seconds]);
  return stats;
}
