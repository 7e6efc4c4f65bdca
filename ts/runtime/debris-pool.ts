import type { Settings } from '../settings/definitions.js';

/** A loose body of any kind. */
export interface Debris {
  /** Leaves the world. The pool has already let go of it. */
  crumble(): void;
}

/** All loose bodies, oldest first, under one cap. */
export class DebrisPool {
  crumbled = 0;
  private readonly members = new Set<Debris>();

  constructor(private readonly settings: Readonly<Settings>) {}

  get count(): number {
    return this.members.size;
  }

  add(debris: Debris): void {
    this.members.add(debris);
  }

  remove(debris: Debris): void {
    this.members.delete(debris);
  }

  enforceCap(): void {
    const cap = this.settings['debris.maxBodies'];
    if (this.members.size <= cap) return;
    for (const oldest of this.members) {
      if (this.members.size <= cap) break;
      this.members.delete(oldest);
      this.crumbled++;
      oldest.crumble();
    }
  }
}
