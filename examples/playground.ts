import type { SubstanceName } from 'spall';
import { buildGallery } from './props/gallery.js';
import { acceptModels } from './stage/model-drop.js';
import { createStage } from './stage/stage.js';
import { arm, blast, gun, hammer } from './stage/weapons.js';

const MODEL_SUBSTANCE: SubstanceName = 'ceramic';

const stage = await createStage({
  eye: [0.5, 1.75, 5.3],
  target: [-0.1, 0.5, 0],
  reach: 3.6,
  hint: 'Click to shoot, and drag to look around. Drop a GLB of your own on the page to break it.',
  build: buildGallery,
});

arm(stage, {
  Ball: gun({ radius: 0.045, mass: 1.5, speed: 24 }),
  Cannonball: gun({ radius: 0.09, mass: 22, speed: 32 }),
  Blast: blast({ radius: 0.6, energy: 8000, impulse: 70 }),
  Chisel: hammer({ radius: 0.1, energy: 250, impulse: 2 }),
});
stage.addTimeControls();

acceptModels(stage, 1.8, (model) => {
  try {
    const start = performance.now();
    stage.reset((level) => {
      level.place(model, 0, 0, 0);
      level.view.breakable(model, { id: 'model', substance: MODEL_SUBSTANCE, fracture: { pieces: 80 } });
    });
    return `ready in ${Math.round(performance.now() - start)} ms. Click to shoot it.`;
  } catch (error) {
    stage.reset();
    throw error;
  }
});
stage.start();
