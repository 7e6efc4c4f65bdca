// Stands for a game of your own, which knows nothing of Spall.
import RAPIER from '@dimforge/rapier3d-compat';
import { brick } from '../props/materials.js';
import { createWorld, Studio } from './studio.js';

await RAPIER.init();
const studio = new Studio({
  eye: [4.5, 2.4, 8],
  target: [0, 1, 0],
  reach: 6,
  hint: 'Click to blow out the foot of the wall. The code is the 15 lines of examples/wall.ts.',
});
studio.panel.button('Reset', () => location.reload());

export { RAPIER };
export const { scene, camera } = studio;
export const [world, material] = [createWorld(), brick()];
export const loop = studio.loop.bind(studio);
export const onClick = (listener: () => void): void => studio.renderer.domElement.addEventListener('click', listener);
