import { compose, identityPose, invert, type Pose } from '../base/pose.js';
import { addScaled, times, vec } from '../base/vector.js';
import type { KernelGraph, Split } from '../kernel/graph.js';
import { Body } from '../physics/body.js';
import type { Runtime } from '../runtime/runtime.js';
import { BodyBuilder } from './body-builder.js';
import type { Instance } from './instance.js';
import { Island } from './island.js';
import { Piece } from './piece.js';

/** Keeps islands and their pieces in line with the graph. */
export class Islands {
  readonly builder: BodyBuilder;
  private readonly byIndex = new Map<number, Island>();

  constructor(
    private readonly runtime: Runtime,
    private readonly graph: KernelGraph,
    private readonly instances: ReadonlyMap<number, Instance>,
  ) {
    this.builder = new BodyBuilder(runtime.physics, (pieces) => this.drop(pieces));
  }

  get count(): number {
    return this.byIndex.size;
  }

  /** Gives a new instance its one island. `pose` is its place in the world. */
  place(instance: Instance, index: number, isStanding: boolean, pose: Pose, body: Body): void {
    const island = this.create(index, isStanding, false);
    const offset = body.isLent ? compose(invert(body.pose), pose) : identityPose();
    // A change to one collider makes Rapier go over all those of its body.
    const isTiled = body.type === 'fixed' && !body.isLent;
    for (const tile of instance.asset.tiles(this.runtime.settings['structure.tileChunks'])) {
      const carrier = isTiled ? new Body('fixed', pose) : body;
      this.builder.rebuild(new Piece(instance, island, carrier, offset, Uint32Array.from(tile)));
    }
  }

  private create(index: number, isStanding: boolean, isDebris: boolean): Island {
    const island = new Island(index, isStanding, isDebris, this.crumble);
    this.byIndex.set(index, island);
    return island;
  }

  /** Gives each set of chunks that came loose a body of its own. Returns the pieces made. */
  split(splits: readonly Split[]): Piece[] {
    const sources = new Set<Piece>();
    const fresh = splits.map((split) => this.detach(split, sources));
    for (const source of sources) {
      source.entity.isIntact = false;
      const kept = source.leaves.filter((leaf) => source.entity.pieceOf[leaf] === source);
      if (kept.length === 0) this.forget(source);
      else {
        source.setLeaves(kept);
        this.builder.rebuild(source);
      }
    }

    const { debris } = this.runtime;
    // Smallest first, so that they are the first to go if this break alone passes the cap.
    const byMass = fresh.map((island) => ({ island, mass: island.mass })).sort((a, b) => a.mass - b.mass);
    for (const { island } of byMass) debris.add(island);
    for (const { island, body } of sources) {
      if (island.pieces.size > 0 && body.type === 'dynamic' && !body.isLent) debris.add(island);
    }
    return fresh.flatMap((island) => [...island.pieces]);
  }

  private detach({ island: index, chunks }: Split, sources: Set<Piece>): Island {
    const leaving = new Map<Piece, number[]>();
    for (let at = 0; at < chunks.length; at += 2) {
      const source = this.instances.get(chunks[at])?.pieceOf[chunks[at + 1]] as Piece;
      const leaves = leaving.get(source) ?? [];
      leaving.set(source, leaves);
      leaves.push(chunks[at + 1]);
    }
    const parts = [...leaving].map(([source, list]) => {
      const leaves = Uint32Array.from(list).sort();
      if (!sources.has(source)) source.body.refresh(this.runtime.physics.step);
      sources.add(source);
      return { source, leaves, measure: source.entity.measure(leaves) };
    });

    // The new body sits at its center of mass, so that it spins in place when it is drawn between steps.
    let [center, mass] = [vec(), 0];
    for (const { source, measure } of parts) {
      center = addScaled(center, source.toWorld(measure.centroid), measure.volume * source.entity.density);
      mass += measure.volume * source.entity.density;
    }
    const { body: parent } = parts[0].source;
    const body = new Body('dynamic', { position: times(center, 1 / mass), rotation: parent.pose.rotation });
    body.drift = parent.captureDrift();
    body.movedAt = this.runtime.physics.step;

    const island = this.create(index, false, true);
    const toBody = invert(body.pose);
    for (const { source, leaves, measure } of parts) {
      this.builder.rebuild(new Piece(source.entity, island, body, compose(toBody, source.pose()), leaves, measure));
    }
    return island;
  }

  private readonly crumble = (island: Island): void => {
    const pieces = [...island.pieces];
    for (const piece of pieces) {
      const { entity, mass } = piece;
      const parts = Array.from(piece.leaves, (leaf) => entity.asset.leaf(leaf).id);
      this.runtime.events.emit('crumble', { entity, parts, mass, position: piece.toWorld(piece.measure.centroid) });
    }
    this.drop(pieces);
  };

  /** Takes pieces out of the world, with their chunks. */
  drop(pieces: readonly Piece[]): void {
    for (const piece of pieces) {
      const { entity } = piece;
      this.graph.removeLeaves(entity.index, piece.leaves);
      for (const leaf of piece.leaves) entity.pieceOf[leaf] = undefined;
      entity.isIntact = false;
      this.forget(piece);
    }
  }

  private forget(piece: Piece): void {
    const { entity, island } = piece;
    entity.pieces.delete(piece);
    entity.layoutVersion++;
    island.pieces.delete(piece);
    this.builder.remove(piece);
    if (island.pieces.size > 0) return;
    this.runtime.debris.remove(island);
    // The graph may have given the number to another island already.
    if (this.byIndex.get(island.index) === island) this.byIndex.delete(island.index);
  }
}
