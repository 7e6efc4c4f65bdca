// Laminated, tempered and curved glass, and a wall that crumbles, with sound.
import { type GlassPane, masonry } from 'spall';
import { breakableGlass, playSounds } from 'spall/three';
import * as THREE from 'three';
import { brick } from './props/materials.js';
import type { Level } from './stage/level.js';
import { createStage } from './stage/stage.js';
import { arm, blast, gun, hammer } from './stage/weapons.js';

const [WIDTH, HEIGHT, SILL] = [1.5, 1.9, 0.3];
const steel = new THREE.MeshStandardMaterial({ color: 0x30343a, metalness: 0.7, roughness: 0.4 });
const clear = new THREE.MeshStandardMaterial({
  color: 0x9fd0d4,
  metalness: 0.7,
  roughness: 0.04,
  opacity: 0.22,
  transparent: true,
  side: THREE.DoubleSide,
});
const clay = brick();
let panes: GlassPane[] = [];

function addWindow(level: Level, x: number, type: 'laminated' | 'tempered', geometry: THREE.BufferGeometry): GlassPane {
  const bar = (width: number, height: number, depth: number, right: number, y: number): void => {
    level.solid(level.place(new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), steel), x + right, y, 0));
  };
  for (const side of [-1, 1]) bar(0.05, HEIGHT, 0.08, (side * (WIDTH + 0.05)) / 2, SILL + HEIGHT / 2);
  const depth = Math.max(0.14, 2 * (geometry.boundingBox?.max.z ?? 0) + 0.06);
  bar(WIDTH + 0.1, SILL, depth, 0, SILL / 2);
  bar(WIDTH + 0.1, 0.05, depth, 0, SILL + HEIGHT + 0.025);
  return breakableGlass(level.view, level.place(new THREE.Mesh(geometry, clear), x, SILL + HEIGHT / 2, 0), {
    id: `${type} ${x}`,
    type,
  });
}

function curved(): THREE.BufferGeometry {
  const half = Math.asin(WIDTH / 2);
  const geometry = new THREE.CylinderGeometry(1, 1, HEIGHT, 24, 1, true, -half, 2 * half).translate(
    0,
    0,
    -Math.cos(half),
  );
  geometry.computeBoundingBox();
  return geometry;
}

const stage = await createStage({
  eye: [1.2, 2.1, 9.5],
  target: [0.6, 1.1, 0],
  reach: 6,
  hint: 'Click to hit. From the left: curved laminated glass, tempered glass, laminated glass, and bricks that crumble.',
  build(level) {
    playSounds(level.view);
    panes = [
      addWindow(level, -2.4, 'laminated', curved()),
      addWindow(level, -0.6, 'tempered', new THREE.PlaneGeometry(WIDTH, HEIGHT)),
      addWindow(level, 1.2, 'laminated', new THREE.PlaneGeometry(WIDTH, HEIGHT)),
    ];
    const bricks = masonry({ rows: 16, columns: 5, size: [1.6, 2.25, 0.2], staggered: true });
    const wall = level.destruction.spawn(bricks, {
      id: 'wall',
      position: [3.1, 0, 0],
      substance: 'brick',
      anchor: { below: 0.01 },
      crumbleParticles: { spacing: 0.04, lifetime: 8 },
      maxBodies: 6,
    });
    level.view.bind(wall, clay);
    bricks.dispose();
  },
});
arm(stage, {
  Hammer: hammer({ radius: 0.15, energy: 250, impulse: 20 }),
  Ball: gun({ radius: 0.1, mass: 12, speed: 24 }),
  Charge: blast({ radius: 0.7, energy: 3e4, impulse: 300 }),
});
stage.panel.button('Repair glass', () => {
  for (const pane of panes) pane.repair();
});
stage.addTimeControls();
stage.start();
