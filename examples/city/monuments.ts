// Objects of one chunk, which are cut where they are hit.
import { type BufferGeometry, ExtrudeGeometry, Path, Shape, TorusKnotGeometry, Vector2 } from 'three';
import type { Level } from '../stage/level.js';
import { Mesher, type Point } from './mesher.js';
import { PITCH } from './plan.js';
import { finish } from './surfaces.js';

/** Each letter's outline and its hole, as pairs of digits on a grid of 6 by 9. */
const LETTERS: Record<string, string[]> = {
  S: ['00 50 61 64 55 25 27 67 69 19 08 04 13 43 42 02'],
  P: ['00 20 23 53 64 68 59 09', '25 27 47 45'],
  A: ['00 20 23 43 40 60 68 59 19 08', '25 27 47 45'],
  L: ['00 60 62 22 29 09'],
};
const UNIT = 0.4;

/** Where the middle of a letter of the sign is. */
export const letterAt = (index: number): Point => [2.9 * index - 7, 4.5 * UNIT, 15.1];

function letter(name: string): BufferGeometry {
  const [outline, ...holes] = LETTERS[name].map((loop) =>
    loop.split(' ').map(([x, y]) => new Vector2(Number(x) - 3, Number(y) - 4.5).multiplyScalar(UNIT)),
  );
  const shape = Object.assign(new Shape(outline), { holes: holes.map((hole) => new Path(hole)) });
  return new ExtrudeGeometry(shape, { depth: 0.7, bevelEnabled: false }).translate(0, 0, -0.35);
}

export function raiseMonuments(level: Level): void {
  const raise = (id: string, geometry: BufferGeometry, color: number, [x, y, z]: Point): void => {
    const mesh = level.place(new Mesher().shape(geometry, finish('plain', color)).toMesh(), x, y, z);
    const substance = { base: 'stone', toughness: 6000, safeSpeed: 20 } as const;
    level.view.breakable(mesh, {
      id,
      live: true,
      fracture: { pieces: 1 },
      anchor: { below: 0.3 - y },
      substance,
      maxBodies: 40,
    });
  };
  for (const [index, name] of [...'SPALL'].entries()) raise(`letter-${index}`, letter(name), 0xfff6e6, letterAt(index));
  raise('sculpture', new TorusKnotGeometry(1.3, 0.45, 48, 8).rotateZ(Math.PI / 2), 0xe86a3c, [0, 2.1, PITCH.z]);
}
