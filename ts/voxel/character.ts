import {
  checkOptions,
  GROUPS,
  isObject,
  NOT_NEGATIVE,
  readNumber,
  readOptionalNumber,
  readVector,
} from '../base/check.js';
import { disposedError } from '../base/error.js';
import { copy, times, type Vec3, type Vec3Like, vec } from '../base/vector.js';
import type { Destruction } from '../destruction.js';
import { type Figure, Walker } from '../physics/character.js';
import { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';

export interface VoxelCharacterOptions {
  /** Of its feet. */
  position?: Vec3Like;
  /** Default 1.8. */
  height?: number;
  /** Default 0.3. */
  radius?: number;
  /** The highest ledge that it walks up. Default 0.35. */
  stepHeight?: number;
  /** What it pushes loose things with, in kilograms. Default 80. */
  mass?: number;
  collisionGroups?: number;
}

export interface VoxelCharacter {
  /** Of its feet, after the last step. */
  readonly position: Vec3;
  readonly isGrounded: boolean;
  /** The handles of its kinematic body and of its cylinder. */
  readonly body: number;
  readonly collider: number;
  /** It walks at this many meters a second until told otherwise. */
  move(velocity: { x: number; z: number } | Vec3Like): void;
  /** Leaves the ground at this speed, 5 m/s by default. Returns false in the air. */
  jump(speed?: number): boolean;
  teleport(position: Vec3Like): void;
  dispose(): void;
}

const SIZE = { min: 0.05, max: 1000 };
const SPEED = { min: -1000, max: 1000 };

/** A cylinder that each step moves with Rapier's character controller. It falls, climbs steps and pushes loose pieces. */
export function voxelCharacter(destruction: Destruction, options: VoxelCharacterOptions = {}): VoxelCharacter {
  const runtime = Runtime.of(destruction);
  runtime.physics.assertAlive();
  checkOptions('voxelCharacter()', options, ['position', 'height', 'radius', 'stepHeight', 'mass', 'collisionGroups']);
  const radius = readNumber('radius', options.radius ?? 0.3, SIZE);
  const figure = {
    radius,
    height: readNumber('height', options.height ?? 1.8, SIZE),
    stepHeight: readNumber('stepHeight', options.stepHeight ?? 0.35, { ...SIZE, min: 0 }),
    mass: readNumber('mass', options.mass ?? 80, { above: 0, max: 1e9 }),
    collisionGroups: readOptionalNumber('collisionGroups', options.collisionGroups, GROUPS),
  };
  return new Character(runtime.system(CharacterSystem), readVector('position', options.position ?? vec()), figure);
}

class Character implements VoxelCharacter {
  isGrounded = false;
  readonly body: number;
  readonly collider: number;
  private readonly walker: Walker;
  private readonly velocity = vec();
  private readonly bornAt: number;

  constructor(
    private readonly system: CharacterSystem,
    position: Vec3,
    figure: Figure,
  ) {
    this.walker = new Walker(system.runtime.physics, position, figure);
    this.body = this.walker.rigid.handle;
    this.collider = this.walker.collider.handle;
    this.bornAt = system.runtime.physics.step;
    system.characters.add(this);
  }

  get position(): Vec3 {
    return copy(this.alive().rigid.translation());
  }

  move(velocity: { x: number; z: number } | Vec3Like): void {
    this.alive();
    const { x, z } = isObject(velocity) ? (velocity as Vec3) : readVector('velocity', velocity);
    [this.velocity.x, this.velocity.z] = [readNumber('velocity.x', x, SPEED), readNumber('velocity.z', z, SPEED)];
  }

  jump(speed = 5): boolean {
    this.alive();
    readNumber('speed', speed, { ...SPEED, ...NOT_NEGATIVE });
    if (!this.isGrounded) return false;
    this.velocity.y = speed;
    this.isGrounded = false;
    return true;
  }

  teleport(position: Vec3Like): void {
    this.alive().teleport(readVector('position', position));
    this.velocity.y = 0;
    this.isGrounded = false;
  }

  step(): void {
    const { velocity, walker } = this;
    const { world, step } = this.system.runtime.physics;
    // Rapier's queries miss the ground that was spawned with it until the world has stepped.
    if (step === this.bornAt || !walker.rigid.isValid()) return;
    velocity.y += world.gravity.y * world.timestep;
    const wanted = times(velocity, world.timestep);
    const { moved, isGrounded } = walker.move(wanted);
    this.isGrounded = isGrounded && velocity.y <= 0;
    const hitsCeiling = wanted.y > 0 && moved.y < wanted.y / 2;
    if (this.isGrounded || hitsCeiling) velocity.y = 0;
  }

  dispose(): void {
    if (this.system.characters.delete(this)) this.walker.remove();
  }

  private alive(): Walker {
    const { characters, runtime } = this.system;
    if (characters.has(this)) runtime.physics.assertAlive();
    if (!characters.has(this) || !this.walker.rigid.isValid()) throw disposedError('This character');
    return this.walker;
  }
}

class CharacterSystem implements System {
  readonly characters = new Set<Character>();

  constructor(readonly runtime: Runtime) {}

  /** Before any flush, while the colliders are those that Rapier's queries know. */
  commit(): void {
    for (const character of this.characters) character.step();
  }

  dispose(): void {
    for (const character of this.characters) character.dispose();
  }
}
