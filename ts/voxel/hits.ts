// Turns impacts and collisions into blasts, and pushes what they leave.
import { addScaled, distance, normalize, subtract, times, ZERO } from '../base/vector.js';
import type { Edit } from '../kernel/voxel/edits.js';
import { type Exposed, Shields } from '../kernel/voxel/shields.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner, Entity } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import { type Aim, blastOf, priceOf, reachIn } from './blasts.js';
import { type Crash, crashOf } from './crashes.js';
import type { Cause } from './damage.js';
import { sendCue } from './effects.js';
import type { Piece } from './piece.js';
import type { Shape } from './shape.js';
import type { VoxelSystem } from './system.js';

/** In m/s. Rubble that a hit has just made is thrown no faster. */
const FASTEST_RUBBLE = 25;

/** A piece in an impact, and how near to it. */
interface Target extends Aim, Exposed {
  readonly weight: number;
}

export class Hits {
  private readonly crashes: Crash[] = [];
  /** What waits for the new bodies. */
  private readonly afterFlush: (() => void)[] = [];

  constructor(private readonly system: VoxelSystem) {}

  get hasWork(): boolean {
    return this.crashes.length > 0;
  }

  impact(hit: Hit): Entity[] {
    const { position, radius, energy, impulse, target } = hit;
    if (energy === 0 && impulse === 0) return [];
    const reached = [...this.system.shapes]
      .filter((shape) => !shape.isRestoring && (!target || target === shape))
      .flatMap((shape) => shape.current())
      .map((piece) => ({ piece, gap: piece.nearest(position, radius)?.distance ?? Infinity }))
      .filter(({ gap }) => gap < Infinity)
      .sort((a, b) => a.gap - b.gap);
    const shapes = [...new Set(reached.map(({ piece }) => piece.shape))];
    if (shapes.length === 0) return [];

    const aims = reached.map(({ piece, gap }): Target => {
      const [{ grid }, { matter, voxelSize }] = [piece, piece.shape];
      const [center, turn] = [piece.toGrid(position), piece.pose().rotation];
      return {
        piece,
        grid,
        matter,
        voxelSize,
        center,
        turn,
        radius,
        price: priceOf(voxelSize),
        weight: nearness(gap, radius),
      };
    });
    for (const shape of shapes) shape.hasCalls = true;
    this.system.queueCall(undefined, () => {
      if (energy > 0)
        this.share(
          aims.filter(({ piece }) => !piece.isRemoved),
          hit,
        );
      const firstKeys = new Map(shapes.map((shape) => [shape, shape.damage.nextKey]));
      if (impulse > 0) this.afterFlush.push(() => push(firstKeys, hit));
    });
    return shapes;
  }

  collide(piece: Piece, collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const crash = this.system.runtime.isClient ? undefined : crashOf(piece, collision, side);
    if (crash) this.crashes.push(crash);
  }

  /** The hardest of the last step's collisions. */
  commit(): void {
    const { settings } = this.system.runtime;
    const crashes = this.crashes.splice(0).filter(({ piece }) => !piece.isRemoved && !piece.shape.isRestoring);
    for (const crash of crashes.sort((a, b) => b.energy - a.energy).slice(0, settings['voxels.collisionsPerStep'])) {
      const { piece, energy, position, normal, instigator, collision } = crash;
      sendCue('hit', piece, position, energy, normal);
      const spent = this.strike(piece, blastOf(crash, energy, crash.budget), { position, instigator });
      const left = collision.energy - spent / settings['contacts.damageShare'];
      if (crash.mayGiveWay && spent > 0 && left > 0) this.afterFlush.push(() => collision.giveBack(left));
    }
  }

  flush(): void {
    if (this.afterFlush.length > 0) for (const work of this.afterFlush.splice(0)) work();
  }

  /** Each piece gets a share of the energy, by its nearness. The small go first, and pass on what they leave. */
  private share(nearestFirst: Target[], { position, radius, energy, instigator }: Hit): void {
    if (nearestFirst.length > 0) sendCue('hit', nearestFirst[0].piece, position, energy);
    const targets = nearestFirst.toSorted((a, b) => a.grid.count - b.grid.count);
    const shields =
      targets.length > 1 ? new Shields(targets, energy, Math.min(radius, reachIn(targets, energy))) : null;
    let [budget, weights] = [energy, targets.reduce((sum, { weight }) => sum + weight, 0)];
    for (const [index, target] of targets.entries()) {
      const blast = blastOf(target, energy, budget * Math.min(1, target.weight / weights));
      budget -= this.strike(target.piece, shields?.shade(index, blast) ?? blast, { position, instigator });
      weights -= target.weight;
    }
    shields?.free();
  }

  /** Returns the joules that it took. */
  private strike(piece: Piece, blast: Edit, cause: Cause): number {
    this.system.counters.hits++;
    return piece.shape.damage.edit(piece, blast, cause)?.joules ?? 0;
  }
}

function nearness(gap: number, radius: number): number {
  return Math.max(0.1, 1 - gap / radius);
}

/** Shares a hit's impulse among the dynamic pieces in its reach, by their mass there and their nearness. */
function push(firstKeys: ReadonlyMap<Shape, number>, { position, radius, impulse, direction }: Hit): void {
  const shares = [...firstKeys].flatMap(([shape, firstNew]) =>
    [...shape.live.values()].flatMap((piece) => {
      // The hit may have taken a piece's nearest voxels.
      const near = piece.body.isDynamic ? piece.nearest(position, radius + 2 * shape.voxelSize) : undefined;
      if (!near || !piece.measure) return [];
      const { mass, centroid, min, max } = piece.measure;
      const width = (distance(min, max) + 1) * shape.voxelSize;
      const weight = nearness(near.distance, radius) * mass * Math.min(1, (2 * radius) / width) ** 3;
      // A small piece is pushed as a whole, and a large one where it was hit.
      const center = piece.fromGrid(centroid);
      const point = addScaled(center, subtract(piece.centerOf(near.voxel), center), width / (width + 2 * radius));
      return [{ piece, weight, point, center, most: piece.key >= firstNew ? mass * FASTEST_RUBBLE : Infinity }];
    }),
  );
  const total = shares.reduce((sum, { weight }) => sum + weight, 0);
  for (const { piece, weight, point, center, most } of shares) {
    const way = direction ?? normalize(subtract(center, position));
    piece.body.push(times(way, Math.min(most, (impulse * weight) / total)), ZERO, point);
  }
}
