import type { FractureOptions } from '../assets/fracture.js';
import { SpallError } from '../base/error.js';
import { parseTypedJson } from '../recipe/typed-json.js';
import { type Flag, NUMBER, text, usageError, VECTOR } from './flags.js';

/** JSON, or vectors with semicolons between them, which needs less quoting. */
function list(itemOf: (vector: number[]) => unknown): Flag['value'] {
  const read = (given: string, flag: string): unknown => {
    if (!/^\s*[[{]/.test(given)) return given.split(';').map((item) => itemOf(VECTOR.read(item, flag)));
    try {
      return parseTypedJson(given).value;
    } catch (error) {
      throw error instanceof SpallError ? usageError(`${flag} is not JSON. ${error.message}`) : error;
    }
  };
  return { name: 'list', read };
}

/** Its type makes a new option of fracture() fail to compile until it has a flag. */
export const PATTERN_FLAGS: Record<Exclude<keyof FractureOptions, 'repair'>, Flag> = {
  pattern: { value: text('name'), help: 'voronoi (the default), splinters, radial or slices' },
  pieces: { value: NUMBER, short: 'p', help: 'How many cells to cut. Default 24' },
  seed: { value: NUMBER, help: 'The same seed gives the same pieces. Default 0' },
  roughness: { value: NUMBER, help: 'Relief on the cut faces, from 0 (the default) to 1' },
  sites: { value: list((site) => site), help: 'Voronoi: the centers of the cells, as "x,y,z;x,y,z"' },
  center: { value: VECTOR, help: 'Voronoi and radial: where the pieces are smallest' },
  radius: { value: NUMBER, help: 'Voronoi: half of the pieces are this near the center' },
  grain: { value: VECTOR, help: 'Splinters: the way that they run. Default: the longest axis' },
  stretch: { value: NUMBER, help: 'Splinters: how many times as long as wide they are' },
  axis: { value: VECTOR, help: 'Radial: the direction of the blow. Default: the thinnest axis' },
  spokes: { value: NUMBER, help: 'Radial: cracks that run out from the center' },
  rings: { value: NUMBER, help: 'Radial: cracks that run around it' },
  slices: { value: VECTOR, help: 'Slices: planes on each axis' },
  linearNoise: { value: NUMBER, help: 'Slices: how far a plane may shift, from 0 to 1' },
  angularNoise: { value: NUMBER, help: 'Slices: how far a plane may tilt, in radians' },
  levels: { value: list((slices) => ({ slices })), help: 'Cut the pieces again: slices as "1,1,1;2,0,0", or JSON' },
};

export const REPAIR_FLAGS = {
  repairOpen: { value: text('how'), help: 'For shells with holes: auto (the default), fill or thicken' },
  repairThickness: { value: NUMBER, help: "Of thickened sheets, in the model's units" },
  noMerge: { help: 'Let shells that touch come apart inside a piece' },
};

/** Only the options that flags gave. */
export function fractureOptionsOf(values: Record<string, unknown>): FractureOptions {
  const { repairOpen: open, repairThickness: thickness, noMerge } = values;
  const given = Object.entries(values).filter(([option]) => Object.hasOwn(PATTERN_FLAGS, option));
  if ((open ?? thickness ?? noMerge) !== undefined) given.push(['repair', { open, thickness, merge: !noMerge }]);
  return Object.fromEntries(given);
}
