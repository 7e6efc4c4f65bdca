import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';

/** A pile-up comes in waves, so a crowd is taken to last this many steps. */
const CROWD_STEPS = 10;

/** The bodies that are due to be asked what they touch, in turn, so that a pile-up cannot take the frame. */
export class Looks implements System {
  /** Oldest first. A look returns how many pairs of colliders it went through. */
  readonly line = new Set<{ look(): number }>();

  private struck = 0;
  private struckAt = -1;
  private crowdedAt = -Infinity;

  constructor(private readonly runtime: Runtime) {}

  /** Whether so many bodies were struck in a recent step that reading their contacts leaves little time for more. */
  get isCrowded(): boolean {
    return this.runtime.physics.step - this.crowdedAt < CROWD_STEPS;
  }

  noteStruck(): void {
    const { step } = this.runtime.physics;
    this.struck = this.struckAt === step ? this.struck + 1 : 1;
    this.struckAt = step;
    if (this.struck >= (this.runtime.settings['dents.crowd'] || Infinity)) this.crowdedAt = step;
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
