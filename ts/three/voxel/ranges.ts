/** Hands out stretches of a fixed length, the first that fits, and joins those that come back. */
export class Ranges {
  /** In rising order. */
  private readonly gaps: { start: number; end: number }[];

  constructor(private readonly capacity: number) {
    this.gaps = [{ start: 0, end: capacity }];
  }

  /** Nothing from here on is taken. */
  get end(): number {
    const last = this.gaps.at(-1);
    return last?.end === this.capacity ? last.start : this.capacity;
  }

  /** Where the stretch starts, or -1 if there is no room. */
  take(length: number): number {
    const index = this.gaps.findIndex(({ start, end }) => end - start >= length);
    if (index < 0) return -1;
    const gap = this.gaps[index];
    gap.start += length;
    if (gap.start === gap.end) this.gaps.splice(index, 1);
    return gap.start - length;
  }

  give(start: number, length: number): void {
    const { gaps } = this;
    const freed = { start, end: start + length };
    let index = gaps.findIndex((gap) => gap.start > start);
    if (index < 0) index = gaps.length;
    if (gaps[index]?.start === freed.end) freed.end = gaps.splice(index, 1)[0].end;
    if (index > 0 && gaps[index - 1].end === start) gaps[index - 1].end = freed.end;
    else gaps.splice(index, 0, freed);
  }
}
