/** `<Physics>` takes no more seconds of one frame. */
const LONGEST_FRAME = 0.5;

/** Works out how far `<Physics>` has drawn its bodies between two steps, which it keeps to itself. */
export class StepClock {
  /** Seconds that have passed and were not stepped. */
  private owed = 0;
  private stepped = 0;
  private timestep = 0;
  private varies = false;

  noteStep(timestep: number): void {
    this.varies = this.timestep > 0 && timestep !== this.timestep;
    this.timestep = timestep;
    this.stepped += timestep;
  }

  /** Call it once a frame, after the steps. */
  alphaAfter(delta: number, isPaused: boolean): number {
    const passed = isPaused ? 0 : Math.min(Math.max(delta, 0), LONGEST_FRAME);
    // What is really owed is within these limits, so they also wear away the error of a late start.
    this.owed = Math.min(Math.max(this.owed + passed - this.stepped, 0), this.timestep || LONGEST_FRAME);
    this.stepped = 0;
    return isPaused || this.varies || this.timestep === 0 ? 1 : this.owed / this.timestep;
  }
}
