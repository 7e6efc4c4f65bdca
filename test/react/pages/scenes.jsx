import './handles.js';
import { CuboidCollider, RigidBody, useBeforePhysicsStep } from '@react-three/rapier';
import { act, createRef, Suspense, use, useEffect } from 'react';
import { Breakable, useDestruction, useDestructionEvent, useDestructionStats, useDestructionView } from 'spall/react';
import { breakableGlass } from 'spall/three';
import * as THREE from 'three';
import { Gallery } from '../../../examples/react/gallery.tsx';
import { handles } from './handles.js';
import { withApp } from './mount.jsx';

const WEIGHTLESS = { gravity: [0, 0, 0] };
const CUT = { fracture: { pieces: 6 }, substance: 'ceramic' };

const Cube = ({ size = 1, ...props }) => (
  <mesh name="cube" {...props}>
    <boxGeometry args={[size, size, size]} />
    <meshBasicMaterial />
  </mesh>
);

function Late({ promise, children }) {
  use(promise);
  return children;
}

const smash = ({ destruction }, position, target) => destruction.impact({ position, target, radius: 2, energy: 1e5 });
const cubeOf = (app) => app.state().scene.getObjectByName('cube');
const placeOf = (object) => object.getWorldPosition(new THREE.Vector3()).toArray();
const isShown = (object) => !object || (object.visible && isShown(object.parent));
const boxOf = (object) => {
  object.updateWorldMatrix(true, true);
  const { min, max } = new THREE.Box3().setFromObject(object, true);
  return [...min, ...max];
};

/** Mounts the example, breaks it all, and unmounts: the provider alone, and then with the world freed first. */
export const leaks = () =>
  withApp(async (app) => {
    const held = () => ({
      ...app.counts(),
      stepHooks: app.physics.beforeStepCallbacks.size + app.physics.afterStepCallbacks.size,
      frameHooks: app.state().internal.subscribers.length,
      handles: handles.live,
      ...app.state().gl.info.memory,
      objects: app.state().scene.getObjectsByProperty('isObject3D', true).length,
    });
    const idle = async () => {
      await app.render(null, { provider: false });
      await app.frames(1);
      // React Three Fiber disposes what was unmounted when the page is idle.
      await new Promise((resolve) => setTimeout(resolve, 30));
      return held();
    };
    async function play() {
      let score = 0;
      await app.render(<Gallery onScore={() => score++} />);
      await app.frames(3);
      app.destruction.impact({ position: [0, 1, 0], radius: 4, energy: 3e6 });
      await app.frames(4);
      return { score, ...held(), memoryBytes: app.destruction.stats().memoryBytes };
    }

    // The renderer keeps a texture of its own once it has drawn a standard material.
    await app.render(<Gallery onScore={() => {}} />);
    await app.frames(1);
    const before = await idle();
    const first = await play();
    const after = await idle();
    const second = await play();
    await app.render(null, { physics: false });
    return { before, first, after, second, afterWorld: await idle() };
  });

/** `where` is that of the <RigidBody>, which flies at 30 m/s under a turned and scaled parent. */
export const lending = (where) =>
  withApp(async (app) => {
    const [entity, body, events] = [createRef(), createRef(), []];
    const ofBody = { ref: body, position: [1, 2, 0], linearVelocity: [30, 0, 0] };
    const ofBreakable = { ...CUT, ref: entity, id: 'cube', onBreak: (event) => events.push(event.entity.id) };
    const cube = <Cube position={[0, 1, 0]} />;
    const inside = (
      <RigidBody {...ofBody}>
        <Breakable {...ofBreakable}>{cube}</Breakable>
      </RigidBody>
    );
    const around = (
      <Breakable {...ofBreakable}>
        <RigidBody {...ofBody}>{cube}</RigidBody>
      </Breakable>
    );
    const tree = (
      <group position={[5, 0, 0]} rotation-y={Math.PI / 2} scale={2}>
        {where === 'around' ? inside : around}
      </group>
    );
    await app.render(tree, { physics: WEIGHTLESS });
    await app.frames(5, 0.011);
    const whole = { ...app.counts(), isLent: Object.values(entity.current.state().parts)[0] === body.current.handle };
    body.current.setLinvel({ x: 0, y: 0, z: 0 }, true);
    await app.frames(3);
    const box = boxOf(cubeOf(app));
    smash(app, placeOf(cubeOf(app)), entity.current);
    await app.frames(1);
    const isColliding = body.current.collider(0).isEnabled();
    const pieces = boxOf(app.state().scene.getObjectByProperty('isSkinnedMesh', true));
    return { whole, box, pieces, events, isColliding, isShown: isShown(cubeOf(app)) };
  });

/** The heights of two cubes, on Spall's body and a lent one, whose floor's colliders come after a long frame. */
export const slowStart = () =>
  withApp(async (app) => {
    const entities = [createRef(), createRef()];
    function LongFrame() {
      useEffect(() => app.advance(0.5), []);
      return null;
    }
    await app.render(null);
    await app.render(
      <>
        <Breakable {...CUT} ref={entities[0]} position={[-2, 0.6, 0]}>
          <Cube />
        </Breakable>
        <RigidBody position={[2, 0.6, 0]}>
          <Breakable {...CUT} ref={entities[1]}>
            <Cube />
          </Breakable>
        </RigidBody>
        <RigidBody type="fixed" position={[0, -0.05, 0]}>
          <Cube scale={[10, 0.1, 10]} />
        </RigidBody>
        <LongFrame />
      </>,
    );
    await app.frames(2, 0.5);
    const bodyOf = ({ current }) => app.physics.world.getRigidBody(Object.values(current.state().parts)[0]);
    return entities.map((entity) => bodyOf(entity).translation().y);
  });

/** How far apart a body of Spall's and one of <Physics> are drawn as they fall together, at most. */
export const interpolation = (physics, provider) =>
  withApp(async (app) => {
    const twins = (
      <>
        <Breakable {...CUT} position={[0, 5, 0]}>
          <Cube />
        </Breakable>
        <RigidBody position={[3, 5, 0]}>
          <Cube name="twin" />
        </RigidBody>
      </>
    );
    await app.render(twins, { physics, provider });
    await app.frames(20, physics.timeStep === 'vary' ? 0.016 : 0.0169);
    let apart = 0;
    for (let frame = 0; frame < 12; frame++) {
      await app.frames(1, 0.005 + 0.004 * (frame % 5));
      const [ours, theirs] = [cubeOf(app), app.state().scene.getObjectByName('twin')].map(placeOf);
      apart = Math.max(apart, Math.abs(ours[1] - theirs[1]));
    }
    return { apart, fallen: 5 - placeOf(cubeOf(app))[1] };
  });

export const paused = () =>
  withApp(async (app) => {
    const entity = createRef();
    const tree = (
      <Breakable {...CUT} ref={entity} position={[0, 5, 0]}>
        <Cube />
      </Breakable>
    );
    const seen = () => ({
      y: placeOf(cubeOf(app))[1],
      bodies: entity.current.state().bodies,
      isShown: isShown(cubeOf(app)),
    });
    await app.render(tree, { physics: { paused: true } });
    const first = entity.current;
    smash(app, [0, 5, 0]);
    await app.frames(10);
    const still = seen();
    await app.render(tree);
    await app.frames(2);
    return { still, resumed: seen(), isSame: entity.current === first };
  });

/** `boundary` is 'inside' the <Breakable>, with a small cube as the fallback, or 'outside' <Physics>. */
export const lateChildren = (boundary) =>
  withApp(async (app) => {
    const [entity, { promise, resolve }, panes] = [createRef(), Promise.withResolvers(), []];
    function Pane() {
      const [destruction, view] = [useDestruction(), useDestructionView()];
      useEffect(() => {
        const pane = breakableGlass(view, new THREE.Mesh(new THREE.PlaneGeometry().translate(9, 0, 0)), { id: 'pane' });
        panes.push(pane);
        return () => destruction.get('pane').dispose();
      }, [destruction, view]);
      return null;
    }
    const late = (
      <Late promise={promise}>
        <Cube size={2} />
      </Late>
    );
    const tree = (children) => (
      <>
        <Pane />
        <Breakable {...CUT} ref={entity} id="late">
          {children}
        </Breakable>
      </>
    );
    const options = { physics: WEIGHTLESS };
    const width = () => {
      const { world, rapier } = app.physics;
      const hit = world.castRay(new rapier.Ray({ x: -5, y: 0, z: 0 }, { x: 1, y: 0, z: 0 }), 10, true);
      return hit ? 2 * (5 - hit.timeOfImpact) : 0;
    };
    await app.render(tree(null), options);
    await app.frames(1);
    const whileEmpty = entity.current;
    await app.render(tree(boundary === 'inside' ? <Suspense fallback={<Cube />}>{late}</Suspense> : late), options);
    await app.frames(25);
    const widths = [width()];
    await act(async () => resolve());
    await app.frames(3);
    widths.push(width());
    const hasPane = app.destruction.get('pane') === panes.at(-1);
    return { whileEmpty, widths, hasPane, entities: app.destruction.stats().entities, error: app.error?.message };
  });

export const props = () =>
  withApp(async (app) => {
    const [entity, heard, seen] = [createRef(), [], {}];
    function Listener({ name }) {
      useDestructionEvent('damage', () => heard.push(name));
      seen.entities = useDestructionStats()?.entities;
      return null;
    }
    const render = ({ x = 0, name, userData, listens = true, ...provider }) =>
      app.render(
        <>
          <Breakable ref={entity} id="cube" position={[x, 0, 0]} fracture={{ pieces: 6 }} userData={userData}>
            <Cube />
          </Breakable>
          {listens && <Listener name={name} />}
        </>,
        { physics: WEIGHTLESS, provider },
      );
    const limit = () => app.destruction.settings.get('debris.maxBodies');
    await render({ name: 'old' });
    const [first, limits] = [entity.current, [limit()]];
    await render({ name: 'new', userData: 7, settings: { 'debris.maxBodies': 33 } });
    limits.push(limit());
    Object.assign(seen, { isKept: entity.current === first, userData: first.userData });
    smash(app, [0, 0, 0]);
    await app.frames(2);
    const ray = new THREE.Raycaster(new THREE.Vector3(0, 0, 9), new THREE.Vector3(0, 0, -1));
    seen.hitsHidden = ray.intersectObject(app.state().scene).some(({ object }) => object.name === 'cube');
    await render({ x: 4, listens: false });
    limits.push(limit());
    await app.frames(2);
    const moved = { x: placeOf(cubeOf(app))[0], isShown: isShown(cubeOf(app)), ...app.counts() };
    smash(app, [4, 0, 0]);
    await app.frames(2);
    return { ...seen, heard, limits, moved };
  });

/** How many steps Spall has begun at each call of a step hook that was added after its own. */
export const stepHooks = () =>
  withApp(async (app) => {
    const order = [];
    function Hook() {
      useBeforePhysicsStep(() => order.push(app.destruction.stats().scopes['step.before']?.calls ?? 0));
      return null;
    }
    const provider = { settings: { 'profiler.enabled': true } };
    await app.render(null, { provider });
    await app.render(<Hook />, { provider });
    await app.frames(3);
    return order;
  });

export const newWorld = () =>
  withApp(async (app) => {
    const tree = (
      <Breakable {...CUT} id="cube">
        <Cube />
      </Breakable>
    );
    await app.render(tree);
    await app.frames(1);
    const { world, rapier, setWorld } = app.physics;
    world.free();
    setWorld(new rapier.World({ x: 0, y: 0, z: 0 }));
    await app.frames(3);
    return { ...app.counts(), id: app.destruction.get('cube').id };
  });

const FAULTS = {
  option: (
    <Breakable substanse="wood">
      <Cube />
    </Breakable>
  ),
  bodies: (
    <Breakable>
      <RigidBody>
        <Cube />
      </RigidBody>
      <RigidBody>
        <CuboidCollider args={[1, 1, 1]} />
      </RigidBody>
    </Breakable>
  ),
};

export const fault = (name) =>
  withApp(async (app) => {
    // React also reports what a boundary has caught.
    const { error } = console;
    const quiet = (event) => event.preventDefault();
    console.error = () => {};
    addEventListener('error', quiet);
    await app.render(FAULTS[name], name === 'provider' ? { provider: false, beside: <Breakable /> } : {});
    await app.frames(1);
    console.error = error;
    removeEventListener('error', quiet);
    return `${app.error?.code}: ${app.error?.message}`;
  });
