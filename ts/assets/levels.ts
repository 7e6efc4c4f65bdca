// Reads the options that say where cracks go, and counts the chunks that they ask for before any is cut.
import {
  checkOptions,
  invalid,
  POSITIVE,
  type Range,
  readChoice,
  readNumber,
  readOptionalNumber,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Vec3, Vec3Like } from '../base/vector.js';
import { type KernelLevel, PATTERNS } from '../kernel/levels.js';

/** How to cut a mesh, or each chunk of the level above. Points and directions are in the mesh's space. */
export interface LevelOptions {
  /** By default `'voronoi'`, or `'slices'` where their options are given. */
  pattern?: 'voronoi' | 'slices' | 'splinters' | 'radial';
  /** How many cells to cut. A cell that crosses a gap gives a chunk on each side. Default 24; in `levels`, 8. */
  pieces?: number;
  /** Relief on the cut faces, from 0 for flat to 1. Default 0; in `levels`, the call's own. */
  roughness?: number;
  /** Voronoi: the cells' centers, instead of `pieces`. */
  sites?: readonly Vec3Like[];
  /** Voronoi: the point that pieces are smallest around. Radial: where the blow lands, by default the middle. */
  center?: Vec3Like;
  /** Voronoi: half of the pieces are this near `center`. By default, the nearest tenth of the volume holds them. */
  radius?: number;
  /** Splinters: the way that they run. Default: the longest axis. */
  grain?: Vec3Like;
  /** Splinters: how many times as long as wide they are, from 1 to 100. Default 8. */
  stretch?: number;
  /** Radial: the direction of the blow. Default: the thinnest axis. */
  axis?: Vec3Like;
  /** Radial: cracks that run out from the blow, at least 3. By default they follow `pieces`. */
  spokes?: number;
  /** Radial: cracks that run around the blow. By default they follow `pieces`. */
  rings?: number;
  /** Slices: planes on each axis, which may be 0. Default: as many as give `pieces`, or else one each. */
  slices?: Vec3Like;
  /** Slices: from 0 for even spacing to 1, where a plane may shift to the edge of its share of the axis. */
  linearNoise?: number;
  /** Slices: the most that a plane may tilt, in radians. */
  angularNoise?: number;
}

type Pattern = KernelLevel['pattern'];
type Option = keyof LevelOptions;

const OWN_OPTIONS: Record<Pattern, readonly Option[]> = {
  voronoi: ['sites', 'center', 'radius'],
  splinters: ['grain', 'stretch'],
  radial: ['center', 'axis', 'spokes', 'rings'],
  slices: ['slices', 'linearNoise', 'angularNoise'],
};
const PATTERN_OPTIONS = [...new Set(Object.values(OWN_OPTIONS).flat())];
export const LEVEL_OPTIONS: readonly Option[] = ['pattern', 'pieces', 'roughness', ...PATTERN_OPTIONS];

const MAX_PIECES = 20_000;
const MAX_LEVELS = 8;
const MANY_CHUNKS = 1000;
const SHARE: Range = { min: 0, max: 1 };

/** The levels of a call to `fracture`. Its own options make the first, unless they only say `'slices'`. */
export function readFractureLevels(options: LevelOptions & { levels?: readonly LevelOptions[] }): KernelLevel[] {
  const first = readLevel(options, '', 24, 0);
  if (options.levels === undefined) return [first];
  const deeper = readLevels(options.levels, first.roughness);
  const isOwnLevel = (options.pattern ?? 'slices') !== 'slices' || saysHowToCut(options) || deeper.length === 0;
  return isOwnLevel ? [first, ...deeper] : deeper;
}

export function readLevels(levels: readonly LevelOptions[], roughness: number): KernelLevel[] {
  if (!Array.isArray(levels)) throw invalid('levels', 'an array', levels);
  if (levels.length > MAX_LEVELS) {
    throw new SpallError('limit/exceeded', `There are ${levels.length} levels. The limit is ${MAX_LEVELS}.`);
  }
  return Array.from(levels, (level: LevelOptions, index) => {
    checkOptions(`levels[${index}]`, level, LEVEL_OPTIONS);
    const pattern = level.pattern ?? (saysHowToCut(level) ? undefined : 'slices');
    return readLevel({ ...level, pattern }, `levels[${index}].`, 8, roughness);
  });
}

function saysHowToCut(options: LevelOptions): boolean {
  return options.pieces !== undefined || PATTERN_OPTIONS.some((name) => options[name] !== undefined);
}

function readLevel(options: LevelOptions, prefix: string, usualPieces: number, usualRoughness: number): KernelLevel {
  const number = (name: Option, range: Range): number | undefined =>
    readOptionalNumber(prefix + name, options[name], range);
  const vector = (name: Option): Vec3 | undefined =>
    options[name] === undefined ? undefined : readVector(prefix + name, options[name]);
  const pattern = readPattern(options, prefix);
  const pieces = number('pieces', { min: 1, max: MAX_PIECES, integer: true });
  const roughness = number('roughness', SHARE) ?? usualRoughness;
  const level: KernelLevel = { pattern, roughness, pieces: pieces ?? usualPieces, center: vector('center') };

  if (pattern === 'voronoi') {
    if (options.radius !== undefined && !level.center) throw invalid(`${prefix}center`, 'given with radius', undefined);
    if (options.sites !== undefined && level.center)
      throw invalid(`${prefix}center`, 'left out with sites', options.center);
    level.sites = options.sites === undefined ? undefined : readSites(`${prefix}sites`, options.sites);
    level.numbers = [number('radius', POSITIVE)];
  } else if (pattern === 'splinters') {
    level.vector = vector('grain');
    level.numbers = [number('stretch', { min: 1, max: 100 }) ?? 8];
  } else if (pattern === 'radial') {
    level.vector = vector('axis');
    level.numbers = [number('spokes', { min: 3, integer: true }), number('rings', { min: 0, integer: true })];
  } else {
    const planes = vector('slices') ?? (pieces === undefined ? { x: 1, y: 1, z: 1 } : undefined);
    for (const [axis, count] of Object.entries(planes ?? {})) {
      readNumber(`${prefix}slices.${axis}`, count, { min: 0, integer: true });
    }
    level.vector = planes;
    level.numbers = [number('linearNoise', SHARE) ?? 0, number('angularNoise', { min: 0, max: Math.PI / 2 }) ?? 0];
  }
  return level;
}

/** Refuses an option that the pattern would not read. */
function readPattern(options: LevelOptions, prefix: string): Pattern {
  const given = PATTERN_OPTIONS.filter((name) => options[name] !== undefined);
  const implied = given.some((name) => OWN_OPTIONS.slices.includes(name)) ? 'slices' : 'voronoi';
  const pattern = readChoice(`${prefix}pattern`, options.pattern ?? implied, PATTERNS);
  const stray = given.find((name) => !OWN_OPTIONS[pattern].includes(name));
  if (!stray) return pattern;
  const owners = PATTERNS.filter((other) => OWN_OPTIONS[other].includes(stray)).join('" or "');
  throw new SpallError('options/invalid', `${prefix}${stray} is for the pattern "${owners}", not "${pattern}".`);
}

function readSites(name: string, sites: readonly Vec3Like[]): Vec3[] {
  if (!Array.isArray(sites) || sites.length === 0) throw invalid(name, 'an array of at least one point', sites);
  if (sites.length > MAX_PIECES) {
    throw new SpallError('limit/exceeded', `There are ${sites.length} sites. The limit is ${MAX_PIECES}.`);
  }
  const points: Vec3[] = [];
  for (let index = 0; index < sites.length; index++) points.push(readVector(`${name}[${index}]`, sites[index]));
  return points;
}

/** Throws if the levels ask for too many chunks, and warns if they ask for very many. They start from `parts`, if any. */
export function checkChunkCount(owner: string, levels: readonly KernelLevel[], parts = 0): void {
  let [leaves, chunks] = [Math.max(1, parts), parts];
  for (const level of levels) {
    // The chunks of a level share its sites.
    const next = level.sites ? leaves - 1 + level.sites.length : leaves * piecesOf(level);
    if (next > leaves) chunks += next;
    leaves = next;
  }
  if (leaves > MAX_PIECES) {
    throw new SpallError('limit/exceeded', `${owner} would make about ${leaves} leaves. The limit is ${MAX_PIECES}.`);
  }
  if (chunks > MANY_CHUNKS) {
    console.warn(
      `Spall: ${owner} will make about ${chunks} chunks. Past ${MANY_CHUNKS}, cook the asset ahead of time.`,
    );
  }
}

function piecesOf({ pattern, pieces, vector, numbers: [spokes, rings] = [] }: KernelLevel): number {
  if (pattern === 'slices' && vector) return (vector.x + 1) * (vector.y + 1) * (vector.z + 1);
  if (pattern !== 'radial') return pieces;
  if (rings === undefined) return Math.max(pieces, spokes ?? 0);
  return (rings + 1) * (spokes ?? Math.max(3, Math.ceil(pieces / (rings + 1))));
}
