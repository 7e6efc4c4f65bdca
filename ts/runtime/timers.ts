import { TIME_SLACK } from '../base/time.js';

const NONE: readonly never[] = [];

/** Things that fall due, in the world's time. Until one does, a step costs the same however many wait. */
export class Timers<T> {
  private readonly dueAt = new Map<T, number>();
  private time = 0;
  private next = Infinity;

  get isEmpty(): boolean {
    return this.dueAt.size === 0;
  }

  start(item: T, seconds: number): void {
    const due = this.time + seconds - TIME_SLACK;
    this.dueAt.set(item, due);
    this.next = Math.min(this.next, due);
  }

  cancel(item: T): void {
    this.dueAt.delete(item);
  }

  /** Returns what has fallen due, and forgets it. */
  advance(seconds: number): readonly T[] {
    this.time += seconds;
    if (this.time < this.next) return NONE;
    const items: T[] = [];
    this.next = Infinity;
    for (const [item, due] of this.dueAt) {
      if (due > this.time) this.next = Math.min(this.next, due);
      else if (this.dueAt.delete(item)) items.push(item);
    }
    return items;
  }
}
