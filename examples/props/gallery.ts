import { Group } from 'three';
import type { Level } from '../stage/level.js';
import { attic, celadon, oxblood, porcelain } from './glazes.js';
import { barrier, glass, iron, slate } from './materials.js';
import { block, boulder, column, crate, iceBlock, PROFILES, plinth, vase } from './shapes.js';

/** The front page's props: one or more for each substance. */
export function buildGallery(level: Level): void {
  addVases(level);
  addWindow(level);

  level.view.breakable(level.place(column(0.17, 1.45), -1.25, 0, -0.75), {
    id: 'column',
    substance: 'stone',
    anchor: { below: 0.02 },
    fracture: { pieces: 70, roughness: 0.5 },
  });
  level.view.breakable(level.place(block(1.35, 1.25, 0.12, barrier()), -0.15, 0, -1.3, 0.06), {
    id: 'slab',
    substance: 'concrete',
    anchor: { below: 0.02 },
    fracture: { pieces: 110, roughness: 0.5 },
  });
  level.view.breakable(level.place(crate(0.62), -1.9, 0, 0.05, 0.45), {
    id: 'crate',
    substance: 'wood',
    fracture: { pattern: 'splinters', grain: [0, 1, 0], stretch: 3, pieces: 30 },
  });
  level.view.breakable(level.place(iceBlock(0.4), 1.5, 0, 0.75, 0.7), {
    id: 'ice',
    substance: 'ice',
    fracture: { pieces: 48 },
  });
  level.view.breakable(level.place(boulder(0.25), -1.05, 0, 0.95), {
    id: 'boulder',
    substance: 'stone',
    fracture: { roughness: 0.8 },
  });
}

function addVases(level: Level): void {
  const vases = [
    { id: 'porcelain', mesh: vase(PROFILES.baluster, 0.72, porcelain()), x: 0, y: 0.42, z: 0.35 },
    { id: 'amphora', mesh: vase(PROFILES.amphora, 0.56, attic()), x: -0.68, y: 0.26, z: 0.15 },
    { id: 'bottle', mesh: vase(PROFILES.bottle, 0.58, celadon()), x: 0.66, y: 0.2, z: 0.45 },
    { id: 'jar', mesh: vase(PROFILES.jar, 0.3, oxblood()), x: -1.9, y: 0.622, z: 0.05 },
  ];
  for (const { id, mesh, x, y, z } of vases) {
    if (id !== 'jar') level.solid(level.place(plinth(0.44, y), x, 0, z));
    level.view.breakable(level.place(mesh, x, y, z), { id, substance: 'ceramic', fracture: { pieces: 56 } });
  }
}

function addWindow(level: Level): void {
  const [width, height, sill, bar] = [1.1, 1.25, 0.08, 0.04];
  const [x, z, turn] = [1.45, -0.55, -0.4];
  const frame = new Group().add(block(width + 0.2, sill, 0.2, slate()));
  for (const side of [-1, 1]) {
    const post = block(bar, height + 0.004, bar, iron());
    frame.add(post.translateX((side * (width + bar + 0.004)) / 2).translateY(sill));
  }
  frame.add(block(width + 2 * bar, bar, bar, iron()).translateY(sill + height + 0.004));
  level.solid(level.place(frame, x, 0, z, turn));
  level.view.breakable(level.place(block(width, height, 0.012, glass()), x, sill, z, turn), {
    id: 'pane',
    substance: 'glass',
    anchor: { below: 0.02 },
    fracture: { pattern: 'radial', pieces: 110 },
  });
}
