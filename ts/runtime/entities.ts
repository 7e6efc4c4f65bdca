import { describe, invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Entity } from './entity.js';

/** The live entities, by ID. */
export class Entities {
  /** Told of each named one that comes or goes. */
  watcher: ((entity: Entity) => void) | undefined;
  private readonly byId = new Map<string, Entity>();
  private readonly named = new WeakSet<Entity>();
  private madeUp = 0;

  get count(): number {
    return this.byId.size;
  }

  /** Checks an ID that the game gave, or makes one up. */
  readId(id: unknown): string {
    if (id === undefined) {
      while (this.byId.has(`#${++this.madeUp}`));
      return `#${this.madeUp}`;
    }
    // Half of a surrogate pair would come back from a save as another character.
    if (typeof id !== 'string' || id === '' || /\p{Surrogate}/u.test(id)) {
      throw invalid('id', 'well-formed text that is not empty', id);
    }
    if (this.byId.has(id)) throw new SpallError('entity/duplicate-id', `The ID ${describe(id)} is already in use.`);
    return id;
  }

  add(entity: Entity, isNamed: boolean): void {
    this.byId.set(entity.id, entity);
    if (!isNamed) return;
    this.named.add(entity);
    this.watcher?.(entity);
  }

  /** Whether the game gave its ID. Only such entities are saved. */
  isNamed(entity: Entity): boolean {
    return this.named.has(entity);
  }

  remove(entity: Entity): void {
    this.byId.delete(entity.id);
    if (this.named.has(entity)) this.watcher?.(entity);
  }

  get(id: string): Entity | undefined {
    return this.byId.get(id);
  }

  has(entity: Entity): boolean {
    return this.byId.get(entity.id) === entity;
  }

  all(): Entity[] {
    return [...this.byId.values()];
  }
}
