// Where each number is in a particle's row.
export const X = 0;
export const VELOCITY = 3;
export const AGE = 6;
/** 0 in a row that is not in use. */
export const LIFETIME = 7;
export const FADE = 8;
export const SIZE = 9;
/** As in `0xff8800`. */
export const COLOR = 10;
export const ANGLE = 11;
export const SPIN = 12;
/** From 0 up to 1. A view takes the shape and the axis of spin from it. */
export const SEED = 13;
/** Its share of gravity. */
export const WEIGHT = 14;
/** One of the states below, or the steps that it may still fly with no look at the scenery. */
export const STATE = 15;
// A particle in free flight touches none of the rest, which spares the cache.
/** Of dust: how much it hides at its thickest. */
export const OPACITY = 16;
/** Its age when it first met the ground, or 0. */
export const LANDED_AT = 17;
/** A hash of its cell and heading when its planes were last looked up. */
export const CELL = 18;
/** For the pool's owner to tell its particles apart. */
export const TAG = 19;
/** The scenery ahead along x, below, ahead along z, and above: four planes, each a normal and a distance from the origin. */
export const PLANES = 20;
export const ROW = 36;
/** As a mask it changes no index, but spares V8 a check for overflow in each sum with one. */
export const IN_RANGE = 2 ** 29 - 1;

// Its states.
export const FLYING = 0;
export const RESTING = -1;
export const NEW = -2;
/** New, and the first of its burst. */
export const LEADING = -3;

const LEAST_ROWS = 64;

/** Particles in one array, oldest first. The rows from `start` to `end` hold them, with gaps where some have ended. */
export class ParticlePool {
  rows = new Float32Array(0);
  start = 0;
  end = 0;
  count = 0;
  /** How many have ended, ever. */
  ended = 0;
  /** Told of each particle that ends, while its row can still be read. */
  onEnd: ((at: number) => void) | undefined;

  /** Returns where the new row begins. It is all zeros but for the lifetime. `rows` may be a new array after it. */
  add(lifetime: number): number {
    if (this.end === this.rows.length) this.repack();
    const at = this.end;
    this.rows[at + LIFETIME] = Math.max(lifetime, 1e-6);
    this.end += ROW;
    this.count++;
    return at;
  }

  remove(at: number): void {
    this.onEnd?.(at);
    this.rows[at + LIFETIME] = 0;
    this.count--;
    this.ended++;
  }

  /** Removes those that have one of the `count` tags from `first` up. */
  removeTagged(first: number, count: number): void {
    const { rows } = this;
    for (let at = this.start; at < this.end; at += ROW) {
      if (rows[at + LIFETIME] > 0 && rows[at + TAG] >= first && rows[at + TAG] < first + count) this.remove(at);
    }
  }

  /** Removes the oldest until no more than `cap` are left. */
  trim(cap: number): void {
    const { rows } = this;
    for (; this.start < this.end && (this.count > cap || rows[this.start + LIFETIME] === 0); this.start += ROW) {
      if (rows[this.start + LIFETIME] > 0) this.remove(this.start);
    }
  }

  /** Gives its memory back. It must be empty. */
  release(): void {
    this.rows = new Float32Array(0);
    this.start = 0;
    this.end = 0;
  }

  private repack(): void {
    const { rows: old, start, end } = this;
    const length = Math.max(LEAST_ROWS, 2 * this.count) * ROW;
    const isRoomy = 3 * this.count * ROW < 2 * old.length;
    let [from, to] = [start, 0];
    for (let at = start; at <= end; at += ROW) {
      if (at < end && old[at + LIFETIME] > 0) continue;
      old.copyWithin(to, from, at);
      to += at - from;
      from = at + ROW;
    }
    if (!isRoomy) {
      this.rows = new Float32Array(length);
      this.rows.set(old.subarray(0, to));
    }
    // Rows that are not in use yet are all zeros.
    if (isRoomy) old.fill(0, to, end);
    this.start = 0;
    this.end = to;
  }
}

/** From 1, until its fade begins, down to 0 at its end. */
export function presenceOf(rows: Float32Array, at: number): number {
  const left = rows[at + LIFETIME] - rows[at + AGE];
  return left >= rows[at + FADE] ? 1 : left / rows[at + FADE];
}
