import { buildYard } from './props/yard.js';
import { createStage } from './stage/stage.js';
import { arm, gun, hammer } from './stage/weapons.js';

const stage = await createStage({
  eye: [2.2, 2.9, 11.6],
  target: [0, 1.1, 0],
  reach: 8,
  hint: "Click to strike. Whatever loses its way to the ground falls: try the gate's hinges, or both columns.",
  build: buildYard,
});

arm(stage, {
  Cannon: gun({ radius: 0.16, mass: 120, speed: 30 }),
  Hammer: hammer({ radius: 0.22, energy: 3000, impulse: 90 }),
});
stage.addTimeControls();
stage.start();
