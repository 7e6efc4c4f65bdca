import { SpallError } from '../base/error.js';
import { hashText } from '../base/hasher.js';
import type { Body } from '../physics/body.js';
import type { Entity } from '../runtime/entity.js';
import type { Replicator } from '../runtime/replication.js';
import { CRUMBLE_CAUSES, STEP } from './damage.js';
import type { Shape } from './shape.js';
import { applyState, checkState, writeShape } from './state.js';
import type { VoxelSystem } from './system.js';

/** A client repeats the server's edits, so a blast costs a line of numbers, however much it breaks. */
export class VoxelReplicator implements Replicator<Shape> {
  readonly feature = 'voxels';

  constructor(private readonly system: VoxelSystem) {}

  holds(entity: Entity): boolean {
    return this.system.shapes.has(entity as Shape);
  }

  shape({ original, voxelSize, plan, palette, size }: Shape): string {
    const toughness = palette.map(({ substance }) => substance.toughness);
    const body = typeof plan.body === 'string' ? plan.body : 'lent';
    return hashText([original.hash(), size.x, size.y, size.z, voxelSize, body, plan.support, ...toughness].join());
  }

  write(shape: Shape): Uint8Array {
    return writeShape(shape, false);
  }

  read(shape: Shape, bytes: Uint8Array): void {
    applyState(shape, checkState(shape, bytes));
  }

  hash({ live, damage }: Shape): string {
    return hashText([damage.nextKey, ...[...live.values()].map(({ key, hash }) => `${key}:${hash}`)].join());
  }

  bodies({ live }: Shape): [number, Body][] {
    return [...live.values()].filter(({ body }) => body.type === 'dynamic').map(({ key, body }) => [key, body]);
  }

  /** As JSON, which is short for whole numbers and exact for the rest. */
  takeChanges({ damage }: Shape): Uint8Array | undefined {
    const { journal } = damage;
    damage.journal = [];
    return journal && new TextEncoder().encode(JSON.stringify(journal));
  }

  applyChanges(shape: Shape, bytes: Uint8Array): void {
    const { live, damage } = shape;
    for (const [step, key, ...numbers] of readJournal(bytes)) {
      const piece = live.get(key);
      // A piece that crumbles is dropped too. Any other that is missing shows in the next comparison of hashes.
      if (!piece) continue;
      if (step === STEP.edit) damage.edit(piece, numbers, {});
      else if (step === STEP.settle) damage.settle(piece, numbers[0] ?? 0);
      else if (step === STEP.crumble) damage.crumble(piece, CRUMBLE_CAUSES[numbers[0]] ?? 'damage');
      else shape.drop(piece);
    }
  }
}

function readJournal(bytes: Uint8Array): number[][] {
  try {
    const steps: unknown = JSON.parse(new TextDecoder().decode(bytes));
    const isStep = (step: unknown): boolean => Array.isArray(step) && step.every(Number.isFinite);
    if (Array.isArray(steps) && steps.every(isStep)) return steps;
  } catch {
    // Refused below, as anything else that is no journal.
  }
  throw new SpallError('file/malformed', "A voxel shape's changes are malformed.");
}
