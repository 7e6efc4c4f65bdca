import {
  checkOptions,
  GROUPS,
  isObject,
  readBoolean,
  readChoice,
  readNumber,
  readOptionalNumber,
  readRotation,
  readVector,
} from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Quat, Vec3, Vec3Like } from '../base/vector.js';
import type { BodyType } from '../physics/body.js';
import type { SubstanceOption } from '../settings/substances.js';
import { type FullEntry, type Palette, readPalette } from './palette.js';

export interface VoxelOptions {
  /** Only shapes with an ID are saved and replicated. */
  id?: string;
  /** Of the grid's low corner. Default: the origin, or a lent body's. */
  position?: Vec3Like;
  /** About that corner. */
  rotation?: Quat;
  /** In place of `position`: the low corner in a lent body's space. */
  localPosition?: Vec3Like;
  /** In meters. Default 0.1. */
  voxelSize?: number;
  /** Default `'fixed'`. One of the game's own bodies is lent: it keeps what stands, or if dynamic the largest region. */
  body?: BodyType | { handle: number };
  /** Goes over the grid's own, field by field. */
  palette?: Palette;
  /** Of the palette entries that name none. Default `'concrete'`. */
  substance?: SubstanceOption;
  /** Of the whole, in kilograms. It scales all densities. Default: a lent body's colliders', else by the densities. */
  mass?: number;
  /** Whether regions that an edit parts come away. Default true. */
  support?: boolean;
  /** Default true. */
  collisionDamage?: boolean;
  collisionGroups?: number;
  /** For the pieces that come away. Default: `collisionGroups`. */
  debrisCollisionGroups?: number;
  userData?: unknown;
}

export const VOXEL_OPTIONS = [
  'id',
  'position',
  'rotation',
  'localPosition',
  'voxelSize',
  'body',
  'palette',
  'substance',
  'mass',
  'support',
  'collisionDamage',
  'collisionGroups',
  'debrisCollisionGroups',
  'userData',
] as const;

export interface VoxelPlan {
  readonly position: Vec3 | undefined;
  readonly rotation: Quat | undefined;
  readonly localPosition: Vec3 | undefined;
  readonly voxelSize: number;
  readonly body: BodyType | { handle: number };
  readonly palette: FullEntry[];
  readonly mass: number | undefined;
  readonly support: boolean;
  readonly collisionDamage: boolean;
  readonly collisionGroups: number | undefined;
  readonly debrisCollisionGroups: number | undefined;
}

export function readVoxelOptions(options: VoxelOptions, gridPalette: Palette | undefined): VoxelPlan {
  checkOptions('spawnVoxels()', options, VOXEL_OPTIONS);
  const { position, rotation, localPosition, body = 'fixed' } = options;
  if (localPosition !== undefined && (position !== undefined || !isObject(body))) {
    throw new SpallError('options/invalid', 'localPosition is for a lent body, and goes in place of position.');
  }
  return {
    position: position === undefined ? undefined : readVector('position', position),
    rotation: rotation === undefined ? undefined : readRotation('rotation', rotation),
    localPosition: localPosition === undefined ? undefined : readVector('localPosition', localPosition),
    voxelSize: readNumber('voxelSize', options.voxelSize ?? 0.1, { min: 1e-3, max: 1e3 }),
    body: isObject(body)
      ? { handle: readNumber('body.handle', body.handle) }
      : readChoice<BodyType>('body', body, ['fixed', 'dynamic', 'kinematic']),
    palette: readPalette([gridPalette, options.palette], options.substance),
    mass: readOptionalNumber('mass', options.mass, { min: 1e-6, max: 1e15 }),
    support: readBoolean('support', options.support ?? true),
    collisionDamage: readBoolean('collisionDamage', options.collisionDamage ?? true),
    collisionGroups: readOptionalNumber('collisionGroups', options.collisionGroups, GROUPS),
    debrisCollisionGroups: readOptionalNumber('debrisCollisionGroups', options.debrisCollisionGroups, GROUPS),
  };
}
