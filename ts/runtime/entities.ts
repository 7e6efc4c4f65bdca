import { describe, invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import type { Entity } from './entity.js';

/** The live entities, by ID. */
export class Entities {
  private readonly byId = new Map<string, Entity>();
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
    if (typeof id !== 'string' || id === '') throw invalid('id', 'a string that is not empty', id);
    if (this.byId.has(id)) throw new SpallError('entity/duplicate-id', `The ID ${describe(id)} is already in use.`);
    return id;
  }

  add(entity: Entity): void {
    this.byId.set(entity.id, entity);
  }

  remove(entity: Entity): void {
    this.byId.delete(entity.id);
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
