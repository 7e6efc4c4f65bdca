import type { Body } from '../physics/body.js';
import { inset } from '../physics/inset.js';
import { Loan } from '../physics/loan.js';
import type { Physics } from '../physics/physics.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';

/** The one place that turns pieces into Rapier bodies and colliders. Changes wait here for the step's flush. */
export class BodyBuilder {
  piecesBuilt = 0;
  private readonly piecesOn = new Map<Body, Set<Piece>>();
  private readonly stale = new Set<Piece>();
  private readonly removed: Piece[] = [];
  private readonly returning: Instance[] = [];

  constructor(
    private readonly physics: Physics<ColliderOwner>,
    /** Called with the pieces of a body that the game has removed. */
    private readonly onLost: (pieces: Piece[]) => void,
  ) {}

  get hasWork(): boolean {
    return this.stale.size + this.removed.length + this.returning.length > 0;
  }

  /** The piece is new, or its leaves have changed. */
  rebuild(piece: Piece): void {
    const { body } = piece;
    const pieces = this.piecesOn.get(body) ?? new Set();
    if (pieces.size === 0) body.onLost = () => this.onLost([...pieces]);
    this.piecesOn.set(body, pieces.add(piece));
    this.stale.add(piece);
  }

  remove(piece: Piece): void {
    this.piecesOn.get(piece.body)?.delete(piece);
    this.stale.delete(piece);
    this.removed.push(piece);
  }

  /** Hands a lent body back as it came. It may be lent again at once. */
  giveBack(instance: Instance): void {
    if (instance.lentBody) this.physics.forget(instance.lentBody);
    this.returning.push(instance);
  }

  flush(): void {
    const changed = new Set<Body>();
    const touch = (body: Body): void => {
      if (body.rigid && !this.physics.isFreed && !changed.has(body)) body.captureDrift();
      changed.add(body);
    };
    for (const piece of [...this.removed, ...this.stale]) touch(piece.body);
    for (const instance of this.returning.splice(0)) this.endLoan(instance, false);
    for (const piece of this.removed.splice(0)) this.unbuild(piece);
    // Ending a loan adds the instance's other pieces, which the loop then reaches.
    for (const piece of this.stale) this.build(piece);
    this.stale.clear();
    for (const body of changed) {
      if (!this.physics.isFreed) body.resumeDrift();
      const [piece] = this.piecesOn.get(body) ?? [];
      if (piece?.island.isDebris && !this.physics.isFreed) this.physics.restIfIdle(body);
      if (piece) continue;
      this.piecesOn.delete(body);
      this.physics.destroy(body);
    }
  }

  private unbuild(piece: Piece): void {
    const { entity } = piece;
    this.physics.detach(piece.colliders);
    if (!entity.isDisposed) this.endLoan(entity, true);
  }

  /** The game's colliders stop standing for the instance: because it broke, or because it is gone. */
  private endLoan(instance: Instance, isBroken: boolean): void {
    const { loan } = instance;
    if (!loan || (isBroken && !loan.isInUse)) return;
    for (const collider of loan.colliders) this.physics.owners.delete(collider);
    if (!this.physics.isFreed) loan.setSuspended(isBroken);
    for (const piece of instance.pieces) this.stale.add(piece);
  }

  private build(piece: Piece): void {
    const { entity, body, island } = piece;
    const rigid = body.rigid ?? this.physics.create(body);
    if (entity.lentBody?.rigid && !entity.loan) this.startLoan(entity, new Loan(entity.lentBody.rigid));
    if (entity.loan?.isInUse) {
      if (entity.isIntact) return;
      this.endLoan(entity, true);
    }

    const { substance, debrisCollisionGroups } = entity.plan;
    const groups = entity.plan.collisionGroups ?? entity.loan?.collisionGroups;
    const [old, hulls] = [piece.colliders, entity.hulls.cover(piece.leaves, body.type === 'dynamic')];
    const solid = {
      // What still stands keeps its true shape, so that no ray slips between its chunks.
      hulls: island.isDebris ? hulls.map((hull) => inset(hull, piece.squeeze)) : hulls,
      offset: piece.offset,
      measure: piece.measure,
      density: entity.density,
      friction: substance.friction,
      restitution: substance.restitution,
      collisionGroups: piece.isLoose ? (debrisCollisionGroups ?? groups) : groups,
    };
    piece.colliders = this.physics.attach(rigid, solid, piece);
    this.physics.detach(old);
    this.piecesBuilt++;
  }

  private startLoan(instance: Instance, loan: Loan): void {
    instance.loan = loan;
    const whole = instance.measure(Uint32Array.from(instance.asset.leaves.keys()));
    if (loan.mass > 0) instance.density = loan.mass / whole.volume;
    const [first] = instance.pieces;
    for (const collider of loan.colliders) this.physics.owners.set(collider, first);
  }
}
