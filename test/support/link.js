import { seeded } from './random.js';

/** Seconds each way, and the shares of unreliable messages that are lost and that are held back behind later ones. */
export const LOSSY = { delay: 0.15, jitter: 0.03, loss: 0.05, reordering: 0.05 };
export const PERFECT = { delay: 0, jitter: 0, loss: 0, reordering: 0 };

/** One direction of a seeded link. */
export class Link {
  time = 0;
  /** Everything that was sent: `{ time, bytes, reliable }`. */
  log = [];
  /** May change a message, or lose it by returning undefined. */
  tamper = (bytes) => bytes;
  #flying = [];
  #lastReliable = 0;

  constructor(quality, seed, deliver) {
    Object.assign(this, { quality, random: seeded(seed), deliver });
  }

  send = (sent, reliable) => {
    const { quality, random, time } = this;
    this.log.push({ time, bytes: sent, reliable });
    const bytes = this.tamper(sent, reliable);
    if (!bytes || (!reliable && random() < quality.loss)) return;
    let arrival = time + quality.delay + quality.jitter * (2 * random() - 1);
    if (reliable) arrival = this.#lastReliable = Math.max(arrival, this.#lastReliable);
    else if (random() < quality.reordering) arrival += 0.1;
    this.#flying.push({ arrival, bytes });
  };

  advance(seconds) {
    this.time += seconds;
    const due = this.#flying.filter(({ arrival }) => arrival <= this.time).sort((a, b) => a.arrival - b.arrival);
    this.#flying = this.#flying.filter(({ arrival }) => arrival > this.time);
    for (const { bytes } of due) this.deliver(bytes);
  }

  /** The most kilobits a second over any `seconds` since `from`. */
  busiest(seconds, from = 0) {
    const log = this.log.filter(({ time }) => time >= from);
    const bytesFrom = (start) =>
      log.reduce((sum, { time, bytes }) => sum + (time >= start && time < start + seconds ? bytes.length : 0), 0);
    return (8 * Math.max(0, ...log.map(({ time }) => bytesFrom(time)))) / seconds / 1000;
  }
}
