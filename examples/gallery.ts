import { buildGallery } from './props/gallery.js';
import { acceptModels } from './stage/model-drop.js';
import { createStage } from './stage/stage.js';
import { arm, blast, gun, hammer } from './stage/weapons.js';

/** Most models are filled solid. As light and weak as this, they still fly apart. */
const PLASTER = { base: 'ceramic', density: 120, toughness: 60 } as const;

let build = buildGallery;

const stage = await createStage({
  eye: [0.5, 1.75, 5.3],
  target: [-0.1, 0.5, 0],
  reach: 3.6,
  hint: 'Click to shoot, and drag to look around. Drop a GLB of your own on the page to break it.',
  build: (level) => build(level),
});

arm(stage, {
  Ball: gun({ radius: 0.045, mass: 1.5, speed: 24 }),
  Cannonball: gun({ radius: 0.09, mass: 22, speed: 32 }),
  Blast: blast({ radius: 0.6, energy: 8000, impulse: 70 }),
  Chisel: hammer({ radius: 0.1, energy: 250, impulse: 2 }),
});
stage.addTimeControls();

acceptModels(stage, 1.6, (model) => {
  const [before, start] = [build, performance.now()];
  build = (level) => {
    level.view.breakable(level.place(model, 0, 0, 0, 0.6), {
      id: 'model',
      substance: PLASTER,
      fracture: { pieces: 80 },
    });
  };
  stage.resetOrUndo(() => {
    build = before;
  });
  return `ready in ${Math.round(performance.now() - start)} ms. Click to shoot it.`;
});
stage.start();
