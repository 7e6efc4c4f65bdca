// Checks a recipe's own fields. What it passes on to fracture(), masonry() and spawn(), those check.
import { FRACTURE_OPTIONS, type FractureOptions } from '../assets/fracture.js';
import type { MasonryOptions } from '../assets/masonry.js';
import {
  checkOptions,
  describe,
  invalid,
  isObject,
  NOT_NEGATIVE,
  readChoice,
  readNumber,
  readOptionalNumber,
  readRotation,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import { compose, identityPose, type Pose } from '../base/pose.js';
import { decodeText } from '../base/text.js';
import { type Quat, vec } from '../base/vector.js';
import type { LeafDefaults } from '../kernel/defaults.js';
import { type DebrisTimes, readDebrisTimes } from '../structure/debris-rules.js';
import { SPAWN_OPTIONS } from '../structure/spawn-options.js';
import { parseTypedJson, type TypedJson } from './typed-json.js';

type Fields = Record<string, unknown>;

export type Source = {
  id: string;
  pose: Pose;
  /** Its first material's index, if the recipe chose one. */
  material: number | undefined;
  leaf: LeafDefaults;
  debris: DebrisTimes | undefined;
  /** A height in the source's own space. */
  anchorBelow: number | undefined;
} & (
  | { type: 'mesh'; mesh: string; scale: number; options: FractureOptions }
  | { type: 'masonry'; options: MasonryOptions }
);

export interface Recipe {
  root: Fields;
  gap: number | undefined;
  sources: Source[];
  /** Runs `work`, and adds to what it throws the line and the field that `path` leads to. */
  within<T>(path: string, work: () => T): T;
}

const VERSION = 1;
const MAX_LENGTH = 4_000_000;
const MAX_SOURCES = 1000;
const DEFAULT_MAX_BODIES = 64;

/** These differ from one instance to the next, or from source to source. */
const NOT_IN_ROOT = ['id', 'position', 'rotation', 'scale', 'userData', 'bondHealth'];
const COMMON = ['type', 'id', 'position', 'rotation', 'material', 'density', 'bondHealth', 'anchor', 'debris'];

/** A function, so that a game with no recipes can drop it. */
export function fieldsOf(part: 'recipe' | 'root' | Source['type']): readonly string[] {
  if (part === 'recipe') return ['$schema', 'version', 'root', 'gap', 'sources'];
  if (part === 'root') return SPAWN_OPTIONS.filter((name) => !NOT_IN_ROOT.includes(name));
  if (part === 'mesh') return [...COMMON, 'mesh', 'scale', ...FRACTURE_OPTIONS];
  return [...COMMON, 'rows', 'columns', 'size', 'staggered', 'openings'];
}

export function readRecipe(given: unknown): Recipe {
  const { value, lines } = parse(given);
  const within: Recipe['within'] = (path, work) => {
    try {
      return work();
    } catch (error) {
      throw error instanceof SpallError ? locate(error, path, lines) : error;
    }
  };
  const { root, gap, sources } = within('', () => readTop(value));
  const ids = new Set<string>();
  return {
    root: within('root', () => readRoot(root)),
    gap,
    sources: Array.from(sources, (source, index) => within(`sources[${index}]`, () => readSource(source, index, ids))),
    within,
  };
}

function parse(given: unknown): TypedJson {
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (typeof bytes !== 'string' && !ArrayBuffer.isView(bytes)) return { value: given, lines: new Map() };
  const content = bytes as string | Uint8Array;
  if (content.length > MAX_LENGTH) {
    throw new SpallError('limit/exceeded', `The recipe is ${content.length} long. The limit is ${MAX_LENGTH}.`);
  }
  return parseTypedJson(typeof content === 'string' ? content : decodeText(content));
}

/** The checks name a field first, or in quotes. That finds its line; failing that, the line of `path` serves. */
function locate(error: SpallError, path: string, lines: TypedJson['lines']): SpallError {
  if (/^(init|kernel)\//.test(error.code)) return error;
  const [, owner, unknown] = /^(.*) has no option "([^"]*)"/.exec(error.message) ?? [];
  const named = /^"?([\w$.[\]]+)/.exec(error.message)?.[1] ?? '';
  const guesses = unknown ? [`${owner}.${unknown}`, unknown] : [named, named.replace(/\.\w+$/, '')];
  const found = [...guesses.map((field) => (path ? `${path}.${field}` : field)), path].find((at) => lines.has(at));
  const place = [found !== undefined && `Line ${lines.get(found)}`, path].filter(Boolean).join(', in ');
  const code = error.code.startsWith('options/') ? 'recipe/invalid' : error.code;
  return new SpallError(code, place ? `${place}: ${error.message}` : error.message, { cause: error.cause });
}

function checkFields(name: string, value: unknown, known: readonly string[]): asserts value is Fields {
  if (!isObject(value)) throw invalid(name, 'an object', value);
  checkOptions(name, value, known);
}

function readTop(recipe: unknown): { root: unknown; gap: number | undefined; sources: unknown[] } {
  const version = readNumber('version', (recipe as Fields | null)?.version ?? 1, { min: 1, integer: true });
  if (version > VERSION) {
    throw new SpallError('file/newer', `version is ${version}, and this release reads up to ${VERSION}. Update Spall.`);
  }
  checkFields('A recipe', recipe, fieldsOf('recipe'));
  const { root = {}, gap, sources } = recipe;
  if (!Array.isArray(sources) || sources.length === 0) throw invalid('sources', 'an array of at least one', sources);
  if (sources.length > MAX_SOURCES) {
    throw new SpallError('limit/exceeded', `sources has ${sources.length} entries. The limit is ${MAX_SOURCES}.`);
  }
  return { root, gap: readOptionalNumber('gap', gap, { ...NOT_NEGATIVE, max: 1e9 }), sources };
}

function readRoot(root: unknown): Fields {
  checkFields('The root', root, fieldsOf('root'));
  if (root.body !== undefined) readChoice('body', root.body, ['fixed', 'dynamic', 'kinematic']);
  return { ...root, maxBodies: root.maxBodies ?? DEFAULT_MAX_BODIES };
}

function readSource(source: unknown, index: number, ids: Set<string>): Source {
  if (!isObject(source)) throw invalid('A source', 'an object', source);
  const type = readChoice('type', source.type ?? ('mesh' in source ? 'mesh' : 'masonry'), ['mesh', 'masonry']);
  checkFields(`A ${type} source`, source, fieldsOf(type));
  const { type: _, id, position, rotation, material, density, bondHealth, anchor, debris, ...rest } = source;
  const { mesh, scale, ...options } = rest;
  if (anchor !== undefined) checkFields('anchor', anchor, ['below']);
  const common = {
    id: readId(id ?? String(index), ids),
    pose: { position: readVector('position', position ?? vec()), rotation: readTurn(rotation ?? [0, 0, 0]) },
    material: readOptionalNumber('material', material, { min: 0, max: 65_534, integer: true }),
    leaf: {
      density: readOptionalNumber('density', density, { above: 0, max: 1e9 }),
      bondHealth: readOptionalNumber('bondHealth', bondHealth, { above: 0, max: 1e30 }),
    },
    debris: debris === undefined ? undefined : readDebrisTimes(debris as DebrisTimes),
    anchorBelow: anchor === undefined ? undefined : readNumber('anchor.below', anchor.below),
  };
  if (type === 'masonry') return { ...common, type, options: options as unknown as MasonryOptions };
  if (typeof mesh !== 'string' || mesh === '') throw invalid('mesh', "a mesh's name, or its file's", mesh);
  return { ...common, type: 'mesh', mesh, scale: readNumber('scale', scale ?? 1, { min: 1e-6, max: 1e6 }), options };
}

function readId(id: unknown, ids: Set<string>): string {
  if (typeof id !== 'string' || !/^[^/\p{Control}\p{Surrogate}]{1,200}$/u.test(id)) {
    throw invalid('id', 'up to 200 characters of text, with no "/"', id);
  }
  if (ids.has(id)) throw new SpallError('options/invalid', `id ${describe(id)} is taken by an earlier source.`);
  ids.add(id);
  return id;
}

/** A quaternion, or three angles in three.js's default order, XYZ. */
function readTurn(rotation: unknown): Quat {
  if (!Array.isArray(rotation) || rotation.length !== 3) return readRotation('rotation', rotation);
  const turns = Object.entries(readVector('rotation', rotation)).map(([axis, angle]): Pose => {
    if (Math.abs(angle) > 7) throw invalid('rotation', 'in radians, within a full turn', angle);
    return { position: vec(), rotation: { ...vec(), [axis]: Math.sin(angle / 2), w: Math.cos(angle / 2) } };
  });
  return turns.reduce((pose, turn) => compose(pose, turn), identityPose()).rotation;
}
