import { playSounds } from 'spall/three';
import { drawVoxels } from 'spall/three/voxel';
import { loadVox, type VoxScene } from 'spall/voxel';
import { Vector3 } from 'three';
import { acceptFiles } from './stage/file-drop.js';
import { element } from './stage/panel.js';
import { createStage } from './stage/stage.js';
import { lightForEvening } from './town/evening.js';
import { Player } from './town/player.js';
import { buildStreets, GROUND } from './town/streets.js';
import { TOOLS, type Tool, Tools } from './town/tools.js';
import { Truck } from './town/truck.js';
import { placeScene } from './town/visitor.js';

const RADIANS_PER_PIXEL = 0.0024;

let town!: { player: Player; tools: Tools; truck: Truck; shown?: number };
let dropped: VoxScene | undefined;

const stage = await createStage({
  eye: [0, 2, 10],
  target: [0, 2, 0],
  reach: 30,
  hint: 'Click to look around and to use a tool. WASD walks, Space jumps, 1 2 3 choose, E drives. Drop a .vox here.',
  build(level) {
    drawVoxels(level.view);
    playSounds(level.view);
    level.destruction.settings.set('voxels.minPieceVoxels', 10);
    const visitor = dropped && placeScene(level, dropped);
    if (!visitor) buildStreets(level);
    const feet = visitor
      ? new Vector3(0, 0.05, visitor.size.z / 2 + 0.6 * visitor.size.y + 4)
      : new Vector3(-17, GROUND, -0.5);
    const truck = visitor ? new Truck(level, -visitor.size.x / 2 - 12, 0, 0) : new Truck(level, -8, GROUND, 2.1);
    const player = new Player(level, truck, feet);
    player.lookAt(visitor ? new Vector3(0, visitor.size.y / 3, 0) : new Vector3(16, 4, -6.5));
    town = { player, truck, tools: new Tools(level, player, () => chosenTool()), shown: visitor?.count };
    Object.assign(window, { town });
  },
});
const { panel, camera, renderer } = stage;
const canvas = renderer.domElement;
lightForEvening(stage);
stage.controls.enabled = false;
stage.overlays.add((alpha) => {
  town.player.aim(camera, alpha);
  town.tools.draw(camera);
});
document.body.append(element('div', { className: 'crosshair' }));

const chosenTool: () => Tool = panel.choice(Object.fromEntries(TOOLS.map((tool) => [tool, tool])));
panel.button('Truck', () => town.player.toggleDriving());
addEventListener('keydown', (event) => {
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit) document.querySelectorAll<HTMLElement>('[role=group] button')[Number(digit) - 1]?.click();
  if (event.code === 'KeyE' && !event.repeat) town.player.toggleDriving();
  // Space would press the button that was last clicked.
  if (event.code === 'Space' && document.pointerLockElement) event.preventDefault();
});

// Where the pointer cannot be locked, dragging turns the view.
let canLock = true;
document.addEventListener('pointerlockerror', () => {
  canLock = false;
});
canvas.addEventListener('pointerdown', ({ pointerType }) => {
  const needsLock = pointerType === 'mouse' && !document.pointerLockElement;
  if (!needsLock || !canLock) town.tools.press();
  if (needsLock) canvas.requestPointerLock()?.catch(() => {});
});
for (const type of ['pointerup', 'pointercancel', 'blur'])
  addEventListener(type, () => Object.assign(town.tools, { isHeld: false }));
canvas.addEventListener('pointermove', ({ movementX, movementY, buttons }) => {
  if (document.pointerLockElement || buttons)
    town.player.turn(movementX * RADIANS_PER_PIXEL, movementY * RADIANS_PER_PIXEL);
});

acceptFiles(panel, 'a .vox', '.vox', (bytes) => {
  const before = dropped;
  dropped = loadVox(bytes);
  stage.resetOrUndo(() => {
    dropped = before;
  });
  for (const model of before?.models ?? []) model.dispose();
  return `${town.shown?.toLocaleString('en')} voxels, ready to break.`;
});

stage.addTimeControls();
stage.start();
