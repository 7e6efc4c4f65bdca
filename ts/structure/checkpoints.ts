// Saves and restores instances. The graph's part is the module's; the bodies' part is here.

import { describe } from '../base/check.js';
import { pushTo } from '../base/collections.js';
import { SpallError } from '../base/error.js';
import { compose, invert, type Pose, rotate, toWorld } from '../base/pose.js';
import { copy } from '../base/vector.js';
import { ForkedAsset, hasCuts, withCuts } from '../kernel/fork.js';
import { type Placement, packPose, type Stance } from '../kernel/saving.js';
import { Body, type BodyType, Drift } from '../physics/body.js';
import { type Restoration, refusal, type Saver } from '../runtime/saving.js';
import type { Commit } from './commit.js';
import type { Instance } from './instance.js';
import type { Island } from './island.js';
import { grow } from './live/growth.js';
import type { Piece } from './piece.js';
import type { StructureSystem } from './system.js';

/** Stored in checkpoints by position. */
const BODY_TYPES: readonly BodyType[] = ['fixed', 'dynamic', 'kinematic'];

export interface Restore {
  readonly instance: Instance;
  readonly bytes: Uint8Array;
  /** With the checkpoint's cuts, if it has any. */
  readonly fork?: ForkedAsset;
}

interface Restored {
  readonly instance: Instance;
  readonly stance: Stance;
}

export const typeOf = ({ body }: Instance): number => BODY_TYPES.indexOf(body.type);

export class Checkpoints implements Saver {
  readonly feature = 'structure';

  constructor(private readonly system: StructureSystem) {}

  write(instance: Instance): Uint8Array {
    const { graph, supports, runtime } = this.system;
    runtime.physics.assertAlive();
    if (instance.hasCalls || instance.isBeingCut) {
      const message = `${describe(instance.id)} has commands queued. Step first, so that they are committed.`;
      throw new SpallError('save/commands-queued', message);
    }
    supports.settle();
    const byIsland = new Map<Island, Piece[]>();
    for (const piece of instance.pieces) {
      if (piece.island.isStanding && piece.body.type === 'fixed') continue;
      pushTo(byIsland, piece.island, piece);
    }
    const placements = [...byIsland.values()].map((pieces) => placementOf(pieces));
    const checkpoint = graph.checkpoint(instance, { bodyType: typeOf(instance), home: instance.home, placements });
    return withCuts(instance.asset, checkpoint, true);
  }

  save(): [string, Uint8Array][] {
    const named = [...this.system.instances.values()].filter((one) => this.system.runtime.entities.isNamed(one));
    return named.map((instance) => [instance.id, this.write(instance)]);
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const entity = this.system.runtime.entities.get(id) as Instance | undefined;
    if (!entity || this.system.instances.get(entity.index) !== entity) {
      throw refusal(`The save holds the destructible ${describe(id)}, which has not been spawned.`);
    }
    try {
      return this.prepareOne(entity, bytes);
    } catch (error) {
      throw error instanceof SpallError ? new SpallError(error.code, `${describe(id)}: ${error.message}`) : error;
    }
  }

  prepareOne(instance: Instance, file: Uint8Array): Restoration {
    const { transactions } = this.system;
    const name = describe(instance.id);
    if (instance.hasCalls || instance.isBeingCut) throw refusal(`${name} has commands queued.`);
    // Read again at the commit, so that a restore that never gets there leaves nothing in the module.
    this.read(instance, file).fork?.release();
    return {
      objection() {
        if (instance.isDisposed) return `${name} was disposed before the restore was committed.`;
        const isFresh = instance.revision === 0 && instance.isIntact;
        return isFresh ? undefined : `${name} is not fresh: it has been hit, or has lost parts. Spawn it anew.`;
      },
      queue: (verdict) => {
        instance.isRestoring = true;
        const apply = (commit: Commit): void => commit.restore(this.read(instance, file));
        transactions.queueCall({ instances: [instance], objection: verdict, apply });
      },
    };
  }

  private read(instance: Instance, file: Uint8Array): Restore {
    const fork = hasCuts(file) ? ForkedAsset.of(instance.origin, instance.plan.scale) : undefined;
    try {
      const bytes = fork?.takeCuts(file) ?? file;
      this.system.graph.checkCheckpoint(
        { index: instance.index, asset: fork ?? instance.asset },
        typeOf(instance),
        bytes,
      );
      return { instance, bytes, fork };
    } catch (error) {
      fork?.release();
      throw error;
    }
  }

  /** All of a step's restores come together, so that objects which fell as one come back as one. */
  restoreDamage(restores: readonly Restore[]): Restored[] {
    const { graph, islands } = this.system;
    const peers = Uint32Array.from(restores, ({ instance }) => instance.index);
    for (const { instance, fork } of restores) {
      if (!fork) continue;
      instance.useAsset(fork);
      grow(instance, false);
    }
    const restored = restores.map(({ instance, bytes }) => {
      return { instance, stance: graph.restore(instance, typeOf(instance), bytes, peers) };
    });
    for (const { instance, stance } of restored)
      islands.dropLeaves(
        instance,
        stance.missing.filter((leaf) => instance.pieceOf[leaf]),
      );
    return restored;
  }

  /** Once the islands have been split. */
  restorePlaces(restored: readonly Restored[]): void {
    const moves = restored.flatMap(({ instance, stance }) => movesOf(instance, stance));
    // Oldest first, so that the debris pool has them in their old order.
    moves.sort((a, b) => a.placement.birth - b.placement.birth);
    for (const { piece, placement } of moves) if (!piece.isRemoved) this.place(piece, placement);
  }

  /** Moves the island of `piece`, which other instances may share. */
  private place(piece: Piece, placement: Placement): void {
    const { islands, runtime } = this.system;
    const { entity, island } = piece;
    const drift = Object.assign(new Drift(), { center: placement.center, isAsleep: placement.isAsleep });
    drift.gravityScale = piece.body.readDrift().gravityScale;
    copy(placement.linear, drift.linear);
    copy(placement.angular, drift.angular);

    const body = placement.isOriginal ? entity.body : new Body('dynamic', placement.pose);
    // Where a lent body is fixed or kinematic, its place is the game's to decide.
    if (!body.isLent || body.type === 'dynamic') body.teleport(placement.pose, drift, runtime.physics.step);
    const offset = placement.isOriginal ? entity.offset : placement.offset;
    if (body === piece.body) islands.refresh(island);
    else islands.move(island, body, compose(offset, invert(piece.offset)), !placement.isOriginal);
  }
}

function placementOf(pieces: readonly Piece[]): Placement {
  const [{ entity, island, body, offset }] = pieces;
  const { physics } = entity.system.runtime;
  body.refresh(physics.step);
  const { center, linear, angular } = body.readDrift();
  return {
    leaves: Uint32Array.from(pieces.flatMap((piece) => [...piece.leaves])).sort(),
    isOriginal: body === entity.body,
    isAsleep: physics.isAsleep(body),
    birth: island.birth,
    pose: body.pose,
    offset,
    center,
    linear,
    angular,
  };
}

/** One piece of each island that the checkpoint places. Islands outnumber placements if it was saved in mid-search. */
function movesOf(instance: Instance, { home, placements }: Stance): { piece: Piece; placement: Placement }[] {
  const savedHome = packPose(home);
  const hasMoved =
    instance.body.type === 'fixed' && packPose(instance.home).some((value, at) => value !== savedHome[at]);
  const shift = compose(instance.home, invert(home));
  const seen = new Set<Island>();
  return placements.flatMap((saved) => {
    // A fixed object that now stands elsewhere takes its rubble along.
    const placement = hasMoved ? shifted(saved, shift) : saved;
    const pieces = Array.from(saved.leaves, (leaf) => instance.pieceOf[leaf] as Piece);
    const firsts = pieces.filter(({ island }) => seen.size < seen.add(island).size);
    const standing = firsts.find(({ island }) => island.isStanding);
    const keeper = standing ?? firsts.find(({ body }) => body === instance.body) ?? firsts[0];
    const mayKeep = placement.isOriginal && (instance.footing ? standing && instance.body.type !== 'fixed' : true);
    return firsts.flatMap((piece) => {
      const isOriginal = Boolean(mayKeep) && piece === keeper;
      return piece.island.isStanding && !isOriginal ? [] : [{ piece, placement: { ...placement, isOriginal } }];
    });
  });
}

function shifted(placement: Placement, shift: Pose): Placement {
  const [linear, angular] = [rotate(shift.rotation, placement.linear), rotate(shift.rotation, placement.angular)];
  return {
    ...placement,
    pose: compose(shift, placement.pose),
    center: toWorld(shift, placement.center),
    linear,
    angular,
  };
}
