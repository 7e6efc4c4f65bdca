import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';

/** The bodies that are due to be asked what they touch, in turn, so that a pile-up cannot take the frame. */
export class Looks implements System {
  /** Oldest first. A look returns how many pairs of colliders it went through. */
  readonly line = new Set<{ look(): number }>();

  private struck = 0;
  private struckAt = -1;

  constructor(private readonly runtime: Runtime) {}

  /** Whether so many bodies were struck in the last step that reading their contacts leaves little time for more. */
  get isCrowded(): boolean {
    const { physics, settings } = this.runtime;
    return this.struckAt === physics.step && this.struck >= (settings['dents.crowd'] || Infinity);
  }

  noteStruck(): void {
    const { step } = this.runtime.physics;
    this.struck = this.struckAt === step ? this.struck + 1 : 1;
    this.struckAt = step;
  }

  afterStep(): void {
    if (this.line.size === 0) return;
    let left = this.isCrowded ? 1 : this.runtime.settings['dents.pairsPerStep'] || Infinity;
    for (const body of this.line) {
      if (left <= 0) break;
      this.line.delete(body);
      left -= body.look();
    }
  }
}
