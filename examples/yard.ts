import type { Destructible } from 'spall';
import { buildYard, HINGES } from './props/yard.js';
import { createStage } from './stage/stage.js';
import { arm, gun, hammer } from './stage/weapons.js';

const SAVE_KEY = 'spall-yard';

let objects: Destructible[] = [];

const stage = await createStage({
  eye: [2.2, 2.7, 11.2],
  target: [0, 1.1, 0],
  reach: 8,
  hint: 'Click to strike. Whatever loses its way to the ground falls.',
  build(level) {
    objects = buildYard(level);
  },
});
const { panel } = stage;

arm(stage, {
  Cannon: gun({ radius: 0.16, mass: 120, speed: 30 }),
  Hammer: hammer({ radius: 0.22, energy: 3000, impulse: 90 }),
});

panel.button('Cut a hinge', () => {
  const gate = objects.find(({ id }) => id === 'gate') as Destructible;
  const hinge = HINGES.find((part) => gate.bonds().some(({ a, b }) => a === part || b === part));
  if (hinge) gate.damagePart(hinge, 1000);
  // Left alone, a flat gate would land on its edge and stand.
  if (hinge === HINGES.at(-1))
    stage.level.destruction.impact({ position: [1, 1.55, 0.6], impulse: 80, direction: [0, 0, 1], target: gate });
  panel.say(hinge ? `Cut "${hinge}".` : 'No hinge is left.');
});

panel.button('Save', () => {
  // Collisions queue damage too, so a save waits for a step that has none.
  stage.level.actions.add(function save() {
    if (objects.some((object) => ['queued', 'unattached'].includes(object.state().status))) return;
    stage.level.actions.delete(save);
    const bytes = stage.level.destruction.save();
    localStorage.setItem(SAVE_KEY, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
    panel.say(`Saved ${bytes.length.toLocaleString('en-US')} bytes in this browser.`);
  });
});

panel.button('Load', () => {
  const saved = localStorage.getItem(SAVE_KEY);
  if (saved === null) return panel.say('Nothing is saved yet.');
  // A save holds no geometry. It is restored onto fresh objects, once a step has attached them.
  stage.reset();
  stage.level.step();
  const { accepted, reason } = stage.level.destruction.restore(
    Uint8Array.from(atob(saved), (letter) => letter.charCodeAt(0)),
  );
  stage.level.step();
  return accepted ? panel.say('Loaded.') : panel.complain('Could not load', reason);
});

stage.addDrawing('Support graph', 'support', 'Green: bonds. Red: damaged. Yellow: anchors. Blue: between objects.');
stage.addTimeControls();
stage.start();
