import {
  checkOptions,
  invalid,
  isObject,
  NOT_NEGATIVE,
  POSITIVE,
  readBoolean,
  readChoice,
  readNumber,
  readOptionalNumber,
  readRotation,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import { compose, identityPose, invert, type Pose } from '../base/pose.js';
import type { Quat, Vec3Like } from '../base/vector.js';
import { COLORS } from '../debris/particles/options.js';
import type { MeshData } from '../kernel/mesh-data.js';
import { MAX_TRIANGLES, Sheet } from './sheet.js';

export interface GlassOptions {
  id?: string;
  userData?: unknown;
  /** Laminated glass cracks and hangs on. Tempered glass, the default, bursts at once. */
  type?: 'laminated' | 'tempered';
  /** The width and height of a rectangle that faces +Z, around the origin. Default 1 by 1. */
  size?: readonly [number, number];
  /** How far the rectangle's middle stands out, in a curve from left to right. Default 0. */
  bulge?: number;
  /** In place of a rectangle: any outline, flat or curved, with one face or two. */
  mesh?: MeshData;
  /** Default: that of the mesh, or 0.008. */
  thickness?: number;
  position?: Vec3Like;
  rotation?: Quat;
  /** One of the game's bodies, which the pane rides on. Default: it stands still. */
  body?: { handle: number };
  /** In the body's space, in place of `position` and `rotation`. */
  localPosition?: Vec3Like;
  localRotation?: Quat;
  /** Whether it has a collider until it breaks. On a body it weighs nothing. Default true. */
  collider?: boolean;
  collisionGroups?: number;
  /** The least joules of a hit that cracks laminated glass. Default 10. */
  crackEnergy?: number;
  /** Tempered glass needs these joules in one hit: default 40. Laminated glass adds its hits up: default 600. */
  breakEnergy?: number;
  /** Slower collisions do nothing. Default 2.5. */
  safeSpeed?: number;
  /** It gives with up to `spokes` times `rings` shards. Default 12 by 5 if it is laminated, and else 16 by 4. */
  spokes?: number;
  rings?: number;
  /** Seconds until a shard is gone. Default 5. */
  shardLifetime?: number;
  /** Of its shards, as in `0x88ccbb`. */
  color?: number;
}

export const GLASS_OPTIONS = [
  'id',
  'userData',
  'type',
  'size',
  'bulge',
  'mesh',
  'thickness',
  'position',
  'rotation',
  'body',
  'localPosition',
  'localRotation',
  'collider',
  'collisionGroups',
  'crackEnergy',
  'breakEnergy',
  'safeSpeed',
  'spokes',
  'rings',
  'shardLifetime',
  'color',
] as const satisfies readonly (keyof GlassOptions)[];

export const MAX_SPOKES = 32;
export const MAX_RINGS = 16;
const LENGTHS = { min: 0.001, max: 1000 };

const TYPES = {
  laminated: { breakEnergy: 600, spokes: 12, rings: 5 },
  tempered: { breakEnergy: 40, spokes: 16, rings: 4 },
};

type Filled =
  | 'type'
  | 'thickness'
  | 'collider'
  | 'crackEnergy'
  | 'breakEnergy'
  | 'safeSpeed'
  | 'spokes'
  | 'rings'
  | 'shardLifetime'
  | 'color';
export type GlassPlan = Readonly<Required<Pick<GlassOptions, Filled>> & { sheet: Sheet; collisionGroups?: number }>;

export function readGlassOptions(options: GlassOptions): GlassPlan {
  checkOptions('glassPane()', options, GLASS_OPTIONS);
  const type = readChoice('type', options.type ?? 'tempered', ['laminated', 'tempered'] as const);
  const sheet = readSheet(options);
  const breakEnergy = readNumber('breakEnergy', options.breakEnergy ?? TYPES[type].breakEnergy, POSITIVE);
  const crackEnergy = readNumber('crackEnergy', options.crackEnergy ?? 10, POSITIVE);
  return {
    type,
    sheet,
    breakEnergy,
    crackEnergy: type === 'tempered' ? breakEnergy : Math.min(crackEnergy, breakEnergy),
    thickness: readOptionalNumber('thickness', options.thickness, { above: 0, max: 10 }) ?? sheet.thickness ?? 0.008,
    collider: readBoolean('collider', options.collider ?? true),
    collisionGroups: readOptionalNumber('collisionGroups', options.collisionGroups, {
      min: -(2 ** 31),
      max: 2 ** 32 - 1,
      integer: true,
    }),
    safeSpeed: readNumber('safeSpeed', options.safeSpeed ?? 2.5, NOT_NEGATIVE),
    spokes: readNumber('spokes', options.spokes ?? TYPES[type].spokes, { min: 4, max: MAX_SPOKES, integer: true }),
    rings: readNumber('rings', options.rings ?? TYPES[type].rings, { min: 1, max: MAX_RINGS, integer: true }),
    shardLifetime: readNumber('shardLifetime', options.shardLifetime ?? 5, { above: 0, max: 1e4 }),
    color: readNumber('color', options.color ?? 0xb4e2d8, COLORS),
  };
}

/** From the pane's space to that of the body at `carrier`. */
export function readOffset(options: GlassOptions, carrier: Pose): Pose {
  const { position, rotation, localPosition, localRotation } = options;
  const isLocal = (position ?? rotation) === undefined;
  if (!isLocal && (localPosition ?? localRotation) !== undefined) {
    throw new SpallError('options/invalid', "Place a pane in the world or in its body's space, and not in both.");
  }
  const [at, turn] = isLocal ? [localPosition, localRotation] : [position, rotation];
  const base = isLocal ? identityPose() : carrier;
  const pose = {
    position: at === undefined ? base.position : readVector(isLocal ? 'localPosition' : 'position', at),
    rotation: turn === undefined ? base.rotation : readRotation(isLocal ? 'localRotation' : 'rotation', turn),
  };
  return compose(invert(base), pose);
}

function readSheet({ mesh, size, bulge }: GlassOptions): Sheet {
  if (mesh !== undefined) {
    if ((size ?? bulge) === undefined) return readMesh(mesh);
    throw new SpallError('options/invalid', 'A pane takes a mesh, or a size and a bulge, and not both.');
  }
  if (size !== undefined && !(Array.isArray(size) && size.length === 2)) throw invalid('size', '[width, height]', size);
  const [width, height] = (size ?? [1, 1]).map((length, axis) => readNumber(`size[${axis}]`, length, LENGTHS));
  return Sheet.rectangle(width, height, readNumber('bulge', bulge ?? 0, { min: -width / 2, max: width / 2 }));
}

function readMesh(mesh: MeshData): Sheet {
  if (!isObject(mesh) || !ArrayBuffer.isView(mesh.positions)) throw invalid('mesh', 'MeshData, with positions', mesh);
  const { positions, indices } = mesh;
  const [vertices, triangles] = [positions.length / 3, (indices?.length ?? positions.length / 3) / 3];
  if (triangles > MAX_TRIANGLES) {
    throw new SpallError(
      'limit/exceeded',
      `The mesh has ${triangles} triangles, but a pane may have ${MAX_TRIANGLES}.`,
    );
  }
  const isSound =
    Number.isInteger(vertices) && Number.isInteger(triangles) && positions.every((value) => Math.abs(value) < 1e6);
  if (isSound && (indices?.every((index) => index < vertices) ?? true)) return new Sheet(positions, indices);
  throw new SpallError('mesh/malformed', "A pane's mesh must be whole triangles, with finite corners that it has.");
}
