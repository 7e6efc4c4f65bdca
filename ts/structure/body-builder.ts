import type { Body } from '../physics/body.js';
import { prepareShapes, type Solid } from '../physics/colliders.js';
import { ALL_GROUPS, COLLISION_GROUPS } from '../physics/groups.js';
import { Loan } from '../physics/loan.js';
import type { Physics } from '../physics/physics.js';
import type { SharedShape } from '../physics/shared-shapes.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';

/** A piece of this many leaves, in an object of this many, keeps its shapes for when it falls with much else. */
const [LARGE_PIECE, LARGE_OBJECT] = [16, 256];

/** The tiles of new chunks that a cut made, by the piece that they were cut from. */
export type Craters = Map<Piece, Piece[]>;

/** The one place that turns pieces into Rapier bodies and colliders. Changes wait here for the step's flush. */
export class BodyBuilder {
  piecesBuilt = 0;
  private readonly piecesOn = new Map<Body, Set<Piece>>();
  private readonly stale = new Set<Piece>();
  private readonly removed: Piece[] = [];
  private readonly returning: Instance[] = [];
  private readonly offers: { craters: Craters; layoutVersion: number }[] = [];
  private readonly postponed: Piece[] = [];
  /** Those of props and their fragments, which every copy shares, by their hulls. */
  private readonly shapesOf = new WeakMap<object, SharedShape[]>();

  constructor(
    private readonly physics: Physics<ColliderOwner>,
    /** Called with the pieces of a body that the game has removed. */
    private readonly onLost: (pieces: Piece[]) => void,
  ) {}

  get hasWork(): boolean {
    return this.stale.size + this.removed.length + this.returning.length + this.postponed.length > 0;
  }

  /** The piece is new, or its leaves have changed. */
  rebuild(piece: Piece): void {
    const { body } = piece;
    (this.piecesOn.get(body) ?? this.takeOn(body)).add(piece);
    this.stale.add(piece);
    freeShapes(piece);
  }

  private takeOn(body: Body): Set<Piece> {
    const pieces = new Set<Piece>();
    this.piecesOn.set(body, pieces);
    body.onLost = () => this.onLost([...pieces]);
    body.onWake = () => {
      for (const piece of pieces) piece.entity.wake();
    };
    return pieces;
  }

  remove(piece: Piece): void {
    this.piecesOn.get(piece.body)?.delete(piece);
    this.stale.delete(piece);
    this.removed.push(piece);
    freeShapes(piece);
  }

  /** Builds the shapes of a prop's fragments, so that its break need not. */
  prepare({ hulls, pieceOf }: Instance): void {
    for (let leaf = 0; leaf < pieceOf.length && !this.shapesOf.has(hulls.envelope(leaf)); leaf++) {
      this.shapesOf.set(hulls.envelope(leaf), prepareShapes(this.physics.rapier, hulls.envelope(leaf)[0]));
    }
  }

  /** The next step takes these tiles apart, so until then the colliders of what they were cut from may stand for them. */
  postpone(craters: Craters, { layoutVersion }: Instance): void {
    this.offers.push({ craters, layoutVersion });
  }

  private settlePostponed(): void {
    for (const piece of this.postponed.splice(0)) {
      piece.isPostponed = false;
      if (!piece.isRemoved) this.stale.add(piece);
    }
    for (const { craters, layoutVersion } of this.offers.splice(0)) {
      for (const [source, tiles] of craters) {
        const { body, colliders, entity, island } = source;
        // The old colliders overlap the rest's new ones, which would add to a body's mass, or throw what came loose.
        const isFixed = body.type === 'fixed' && !body.isLent && !island.isDebris;
        if (!isFixed || entity.layoutVersion !== layoutVersion || colliders.length === 0) continue;
        [tiles[0].colliders, source.colliders] = [colliders, []];
        for (const collider of colliders) this.physics.owners.set(collider, tiles[0]);
        for (const tile of tiles) {
          tile.isPostponed = this.stale.delete(tile);
          this.postponed.push(tile);
        }
      }
    }
  }

  /** Hands a lent body back as it came. It may be lent again at once. */
  giveBack(instance: Instance): void {
    if (instance.lentBody) this.physics.forget(instance.lentBody);
    this.returning.push(instance);
  }

  flush(): void {
    const { physics, stale } = this;
    this.settlePostponed();
    const removed = this.removed.splice(0);
    const changed = new Set<Body>();
    const touch = ({ body }: Piece): void => {
      if (!body.rigid && body.isCentered && !body.drift?.isAsleep && this.piecesOn.get(body)?.size === 1) return;
      if (body.rigid && !physics.isFreed && !changed.has(body) && !this.isDoomed(body)) body.captureDrift();
      changed.add(body);
    };
    removed.forEach(touch);
    stale.forEach(touch);
    for (const instance of this.returning.splice(0)) this.endLoan(instance, false);
    for (const piece of removed) this.unbuild(piece);
    // Ending a loan adds the instance's other pieces, which the loop then reaches.
    stale.forEach((piece) => {
      const { body } = piece;
      const { drift, rigid } = body;
      this.build(piece);
      // A lone chunk is made with its motion and its mass, and needs nothing more.
      if (!rigid && !changed.has(body)) physics.restIfIdle(body, drift);
    });
    stale.clear();
    changed.forEach((body) => {
      const { drift } = body;
      const piece = this.piecesOn.get(body)?.values().next().value;
      if (!physics.isFreed && (piece || body.isLent)) body.resumeDrift();
      if (piece?.island.isDebris && !physics.isFreed) physics.restIfIdle(body, drift);
      if (piece) return;
      this.piecesOn.delete(body);
      physics.destroy(body);
    });
  }

  /** Whether it leaves Rapier at the end of this flush. */
  private isDoomed(body: Body): boolean {
    return !body.isLent && !this.piecesOn.get(body)?.size;
  }

  private unbuild(piece: Piece): void {
    const { entity, body, colliders } = piece;
    // They go with their body.
    if (this.isDoomed(body)) for (const collider of colliders) this.physics.owners.delete(collider);
    else this.physics.detach(colliders);
    if (entity.isDisposed || entity.isIntact) return;
    this.startLoan(entity);
    this.endLoan(entity, true);
  }

  /** The game's colliders stop standing for the instance: because it broke, or because it is gone. */
  private endLoan(instance: Instance, isBroken: boolean): void {
    const { loan } = instance;
    // A prop leaves nothing on its body.
    if (instance.plan.prop && !this.physics.isFreed) loan?.setAway(isBroken);
    if (!isBroken) instance.loan = undefined;
    if (!loan || (isBroken && !loan.isInUse)) return;
    for (const collider of loan.colliders) this.physics.owners.delete(collider);
    if (!this.physics.isFreed) loan.setSuspended(isBroken);
    for (const piece of instance.pieces) this.stale.add(piece);
  }

  private build(piece: Piece): void {
    const { entity, body } = piece;
    const rigid = body.rigid ?? this.physics.create(body);
    this.startLoan(entity);
    if (entity.loan?.isInUse) {
      if (entity.isIntact) return;
      this.endLoan(entity, true);
    }

    const old = piece.colliders;
    piece.colliders = this.physics.attach(rigid, this.solidOf(piece), piece);
    if (old.length > 0) this.physics.detach(old);
    this.piecesBuilt++;
  }

  private startLoan(instance: Instance): void {
    const rigid = instance.loan || this.physics.isFreed ? undefined : instance.lentBody?.live;
    if (!rigid) return;
    const loan = new Loan(this.physics, rigid);
    instance.loan = loan;
    if (loan.mass > 0 && instance.plan.prop?.mass === undefined) instance.density = loan.mass / instance.whole.volume;
    const [first] = instance.pieces;
    if (first) for (const collider of loan.colliders) this.physics.owners.set(collider, first);
  }

  private solidOf(piece: Piece): Solid {
    const { entity, body, island, leaves, offset, measure, isLoose } = piece;
    const { substance, prop, debrisCollisionGroups = prop && COLLISION_GROUPS.debris } = entity.plan;
    const groups = entity.plan.collisionGroups ?? entity.loan?.collisionGroups;
    const isPassive = isLoose && debrisCollisionGroups === COLLISION_GROUPS.debris;
    // A game with groups of its own may have a floor that ignores the preset's. There it only acts on the solver.
    const keepsGroups = !isLoose || (isPassive && groups !== undefined && groups >>> 0 !== ALL_GROUPS);
    const isFragment = isPassive && prop !== undefined && leaves.length === 1;
    const { length } = entity.pieceOf;
    const hulls = piece.shapes
      ? []
      : isFragment
        ? entity.hulls.envelope(leaves[0])
        : entity.hulls.cover(leaves, body.type === 'dynamic');
    let { shapes } = piece;
    if (!shapes && (isFragment || (prop && !island.isDebris && leaves.length === length))) {
      shapes = this.shapesOf.get(hulls) ?? [];
      if (shapes.length === 0) this.shapesOf.set(hulls, shapes);
    } else if (leaves.length >= LARGE_PIECE && length >= LARGE_OBJECT) shapes = piece.shapes ??= [];
    return {
      hulls,
      shapes,
      // What still stands keeps its true shape, so that no ray slips between its chunks.
      inset: island.isDebris && !isFragment ? piece.squeeze : undefined,
      offset,
      measure,
      density: island.isDebris && entity.fragmentMass ? piece.mass / measure.volume : entity.density,
      friction: substance.friction,
      restitution: substance.restitution,
      collisionGroups: keepsGroups ? groups : (debrisCollisionGroups ?? groups),
      solverGroups: isPassive ? COLLISION_GROUPS.debris : undefined,
    };
  }
}

function freeShapes(piece: Piece): void {
  if (!piece.shapes) return;
  for (const shape of piece.shapes) shape.free();
  piece.shapes = undefined;
}
