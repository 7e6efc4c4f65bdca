import { governor } from 'spall';
import { playSounds } from 'spall/three';
import { buildCity, type City } from './city/city.js';
import { daylight } from './city/daylight.js';
import { shotAt } from './city/director.js';
import { playShow } from './city/show.js';
import { createStage } from './stage/stage.js';
import { arm, type Weapon } from './stage/weapons.js';

let city!: City;
let budgets!: ReturnType<typeof governor>;
let stopShow = (): void => {};
let [steps, isDirected] = [0, true];

const { eye, target } = shotAt(0);
const stage = await createStage({
  eye: eye.toArray(),
  target: target.toArray(),
  reach: 35,
  lens: { fov: 44, near: 0.5, far: 900 },
  scenery: daylight,
  hint: 'Click anywhere to swing the ball at it. Drag to look around.',
  build(level) {
    city = buildCity(level);
    playSounds(level.view);
    budgets = governor(level.destruction);
    stopShow = playShow(city);
    [steps, isDirected] = [0, true];
    level.actions.add(() => steps++);
    Object.assign(window, { city });
  },
  stats: () => ({ Buildings: city.buildings.length, Chunks: city.chunks.toLocaleString('en') }),
});
const { camera, controls } = stage;

// The show has the camera until the visitor takes it, and the crane until the first click.
controls.addEventListener('start', () => {
  isDirected = false;
});
stage.overlays.add((alpha) => {
  if (!isDirected) return;
  const { eye, target } = shotAt((steps + alpha) / 60);
  camera.position.copy(eye);
  camera.lookAt(controls.target.copy(target));
});
let drawnAt = performance.now();
stage.overlays.add(() => {
  const now = performance.now();
  if (!stage.isPaused) budgets.update((now - drawnAt) / 1000);
  drawnAt = now;
});

const visitors =
  (use: Weapon): Weapon =>
  (...aim) => {
    stopShow();
    use(...aim);
  };
arm(stage, {
  'Wrecking ball': visitors((_level, _eye, point) => city.arsenal.swing(point)),
  Cannon: visitors((_level, eye, point) => city.arsenal.shoot(eye, point)),
  Charge: visitors((_level, eye, point) => city.arsenal.blast(point.clone().sub(eye).setLength(0.8).add(point))),
});
stage.addTimeControls();
stage.start();
