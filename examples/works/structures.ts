import { type Destructible, fitStrength } from 'spall';
import { brick, concrete, granite } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { type Blocks, block, erect } from './blocks.js';

export const BRIDGE = { x: -3, z: 5, span: 10, height: 2.22, width: 2.4 };
export const KEYSTONE = 'stone-5';
export const TOWER_LEGS = ['leg-6-0', 'leg-6-3', 'leg-6-6', 'leg-3-0', 'leg-3-6'];

/** A deck between two walls. It takes half as much again as its own weight, which the truck is far beyond. */
export function buildBridge(level: Level): Destructible {
  const { x, z, span, height, width } = BRIDGE;
  const blocks: Blocks = {};
  for (let lane = 0; lane < 4; lane++) {
    const across = ((lane - 1.5) * width) / 4;
    for (let bay = 0; bay < 24; bay++) {
      const along = ((bay - 11.5) * span) / 20;
      blocks[`deck-${bay}-${lane}`] = block([span / 20, 0.22, width / 4], [along, height - 0.22, across]);
      if (lane % 3 === 0)
        blocks[`curb-${bay}-${lane}`] = block(
          [span / 20, 0.2, 0.16],
          [along, height, Math.sign(across) * (width / 2 - 0.08)],
        );
    }
    for (const side of [-1, 1]) {
      for (let course = 0; course < 4; course++) {
        blocks[`pier-${side}-${course}-${lane}`] = block(
          [1, 0.5, width / 4],
          [side * (span / 2 + 0.5), course / 2, across],
        );
      }
    }
  }
  const bridge = erect(level, blocks, concrete(), { id: 'bridge', position: [x, 0, z] });
  fitStrength(bridge, { margin: 1.5 });
  return bridge;
}

/** Dry stones: nothing but their weight holds them together. */
export function buildArch(level: Level): Destructible {
  const [blocks, radius, pier]: [Blocks, number, number] = [{}, 2.6, 1.6];
  for (let stone = 0; stone < 11; stone++) {
    const geometry = block([0.5, 0.46, 1.2], [stone, 0, 0]);
    const corners = geometry.getAttribute('position');
    for (let corner = 0; corner < corners.count; corner++) {
      const angle = (Math.PI * (stone + 0.5 + 2 * (corners.getX(corner) - stone))) / 11;
      const out = radius + corners.getY(corner) - 0.23;
      corners.setXY(corner, -out * Math.cos(angle), 2 * pier + out * Math.sin(angle));
    }
    geometry.computeVertexNormals();
    blocks[`stone-${stone}`] = geometry;
  }
  for (const side of [-1, 1]) {
    for (let course = 0; course < 4; course++) {
      const width = 1.9 - 0.25 * course;
      blocks[`pier-${side}-${course}`] = block(
        [width, pier / 2, 1.4],
        [side * (radius - 0.3 + width / 2), (course * pier) / 2, 0],
      );
    }
  }
  return erect(level, blocks, granite(), {
    id: 'arch',
    position: [-5, 0, -5],
    substance: { base: 'stone', tension: 0, shear: 0 },
  });
}

/** Five floors with windows, on eight legs. */
export function buildTower(level: Level): Destructible {
  const blocks: Blocks = {};
  for (let course = 0; course < 24; course++) {
    for (let cell = 0; cell < 49; cell++) {
      const [x, z, inFloor] = [cell % 7, Math.floor(cell / 7), course % 4];
      const [isWall, isPost] = [x % 6 === 0 || z % 6 === 0, x % 3 === 0 && z % 3 === 0];
      const isOpen = course < 3 ? !isPost : (inFloor === 1 || inFloor === 2) && (x % 6 === 0 ? z : x) % 3 !== 0;
      if (!isWall || isOpen) continue;
      const id = course === 1 ? `leg-${x}-${z}` : `block-${course}-${x}-${z}`;
      blocks[id] = block([0.45, 0.45, 0.45], [0.45 * (x - 3), 0.45 * course, 0.45 * (z - 3)]);
    }
  }
  const tower = erect(level, blocks, brick(), { id: 'tower', position: [4.5, 0, -5], substance: 'brick' });
  fitStrength(tower, { margin: 5 });
  return tower;
}
