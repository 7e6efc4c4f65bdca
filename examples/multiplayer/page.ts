// What both pages draw, and their one weapon.
import { drawVoxels } from 'spall/three/voxel';
import { barrier, brick } from '../props/materials.js';
import { block } from '../props/shapes.js';
import { createStage, type Stage } from '../stage/stage.js';
import { arm, blast } from '../stage/weapons.js';
import { BARRIERS, SHELL, spawnBuildings } from './arena.js';

export async function createArenaStage(hint: string): Promise<Stage> {
  const stage = await createStage({
    eye: [-20, 6.5, 9],
    target: [1, 1.2, 0],
    reach: 26,
    hint,
    build(level) {
      for (const [length, width, x, z] of BARRIERS)
        level.solid(level.place(block(length, 1.2, width, barrier()), x, 0, z));
      drawVoxels(level.view);
      level.view.bind(spawnBuildings(level.destruction).wall, brick());
    },
  });
  // On a client, `impact` asks the server.
  arm(stage, { Shell: blast(SHELL) });
  return stage;
}

/** The `server` in the page's address, or else this port of the page's own host. */
export function serverAddress(port: number): string {
  return new URLSearchParams(location.search).get('server') ?? `ws://${location.hostname}:${port}`;
}
