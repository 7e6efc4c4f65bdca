import { pushTo } from '../base/collections.js';
import { compose, invert, type Pose } from '../base/pose.js';
import { addScaled, distance, times, vec } from '../base/vector.js';
import { adjacencyOf } from '../kernel/adjacency.js';
import type { KernelGraph, Split } from '../kernel/graph.js';
import { Body } from '../physics/body.js';
import type { Ending } from '../runtime/debris-pool.js';
import type { DestructionEvents } from '../runtime/events.js';
import type { Runtime } from '../runtime/runtime.js';
import { BodyBuilder, type Craters } from './body-builder.js';
import { longest } from './debris-rules.js';
import { leaveCrumbs } from './effects.js';
import type { Instance } from './instance.js';
import { Island } from './island.js';
import { Launcher } from './launch.js';
import { Piece, type Remnant } from './piece.js';
import { quotaOf } from './props/rules.js';

type Crumble = DestructionEvents['crumble'];

/** An object of no more tiles than this stands as one body. */
const TILES_ON_ONE_BODY = 4;
/** The most leaves in a tile that a cut made. */
const LIVE_TILE = 32;
const HEAVY_TILE = 4;

/** Keeps islands and their pieces in line with the graph. */
export class Islands {
  readonly builder: BodyBuilder;
  count = 0;
  private births = 0;
  /** Pieces that have lost leaves, and that the next split brings up to date. */
  private readonly thinned: Piece[] = [];

  constructor(
    private readonly runtime: Runtime,
    private readonly graph: KernelGraph,
    private readonly instances: ReadonlyMap<number, Instance>,
  ) {
    this.builder = new BodyBuilder(runtime.physics, (pieces) => this.drop(pieces));
  }

  /** Gives a new instance its one island. */
  place(instance: Instance): void {
    const { body, home, offset } = instance;
    const island = this.create(instance.footing !== undefined, false);
    // A change to one collider makes Rapier go over all those of its body.
    const size = this.runtime.settings['structure.tileChunks'];
    // The cells of a heavy mesh have many corners each.
    const tiles = instance.asset.tiles(instance.origin.isDivided ? Math.min(size, HEAVY_TILE) : size);
    // Better now than in the step of a collapse.
    if (tiles.length > TILES_ON_ONE_BODY) adjacencyOf(instance.asset);
    const isOwnFixed = body.type === 'fixed' && !body.isLent;
    const shared = isOwnFixed ? new Body('fixed', home) : body;
    for (const tile of tiles) {
      const carrier = isOwnFixed && tiles.length > TILES_ON_ONE_BODY ? new Body('fixed', home) : shared;
      this.builder.rebuild(new Piece(instance, island, carrier, offset, Uint32Array.from(tile)));
    }
    instance.ball = ballAround(instance.pieces);
  }

  private create(isStanding: boolean, isDebris: boolean): Island {
    this.count++;
    return new Island(this.births++, isStanding, isDebris, this.crumbleIsland);
  }

  /** Gives each set of chunks that came loose a body of its own, and makes pieces of the fragments that are `launched`. */
  split(splits: readonly Split[], launched: readonly Remnant[] = []): void {
    const sources = new Set(this.thinned.splice(0));
    const launchers = new Map<Piece, Launcher>();
    const fresh = splits.map((split) =>
      split.length === 2 ? this.detachLeaf(split, sources, launchers) : this.detach(split, sources),
    );
    for (const fragment of launched) fresh.push(this.loosen(fragment));
    // Smallest first, so that they are the first to go if this break alone passes the cap.
    const byMass = fresh.map((island) => ({ island, mass: island.mass })).sort((a, b) => a.mass - b.mass);
    for (const { island } of byMass) this.enlist(island);
    this.trim(sources);
  }

  /** Gives the pieces of cut leaves their places, which breaks nothing. What is likely to come loose is in tiles apart from the rest. */
  replaceLeaves(instance: Instance, heirs: ReadonlyMap<Piece, number[]>, craters?: Craters): void {
    instance.isOnlyCut ||= instance.isIntact;
    instance.isIntact = false;
    const size = Math.min(LIVE_TILE, this.runtime.settings['structure.tileChunks']);
    for (const [source, leaves] of heirs) {
      const names = new Set(Array.from(source.leaves, (leaf) => instance.asset.leaf(leaf).id));
      for (const isRest of [true, false]) {
        const some = leaves.filter((leaf) => names.has(instance.asset.leaf(leaf).id) === isRest);
        for (let at = 0; at < some.length; at += size) {
          const tile = Uint32Array.from(some.slice(at, at + size));
          const piece = new Piece(instance, source.island, source.body, source.offset, tile);
          this.builder.rebuild(piece);
          if (craters && !isRest) pushTo(craters, source, piece);
        }
      }
      this.shrink(source);
    }
  }

  private shrink(piece: Piece): void {
    const { leaves, entity } = piece;
    const isKept = (leaf: number): boolean => entity.pieceOf[leaf] === piece;
    if (!leaves.some(isKept)) this.forget(piece);
    else {
      piece.setLeaves(leaves.filter(isKept));
      this.builder.rebuild(piece);
    }
  }

  /** Brings up to date pieces that have lost leaves. */
  private trim(sources: ReadonlySet<Piece>): void {
    for (const source of sources) {
      source.entity.markBroken();
      this.shrink(source);
    }
    for (const { island, isLoose } of sources) if (isLoose && island.pieces.size > 0) this.enlist(island);
  }

  /** Puts a loose island in the debris pool. One that is there keeps its age, unless its lifetime has changed. */
  private enlist(island: Island): void {
    const { debris, settings } = this.runtime;
    const { entity } = island.pieces.values().next().value as Piece;
    const lifetime = longest('lifetime', island.pieces, settings['debris.lifetime']);
    if (lifetime !== island.lifetime) debris.remove(island);
    island.lifetime = lifetime;
    island.isLocal = entity.host !== undefined;
    island.quota = entity.plan.prop && quotaOf(entity.plan.prop);
    debris.add(island);
  }

  /** The common case of `detach`. */
  private detachLeaf(chunk: Split, sources: Set<Piece>, launchers: Map<Piece, Launcher>): Island {
    const source = this.instances.get(chunk[0])?.pieceOf[chunk[1]] as Piece;
    if (sources.size < sources.add(source).size) source.body.refresh(this.runtime.physics.step);
    if (!launchers.has(source)) launchers.set(source, new Launcher(source));
    return this.loosen((launchers.get(source) as Launcher).launch(chunk[1]));
  }

  private loosen({ entity, body, offset, leaves, measure }: Remnant): Island {
    const island = this.create(false, true);
    this.builder.rebuild(new Piece(entity, island, body, offset, leaves, measure));
    return island;
  }

  private detach(chunks: Split, sources: Set<Piece>): Island {
    const leaving = new Map<Piece, number[]>();
    let instance: Instance | undefined;
    for (let at = 0; at < chunks.length; at += 2) {
      if (instance?.index !== chunks[at]) instance = this.instances.get(chunks[at]);
      const source = instance?.pieceOf[chunks[at + 1]] as Piece;
      pushTo(leaving, source, chunks[at + 1]);
    }
    const parts = [...leaving].map(([source, list]) => {
      if (!sources.has(source)) source.body.refresh(this.runtime.physics.step);
      sources.add(source);
      if (list.length === source.leaves.length) return { source, leaves: source.leaves, measure: source.measure };
      const leaves = new Uint32Array(list).sort();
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

    const island = this.create(false, true);
    const toBody = invert(body.pose);
    const heirs = parts.map(({ source, leaves, measure }) => {
      const heir = new Piece(source.entity, island, body, compose(toBody, source.pose()), leaves, measure);
      this.builder.rebuild(heir);
      return heir;
    });
    // Whole tiles of a large island take their shapes along, but for those that need room beside what they leave.
    for (let at = 0; at < heirs.length && heirs.length > TILES_ON_ONE_BODY; at++) {
      const { source, leaves } = parts[at];
      if (leaves !== source.leaves || !source.shapes || isAtEdge(heirs[at])) continue;
      heirs[at].shapes = source.shapes;
      source.shapes = undefined;
    }
    return island;
  }

  /** Puts an island on another body. `shift` leads from its old body's space to the new one's. */
  move(from: Island, body: Body, shift: Pose, isDebris: boolean): void {
    const island = this.create(from.isStanding, isDebris);
    for (const piece of [...from.pieces]) {
      new Piece(piece.entity, island, body, compose(shift, piece.offset), piece.leaves, piece.measure);
      piece.entity.markBroken();
      this.forget(piece);
    }
    this.refresh(island);
  }

  /** Rebuilds an island's colliders. If it is loose, it becomes the newest debris. */
  refresh(island: Island): void {
    this.runtime.debris.remove(island);
    for (const piece of island.pieces) {
      this.builder.rebuild(piece);
      if (piece.isLoose) this.enlist(island);
    }
  }

  private readonly crumbleIsland = (island: Island, ending: Ending): void => this.crumble([...island.pieces], ending);

  crumble(pieces: readonly Piece[], cause: Crumble['cause']): void {
    for (const piece of this.runtime.events.isHeard('crumble') ? pieces : []) {
      const { entity, mass } = piece;
      if (entity.host) continue;
      const parts = entity.partsOf(piece.leaves);
      this.reportCrumble({ entity, parts, mass, position: piece.toWorld(piece.measure.centroid), cause });
    }
    for (const piece of pieces) piece.entity.lastCause = cause;
    const fading = new Set(pieces.filter((piece) => !leaveCrumbs(piece)).map((piece) => piece.island));
    for (const island of fading) {
      // An island that two objects share keeps its body when only one of them retires its debris.
      const all = [...island.pieces];
      if (all.length === 1 || pieces.filter((piece) => piece.island === island).length === all.length) this.fade(all);
    }
    this.drop(pieces);
  }

  /** They are all that one body carried. */
  fade(pieces: readonly Remnant[]): void {
    const { debris, settings } = this.runtime;
    const onEnd = (): void => {
      for (const piece of pieces) {
        piece.entity.fading.delete(piece);
        piece.entity.noteLayout();
      }
    };
    if (!debris.fade(pieces[0].body, longest('fadeTime', pieces, settings['debris.fadeTime']), onEnd)) return;
    for (const piece of pieces) piece.entity.fading.add(piece);
  }

  reportCrumble(event: Crumble): void {
    this.runtime.events.emit('crumble', event);
  }

  /** Takes some chunks out of the world. They must be present. */
  dropLeaves(instance: Instance, leaves: Uint32Array): void {
    this.graph.removeLeaves(instance, leaves);
    for (const leaf of leaves) {
      this.thinned.push(instance.pieceOf[leaf] as Piece);
      instance.pieceOf[leaf] = undefined;
    }
    this.split([]);
  }

  /** Takes all its leaves from a prop's pieces. A split must follow. */
  empty(prop: Instance): void {
    prop.pieces.forEach((piece) => void this.thinned.push(piece));
    prop.pieceOf.fill(undefined);
  }

  /** Takes all of an instance out of the world, with no trace. */
  clear(instance: Instance): void {
    this.drop([...instance.pieces]);
    for (const { body } of [...instance.fading]) this.runtime.debris.fades.end(body);
    this.builder.giveBack(instance);
  }

  /** Takes pieces out of the world, with their chunks. */
  drop(pieces: readonly Piece[]): void {
    for (const piece of pieces) {
      const { entity } = piece;
      this.graph.removeLeaves(entity, piece.leaves);
      for (const leaf of piece.leaves) entity.pieceOf[leaf] = undefined;
      entity.noteChange();
      entity.markBroken();
      this.forget(piece);
    }
  }

  private forget(piece: Piece): void {
    const { entity, island } = piece;
    entity.pieces.delete(piece);
    entity.noteLayout();
    island.pieces.delete(piece);
    this.builder.remove(piece);
    if (island.pieces.size > 0) return;
    this.runtime.debris.remove(island);
    this.count--;
  }
}

function ballAround(pieces: ReadonlySet<Piece>): Instance['ball'] {
  const center = vec();
  for (const { measure } of pieces) addScaled(center, measure.center, 1 / pieces.size, center);
  let radius = 0;
  for (const { measure } of pieces) radius = Math.max(radius, distance(measure.center, center) + measure.radius);
  return { center, radius };
}

/** Whether any of its leaves has a neighbor in another island. */
function isAtEdge({ entity, island, leaves }: Piece): boolean {
  const { starts, others } = adjacencyOf(entity.asset);
  const { pieceOf } = entity;
  for (let index = 0; index < leaves.length; index++) {
    for (let at = starts[leaves[index]]; at < starts[leaves[index] + 1]; at++) {
      const other = pieceOf[others[at]];
      if (other && other.island !== island) return true;
    }
  }
  return false;
}
