import { spawnVoxels, type VoxelGrid } from 'spall/voxel';
import { Quaternion, Vector3 } from 'three';
import type { Level } from '../stage/level.js';
import { clockTower, house, waterTower } from './buildings.js';
import { billboard, crate, fence, ground, stall, streetLamp, tree } from './furniture.js';
import { blocks, boards } from './model.js';
import * as P from './palette.js';

/** The height of the sidewalks. */
export const GROUND = 0.5;

/** x and z of its middle, then quarter turns, and a height above the ground. */
type Lot = [number, number, number?, number?];

/** A grid is made once, and spawned again at each reset. */
function plan(): { id: string; grid: VoxelGrid; lots: Lot[]; body?: 'dynamic' }[] {
  const [red, brown] = [blocks(P.RED_BRICK, 2, 1), blocks(P.BROWN_BRICK, 2, 1)];
  const homes = {
    shop: house({ width: 64, depth: 48, stories: 2, wall: red, sign: 'SPALL' }),
    inn: house({ width: 64, depth: 48, stories: 3, wall: blocks(P.OCHRE, 8, 4), roof: P.TILES }),
    villa: house({ width: 48, depth: 40, stories: 2, wall: boards(P.BLUE_BOARDS), roof: P.SLATE }),
    mill: house({ width: 64, depth: 48, stories: 2, wall: brown, roof: P.SLATE }),
    cottage: house({ width: 48, depth: 40, stories: 1, wall: boards(P.GREEN_BOARDS), roof: P.TILES }),
  };
  return [
    { id: 'ground', grid: ground(512, GROUND / P.VOXEL, 384), lots: [[0, 0, 0, -GROUND]] },
    { id: 'shop', grid: homes.shop, lots: [[-4, -9.5]] },
    { id: 'inn', grid: homes.inn, lots: [[6, -10]] },
    {
      id: 'villa',
      grid: homes.villa,
      lots: [
        [-14, -11],
        [21, 11, 2],
      ],
    },
    { id: 'mill', grid: homes.mill, lots: [[11, 10, 2]] },
    {
      id: 'cottage',
      grid: homes.cottage,
      lots: [
        [-9, 11, 2],
        [26, -11],
      ],
    },
    { id: 'clock', grid: clockTower(), lots: [[16, -8]] },
    { id: 'water', grid: waterTower(), lots: [[2, 10]] },
    { id: 'billboard', grid: billboard(), lots: [[27, 6.5, 3]] },
    { id: 'stall', grid: stall(), lots: [[-3, 6.5, 2]] },
    {
      id: 'fence',
      grid: fence(64),
      lots: [
        [-14, -7.25],
        [-10, 7.25, 2],
        [21, 7.25, 2],
      ],
    },
    {
      id: 'lamp',
      grid: streetLamp(),
      lots: [-20, -9, 2, 13, 24].flatMap((x): Lot[] => [
        [x, -4.25],
        [x + 4, 4.25],
      ]),
    },
    {
      id: 'oak',
      grid: tree(P.LEAVES, 1),
      lots: [
        [-21, -9],
        [-16, 10, 1],
        [20.5, -14, 2],
        [29, 14],
        [-2, 17, 3],
        [-9, -18],
      ],
    },
    {
      id: 'maple',
      grid: tree(P.AUTUMN, 2),
      lots: [
        [-22, 9, 1],
        [29, -6, 2],
        [13, -17],
        [6, 18, 1],
        [-27, -14],
      ],
    },
    {
      id: 'crate',
      grid: crate(),
      body: 'dynamic',
      lots: [
        [1, -5.5],
        [-0.1, -5.4],
        [0.5, -5.5, 1, 1],
        [6, 5.5],
        [7.2, 5.8],
      ],
    },
  ];
}

let planned: ReturnType<typeof plan> | undefined;

export function buildStreets({ destruction }: Level): void {
  planned ??= plan();
  for (const { id, grid, lots, body } of planned) {
    for (const [index, [x, z, turns = 0, y = 0]] of lots.entries()) {
      const rotation = new Quaternion().setFromAxisAngle({ x: 0, y: 1, z: 0 }, (turns * Math.PI) / 2);
      const position = new Vector3(grid.size.x, 0, grid.size.z).multiplyScalar(-P.VOXEL / 2).applyQuaternion(rotation);
      position.add({ x, y: GROUND + y, z });
      spawnVoxels(destruction, grid, {
        id: `${id}-${index}`,
        position,
        rotation,
        body,
        voxelSize: P.VOXEL,
        palette: P.palette,
      });
    }
  }
}
