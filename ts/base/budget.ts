/** A token bucket that holds some seconds' worth, and starts full. */
export class Budget {
  private spent = 0;
  private countedAt = 0;

  constructor(private readonly seconds = 1) {}

  /** Whether one more may be taken at `time`, which is in seconds. */
  take(perSecond: number, time: number): boolean {
    const size = perSecond * this.seconds;
    this.spent = Math.max(0, Math.min(this.spent, size) - (time - this.countedAt) * perSecond);
    this.countedAt = time;
    // Sums of timesteps are not exact.
    if (this.spent + 1 > size + 1e-3) return false;
    this.spent++;
    return true;
  }
}
