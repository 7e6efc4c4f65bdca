import type { Object3D } from 'three';
import { collidersOf } from '../physics/extent.js';
import type { RigidBody } from '../physics/rapier.js';
import { Runtime } from '../runtime/runtime.js';
import type { Destructible } from '../structure/destructible.js';
import type { Instance } from '../structure/instance.js';
import { visibleMeshes } from '../three/to-mesh-data.js';
import type { BreakableOptions } from '../three/view.js';
import { atTruePose, type BodyState, findBody } from './physics-link.js';
import type { Session } from './session.js';

/** The `<Breakable>` that a slot serves. */
export interface Owner {
  /** Holds its children. */
  readonly node: Object3D;
  readonly options: BreakableOptions;
  onEntity(entity: Destructible | null): void;
  onEvent(type: string, event: object): void;
  onError(error: unknown): void;
}

export type Bodies = () => ReadonlyMap<Object3D, BodyState>;

/** Keeps one `<Breakable>`'s destructible true to its children and its body, until it is first damaged. */
export class Slot {
  private entity: Instance | undefined;
  private state: BodyState | undefined;
  /** The meshes, geometries, materials and colliders that it was made from. */
  private madeOf: unknown[] = [];
  private hasFailed = false;

  constructor(
    readonly owner: Owner,
    private readonly session: Session,
  ) {}

  get bodies(): RigidBody[] {
    return [...(this.entity?.pieces ?? [])].flatMap(({ body }) => body.live ?? []);
  }

  /** A close look also finds a body that has come with no other change. */
  look(bodies: Bodies, isClose: boolean): void {
    if (this.hasFailed || (!isClose && this.isCurrent())) return;
    try {
      const { node, options } = this.owner;
      const state = options.body === undefined ? findBody(node, bodies()) : undefined;
      if (state?.rigidBody !== this.state?.rigidBody || !this.isCurrent()) this.make(state);
    } catch (error) {
      this.hasFailed = true;
      this.owner.onError(error);
    }
  }

  private make(state: BodyState | undefined): void {
    const { owner, session } = this;
    this.release();
    this.state = state;
    if (visibleMeshes(this.object).length > 0) {
      const spawn = (): Destructible =>
        session.view.breakable(this.object, { body: state?.rigidBody, ...owner.options });
      this.entity = (state ? atTruePose(state, spawn) : spawn()) as Instance;
      session.owners.set(this.entity, owner);
      owner.onEntity(this.entity);
    }
    // Only now, since an artist's fragments have just been hidden.
    this.madeOf = this.survey();
  }

  /** A `<RigidBody>` inside moves its own object, and not the node. */
  private get object(): Object3D {
    const { node } = this.owner;
    const own = this.state?.object;
    return own && node.getObjectById(own.id) ? own : node;
  }

  private isCurrent(): boolean {
    const { entity, state, madeOf } = this;
    if (state && !state.rigidBody.isValid()) return false;
    if (entity && (entity.isDisposed || !entity.isIntact || entity.revision > 0)) return true;
    const found = this.survey();
    return found.length === madeOf.length && found.every((part, at) => part === madeOf[at]);
  }

  private survey(): unknown[] {
    const { attached } = Runtime.of(this.session.destruction).physics;
    const colliders = this.state ? collidersOf(this.state.rigidBody as unknown as RigidBody) : [];
    return [
      ...visibleMeshes(this.object).flatMap(({ mesh }) => [mesh, mesh.geometry, mesh.material].flat()),
      ...colliders.filter((collider) => !attached.has(collider)),
    ];
  }

  release(): void {
    if (!this.entity) return;
    this.entity.dispose();
    this.entity = undefined;
    this.owner.onEntity(null);
  }
}
