import { useFrame, useThree } from '@react-three/fiber';
import { useRapier } from '@react-three/rapier';
import {
  createElement,
  type ReactElement,
  type ReactNode,
  type Ref,
  use,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useReducer,
} from 'react';
import type { Destruction, DestructionOptions } from '../destruction.js';
import { type InitOptions, init } from '../kernel/module.js';
import { DestructionView } from '../three/view.js';
import { SessionContext } from './hooks.js';
import { Session } from './session.js';

export interface DestructionProviderProps extends Omit<DestructionOptions, 'rapier' | 'world'>, InitOptions {
  /** The class of the view. For cars under `WebGPURenderer`, give that of `spall/three/webgpu`. */
  view?: typeof DestructionView;
  /** Give it the same as `<Physics>`. Default true. */
  interpolate?: boolean;
  /** Give it the same as `<Physics>`. Default 0. */
  updatePriority?: number;
  ref?: Ref<Destruction>;
  children?: ReactNode;
}

let loading: Promise<void> | undefined;

/** Makes a destruction in the world of the `<Physics>` around it, and steps and draws it. It suspends while Spall loads. */
export function DestructionProvider(props: DestructionProviderProps): ReactElement {
  const { view = DestructionView, interpolate = true, updatePriority, wasm, ref, children, ...tuning } = props;
  loading ??= init({ wasm });
  use(loading);
  const physics = useRapier();
  const invalidate = useThree((state) => state.invalidate);
  const [worlds, onNewWorld] = useReducer((count: number) => count + 1, 0);
  // The context changes at each pause, and `tune` follows the rest.
  const session = useMemo(
    () => new Session(physics, view, tuning, () => invalidate(), onNewWorld),
    [physics.world, view, worlds],
  );

  useEffect(() => session.tune(tuning));
  useImperativeHandle(ref, () => session.destruction, [session]);
  useFrame(({ camera }, delta) => session.draw(camera, delta, physics.isPaused, interpolate), updatePriority);

  // Siblings' effects and cleanups run in order, so it is open during all of the children's.
  return createElement(
    SessionContext,
    { value: session },
    createElement(Opener, { session }),
    children,
    createElement(Closer, { session }),
  );
}

function Opener({ session }: { session: Session }): ReactElement {
  useLayoutEffect(() => session.open(), [session]);
  useEffect(() => session.open(), [session]);
  return createElement('primitive', { object: session.holder });
}

/** Not in a layout effect, which Suspense also cleans up when it only hides. */
function Closer({ session }: { session: Session }): null {
  useEffect(() => () => session.close(), [session]);
  return null;
}
