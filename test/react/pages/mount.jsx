import { createRoot, extend } from '@react-three/fiber';
import { Physics, useRapier } from '@react-three/rapier';
import { act, Component, StrictMode, Suspense } from 'react';
import { DestructionProvider, useDestruction, useDestructionView } from 'spall/react';
import * as THREE from 'three';

extend(THREE);

class Boundary extends Component {
  state = { error: undefined };
  static getDerivedStateFromError = (error) => ({ error });

  render() {
    this.props.app.error = this.state.error;
    return this.state.error ? null : this.props.children;
  }
}

function SeePhysics({ app }) {
  app.physics = useRapier();
  return null;
}

function SeeSpall({ app }) {
  Object.assign(app, { destruction: useDestruction(), view: useDestructionView() });
  return null;
}

/** Runs `play` on a root under StrictMode, whose time stands still between calls of `frames`. */
export async function withApp(play) {
  globalThis.IS_REACT_ACT_ENVIRONMENT = true;
  const root = createRoot(document.createElement('canvas'));
  await root.configure({ frameloop: 'never', size: { width: 48, height: 32, top: 0, left: 0 } });
  let [store, time] = [undefined, 0];

  const app = {
    state: () => store.getState(),

    /** `provider` or `physics` may be false, to leave it out. */
    async render(children, { physics = {}, provider = {}, beside } = {}) {
      const spall = provider && (
        <DestructionProvider {...provider}>
          <SeeSpall app={app} />
          {children}
        </DestructionProvider>
      );
      const world = physics && (
        <Physics {...physics}>
          <SeePhysics app={app} />
          {beside}
          {spall}
        </Physics>
      );
      await act(async () => {
        store = root.render(
          <StrictMode>
            <Boundary app={app}>
              <Suspense>{world}</Suspense>
            </Boundary>
          </StrictMode>,
        );
      });
      while (!(provider ? app.destruction : app.physics) && !app.error)
        await act(() => new Promise((resolve) => setTimeout(resolve, 20)));
    },

    /** Only the last is drawn. */
    async frames(count, seconds = 1.0001 / 60) {
      for (let left = count; left > 0; left--) {
        store.getState().scene.visible = left === 1;
        await act(async () => app.advance(seconds));
      }
    },

    /** One frame, with no wait for React. */
    advance(seconds) {
      time += seconds;
      store.getState().advance(time);
    },

    counts: () => ({ bodies: app.physics.world.bodies.len(), colliders: app.physics.world.colliders.len() }),
  };

  try {
    return await play(app);
  } finally {
    await act(async () => root.unmount());
  }
}
