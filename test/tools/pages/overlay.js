import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init, masonry } from 'spall';
import { devtools } from 'spall/devtools';
import { DestructionView } from 'spall/three';
import { PerspectiveCamera } from 'three';

/** A wall with the given ID, and a game that notes the keys and clicks that reach it. */
export async function start(id) {
  await Promise.all([init(), RAPIER.init()]);
  const destruction = createDestruction({ rapier: RAPIER, world: new RAPIER.World({ x: 0, y: 0, z: 0 }) });
  const view = new DestructionView(destruction);
  destruction.spawn(masonry({ rows: 2, columns: 2, size: [1, 1, 0.2] }), { id });
  devtools(view);
  const heard = [];
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, (event) => heard.push(event.code ?? type));
  const play = async (milliseconds) => {
    for (const end = performance.now() + milliseconds; performance.now() < end; ) {
      destruction.step();
      view.update(new PerspectiveCamera());
      await new Promise(requestAnimationFrame);
    }
  };
  window.game = { destruction, view, heard, play };
}
