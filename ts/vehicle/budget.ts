/** A token bucket that holds one second's worth, and starts full. */
export class Budget {
  private spent = 0;
  private countedAt = 0;

  /** Whether one more may be taken at `time`, which is in seconds. */
  take(perSecond: number, time: number): boolean {
    this.spent = Math.max(0, Math.min(this.spent, perSecond) - (time - this.countedAt) * perSecond);
    this.countedAt = time;
    // Sums of timesteps are not exact.
    if (this.spent + 1 > perSecond + 1e-3) return false;
    this.spent++;
    return true;
  }
}
