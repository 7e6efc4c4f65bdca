import type { Destructible } from 'spall';
import { createStage } from './stage/stage.js';
import { arm, blast, gun } from './stage/weapons.js';
import { buildArch, buildBridge, buildTower, KEYSTONE, TOWER_LEGS } from './works/structures.js';
import { parkTruck } from './works/truck.js';

let [bridge, arch, tower]: Destructible[] = [];
let sendTruck = (): void => {};

const stage = await createStage({
  eye: [7, 10.5, 30],
  target: [0, 3.8, 0],
  reach: 20,
  hint: 'Every joint carries its real load. Take a support away, or add a weight.',
  build(level) {
    [bridge, arch, tower] = [buildBridge(level), buildArch(level), buildTower(level)];
    sendTruck = parkTruck(level);
    level.destruction.on('strain', ({ entity, usage }) => {
      if (entity === bridge) stage.panel.say(`The bridge groans, at ${usage.toFixed(1)} times its limit.`);
    });
  },
});
const { panel } = stage;

/** Frees some parts, and throws them clear. */
function knockOut(target: Destructible, parts: string[], speed: number): void {
  const { world } = stage.level;
  if (!parts.every((part) => target.damagePart(part, 1e9).accepted)) return;
  stage.level.step();
  for (const part of parts) world.getRigidBody(target.state().parts[part]).setLinvel({ x: 0, y: 0, z: speed }, true);
}

arm(stage, {
  Cannon: gun({ radius: 0.3, mass: 600, speed: 35 }),
  Blast: blast({ radius: 1, energy: 80_000, impulse: 4000 }),
});
panel.button('Send the truck', () => sendTruck());
panel.button('Knock out the keystone', () => knockOut(arch, [KEYSTONE], 14));
panel.button('Cut the columns', () => {
  for (const leg of TOWER_LEGS) tower.damagePart(leg, 1e9);
  tower.retireDebris();
});
stage.addDrawing('Heat map', 'stress', 'Blue: no load. Green: a quarter of the limit. Red: at the limit.');
stage.addTimeControls();
stage.start();
