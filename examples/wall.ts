import { createDestruction, init, masonry } from 'spall';
import { DestructionView } from 'spall/three';
import { camera, loop, material, onClick, RAPIER, scene, world } from './stage/game.js';

await init();
const destruction = createDestruction({ rapier: RAPIER, world });
const view = new DestructionView(destruction);
scene.add(view);
const bricks = masonry({ rows: 18, columns: 10, size: [3.4, 2.5, 0.2], staggered: true });
view.bind(destruction.spawn(bricks, { substance: 'brick', anchor: { below: 0.01 }, maxBodies: 200 }), material);
onClick(() => destruction.impact({ position: [0, 0.3, 0.6], radius: 2, energy: 6e5, impulse: 9000 }));
loop(
  () => destruction.step(),
  (alpha) => view.update(camera, alpha),
);
