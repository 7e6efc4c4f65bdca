import type { Hull } from '../../kernel/asset.js';
import { type BuiltBlock, type NewBlock, outline } from '../../kernel/vehicle/blocks.js';
import { collidersOf, noteStandIn, originalOf, solidCollidersOf } from '../extent.js';
import type { Physics } from '../physics.js';
import type { Collider, ColliderDesc, RigidBody, Shape } from '../rapier.js';
import { followBody, switchColliders } from '../switches.js';
import { balance, load, type MassProperties, weigh } from './ballast.js';
import { type Part, partsOf } from './parts.js';
import type { FullBody, FullCollider } from './rapier.js';
import { Traits } from './traits.js';

/** One of the game's colliders that has boxes or convex hulls in it. */
interface Source {
  collider: FullCollider;
  traits: Traits;
  /** The parts of its compound that are not clipped, and the colliders that repeat them. */
  others: Part[];
  repeats: Collider[];
  standIns(): Collider[];
}

export interface Block {
  readonly hull: Hull;
  /** Its shape's place in `outlines`. */
  readonly shape: number;
  /** Undefined for a speck that Rapier can make no hull of. */
  readonly collider: Collider | undefined;
}

/** Hulls that collide in place of a body's boxes and convex shapes. The game's own colliders are only disabled. */
export class StandIns<Owner> {
  /** The corners of each box and convex shape, in the body's space. */
  readonly outlines: Float32Array[] = [];
  blocks: readonly Block[] = [];
  private readonly sources: Source[] = [];
  private readonly sourceOfShape: Source[] = [];
  private readonly rigid: FullBody;
  /** Set while the game's colliders are disabled. */
  private ballast: MassProperties | undefined;
  private carrier: Collider | undefined;

  constructor(
    private readonly physics: Physics<Owner>,
    rigid: RigidBody,
    private readonly owner: Owner,
  ) {
    this.rigid = rigid as FullBody;
    for (const collider of solidCollidersOf(rigid)) this.read(collider as FullCollider);
  }

  private read(collider: FullCollider): void {
    const source: Source = {
      collider,
      traits: new Traits(collider),
      others: [],
      repeats: [],
      standIns: () => [
        ...this.blocks.flatMap((block) => (this.sourceOfShape[block.shape] === source && block.collider) || []),
        ...source.repeats,
      ],
    };
    for (const part of partsOf(collider)) {
      const corners = part.convex && outline(part.convex.points, part.convex.radius);
      if (corners?.length) {
        this.outlines.push(corners);
        this.sourceOfShape.push(source);
      } else source.others.push(part);
    }
    if (this.sourceOfShape.at(-1) === source) this.sources.push(source);
  }

  /**
   * Catches up with what the game has done to its colliders, such as a change of groups.
   * False if it has removed one, or a block, or has disabled one that was still in use: these are then out of date.
   */
  follow(): boolean {
    for (const { collider, traits, standIns } of this.sources) {
      if (!collider.isValid() || (!this.ballast && !collider.isEnabled())) return false;
      traits.update(standIns);
    }
    return this.carrier?.isValid() ?? true;
  }

  /** Returns how many blocks it made. */
  swap(built: readonly BuiltBlock[]): number {
    const whole = this.ballast ? undefined : weigh(this.rigid);
    const last = this.blocks;
    const kept = new Set(built.filter((block) => typeof block === 'number'));
    this.blocks = built.map((block) => (typeof block === 'number' ? last[block] : this.make(block)));
    this.physics.detach(last.flatMap(({ collider }, place) => (!kept.has(place) && collider) || []));

    if (!this.carrier?.isValid()) {
      const carrier = this.blocks.find((block) => block.collider)?.collider as FullCollider | undefined;
      this.carrier = carrier;
      if (!carrier) this.withdraw();
      else if (this.ballast) load(carrier, this.ballast);
      else if (whole) this.takeOver(carrier, whole);
    }
    this.settle();
    return built.length - kept.size;
  }

  private settle(): void {
    const { rigid } = this;
    rigid.recomputeMassPropertiesFromColliders();
    followBody(this.physics.rapier, rigid);
  }

  private make({ shape, hull, box }: NewBlock): Block {
    const { ColliderDesc } = this.physics.rapier;
    const source = this.sourceOfShape[shape];
    const collider =
      this.create(source, ColliderDesc.convexMesh(hull.points, hull.indices), box) ??
      this.create(source, ColliderDesc.convexHull(hull.points), box);
    return { hull, shape, collider };
  }

  private create(source: Source, desc: ColliderDesc, box?: readonly number[]): Collider | undefined {
    try {
      const collider = this.physics.world.createCollider(source.traits.describe(desc).setDensity(0), this.rigid);
      this.physics.owners.set(collider, this.owner);
      noteStandIn(collider, source.collider, box);
      return collider;
    } catch {
      // Rapier refuses a degenerate hull, with no harm done.
      return undefined;
    }
  }

  private takeOver(carrier: FullCollider, whole: MassProperties): void {
    const Desc = this.physics.rapier.ColliderDesc as unknown as new (shape: Shape) => ColliderDesc;
    this.switchSources(false);
    for (const source of this.sources) {
      source.repeats = source.others.flatMap(({ shape, pose: { position, rotation } }) => {
        const desc = new Desc(shape).setTranslation(position.x, position.y, position.z).setRotation(rotation);
        return this.create(source, desc) ?? [];
      });
    }
    const massOf = (colliders: Collider[]): number => colliders.reduce((sum, collider) => sum + collider.mass(), 0);
    const missing = massOf(this.sources.map((source) => source.collider));
    this.ballast = balance(
      this.rigid,
      carrier,
      whole,
      missing,
      massOf(collidersOf(this.rigid).filter((one) => originalOf(one) === one && one.isEnabled())),
    );
  }

  private switchSources(isOn: boolean): void {
    const colliders = this.sources.map((source) => source.collider);
    switchColliders(this.physics, this.rigid, colliders, isOn);
  }

  /** Gives the body its own colliders back. */
  withdraw(): void {
    const { physics, rigid, sources } = this;
    physics.detach(sources.flatMap((source) => source.standIns()));
    if (this.ballast && !physics.isFreed && rigid.isValid()) {
      this.switchSources(true);
      this.settle();
    }
    this.blocks = [];
    this.ballast = this.carrier = undefined;
  }
}
