// Objects of one chunk, which are cut where they are hit.
import { Mesh, TorusKnotGeometry } from 'three';
import { marble } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { cornersOf, Mesher, type Point } from './mesher.js';
import { PITCH } from './plan.js';
import { finish } from './surfaces.js';

export const MONUMENTS = { wall: [8.5, 0, 12] as Point, obelisk: [-8, 0, PITCH.z - 6] as Point };

export function raiseMonuments(level: Level): void {
  const raise = (id: string, mesh: Mesh, [x, y, z]: Point, base: 'stone' | 'concrete'): void => {
    const options = {
      live: true,
      fracture: { pieces: 1 },
      anchor: { below: 0.4 },
      substance: { base, toughness: 9000 },
    };
    level.view.breakable(level.place(mesh, x, y, z), { id, ...options });
  };
  raise(
    'wall',
    new Mesher().box([7, 3.8, 0.45], [0, 0, 0], finish('concrete', 0xd6d2c8)).toMesh(),
    MONUMENTS.wall,
    'concrete',
  );
  const needle = cornersOf([-0.8, 0, -0.8], [0.8, 9, 0.8]).map(
    ([x, y, z]): Point => [x * (1 - 0.06 * y), y, z * (1 - 0.06 * y)],
  );
  raise('obelisk', new Mesher().solid(needle, finish('plain', 0xf0e2cc)).toMesh(), MONUMENTS.obelisk, 'stone');
  const knot = new TorusKnotGeometry(1.3, 0.45, 48, 8).rotateZ(Math.PI / 2).translate(0, 2.1, 0);
  raise('sculpture', new Mesh(knot, marble()), [0, 0, PITCH.z], 'stone');
}
