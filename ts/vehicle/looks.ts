import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';

/** The bodies that are due to be asked what they touch, in turn, so that a pile-up cannot take the frame. */
export class Looks implements System {
  /** Oldest first. A look returns how many pairs of colliders it went through. */
  readonly line = new Set<{ look(): number }>();

  constructor(private readonly runtime: Runtime) {}

  afterStep(): void {
    if (this.line.size === 0) return;
    let left = this.runtime.settings['dents.pairsPerStep'] || Infinity;
    for (const body of this.line) {
      if (left <= 0) break;
      this.line.delete(body);
      left -= body.look();
    }
  }
}
