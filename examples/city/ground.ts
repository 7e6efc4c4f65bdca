// Roads, sidewalks and lawns, as one mesh. It is flat: the world's floor is its collider.
import type { Mesh } from 'three';
import { noise } from '../stage/noise.js';
import { Mesher, type Point } from './mesher.js';
import { type Lot, PITCH, PLOT, ROAD, SIDEWALK } from './plan.js';
import { type Finish, finish } from './surfaces.js';

const CELL = 2;
/** Blocks that are paved in detail, to each side of the center. */
const REACH = 1.5;
const [ASPHALT, PAVING, CURB] = [finish('rough', 0x6c6c70), finish('paving', 0xbdb6aa), finish('concrete', 0xd8d4ca)];
const [DIRT, LAWN, GRAVEL] = [finish('rough', 0xa88c68), finish('rough', 0x6c9440), finish('rough', 0xd2bd98)];
const [WHITE, YELLOW] = [finish('rough', 0xf4f2ea), finish('rough', 0xf0c040)];

const fromMiddle = (value: number, pitch: number): number => Math.abs(value - pitch * Math.round(value / pitch));

function finishAt(x: number, z: number): Finish {
  const [i, j] = [Math.round(x / PITCH.x), Math.round(z / PITCH.z)];
  const [across, along] = [fromMiddle(x, PITCH.x), fromMiddle(z, PITCH.z)];
  const outside = Math.max(across - PLOT.x, along - PLOT.z);
  if (outside > SIDEWALK) return ASPHALT;
  if (i === 0 && j === 0) return outside > 2 ? PAVING : DIRT;
  if (j < 1 || outside > 0) return PAVING;
  return across < 2 || along < 2 || Math.max(across, along) < 6 ? GRAVEL : LAWN;
}

function flat(mesher: Mesher, x: number, z: number, width: number, depth: number, y: number, finish: Finish): void {
  const [west, east, north, south] = [x - width / 2, x + width / 2, z - depth / 2, z + depth / 2];
  mesher.quad(
    [
      [west, y, north],
      [west, y, south],
      [east, y, south],
      [east, y, north],
    ],
    finish,
  );
}

export function groundMesh(lots: Lot[]): Mesh {
  const near = lots.filter(({ x, z, design }) => design !== 'chimney' && Math.abs(x) < 90 && Math.abs(z) < 70);
  const light = ([x, , z]: Point): number => {
    let gap = 5;
    for (const lot of near) gap = Math.min(gap, Math.max(Math.abs(x - lot.x) - 6.5, Math.abs(z - lot.z) - 5.2, 0));
    return (0.55 + 0.09 * gap) * (0.85 + 0.3 * noise(0.5 + x / 256, 0.5 + z / 256, 50));
  };
  const mesher = new Mesher(light);
  const [east, south] = [REACH * PITCH.x + ROAD / 2, REACH * PITCH.z + ROAD / 2];
  for (let x = CELL / 2 - east; x < east; x += CELL) {
    for (let z = CELL / 2 - south; z < south; z += CELL) flat(mesher, x, z, CELL, CELL, 0, finishAt(x, z));
  }
  for (const i of [-1, 0, 1]) for (const j of [-1, 0, 1]) markBlock(mesher, PITCH.x * i, PITCH.z * j);
  return Object.assign(mesher.toMesh(), { castShadow: false });
}

/** A block's curbs and crossings, and the center lines of the streets to its south and east. */
function markBlock(mesher: Mesher, x: number, z: number): void {
  const [east, south, lift] = [PLOT.x + SIDEWALK, PLOT.z + SIDEWALK, 0.02];
  for (const side of [-1, 1]) {
    mesher.box([2 * east, 0.1, 0.25], [x, 0, z + side * south], CURB);
    mesher.box([0.25, 0.1, 2 * south], [x + side * east, 0, z], CURB);
    for (let stripe = 0.8; stripe < ROAD - 0.5; stripe += 1.07) {
      flat(mesher, x + side * (east - 2), z + south + stripe, 2.6, 0.55, lift, WHITE);
      flat(mesher, x + east + stripe, z + side * (south - 2), 0.55, 2.6, lift, WHITE);
    }
  }
  for (let along = 6 - east; along < east - 5; along += 4)
    flat(mesher, x + along, z + PITCH.z / 2, 2.2, 0.18, lift, YELLOW);
  for (let along = 6 - south; along < south - 5; along += 4)
    flat(mesher, x + PITCH.x / 2, z + along, 0.18, 2.2, lift, YELLOW);
}
