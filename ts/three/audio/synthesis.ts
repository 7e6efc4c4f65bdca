// The default sounds, made from damped sines and filtered noise, so that nothing has to be downloaded.
import { seededRandom } from '../../base/random.js';
import type { SubstanceName } from '../../settings/substances.js';

export const SAMPLE_RATE = 44_100;
const PEAK = 0.7;

interface Timbre {
  /** Of its lowest mode, in Hz, and the others as multiples of it. */
  pitch: number;
  modes: number[];
  /** Seconds in which the lowest falls to a third. */
  ring: number;
  /** The middle of its noise in Hz, and its level against the modes. */
  hiss: number;
  grit: number;
  /** The level of the low thud of a heavy thing. */
  thud: number;
  /** The pitch of its fragments, against that of others. */
  bits: number;
}

const TIMBRES: Record<SubstanceName, Timbre> = {
  glass: { pitch: 2700, modes: [1, 1.59, 2.33, 3.1], ring: 0.09, hiss: 7000, grit: 0.7, thud: 0, bits: 1.35 },
  ice: { pitch: 1900, modes: [1, 1.9, 3.3], ring: 0.012, hiss: 4600, grit: 2, thud: 0.95, bits: 0.9 },
  ceramic: { pitch: 1350, modes: [1, 1.72, 2.6, 3.7], ring: 0.045, hiss: 3200, grit: 0.7, thud: 0.1, bits: 0.95 },
  stone: { pitch: 880, modes: [1, 1.4, 2.2], ring: 0.016, hiss: 2200, grit: 0.9, thud: 0.25, bits: 1 },
  brick: { pitch: 520, modes: [1, 1.6, 2.1], ring: 0.014, hiss: 1200, grit: 2.2, thud: 0.6, bits: 0.6 },
  concrete: { pitch: 150, modes: [1, 1.7, 2.9], ring: 0.02, hiss: 520, grit: 2.8, thud: 1.5, bits: 0.3 },
  wood: { pitch: 235, modes: [1, 2.3, 3.9, 5.6], ring: 0.05, hiss: 1700, grit: 0.8, thud: 0.25, bits: 0.85 },
  metal: {
    pitch: 310,
    modes: [1, 1.48, 2.14, 2.76, 4.07, 5.4, 6.8, 8.9],
    ring: 0.24,
    hiss: 2600,
    grit: 1,
    thud: 0.8,
    bits: 2.2,
  },
};

/** For each loop: the middle of its noise, how narrow that is, and the ticks in a second, with their pitch. */
const LOOPS: Record<string, [hiss: number, narrowness: number, ticks: number, pitch: number]> = {
  'road-roll': [260, 1, 0, 0],
  'dust-roll': [700, 0.7, 160, 2200],
  'mud-roll': [170, 1.5, 26, 380],
  'snow-roll': [450, 1, 320, 1100],
  'water-roll': [2600, 0.6, 70, 1500],
  'metal-scrape': [1900, 9, 220, 3600],
};

class Sound {
  readonly samples: Float32Array<ArrayBuffer>;

  constructor(
    seconds: number,
    readonly random: () => number,
  ) {
    this.samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  }

  /** A sine that falls to a third in `decay` seconds. */
  tone(start: number, level: number, hertz: number, decay: number): void {
    if (hertz > 0.4 * SAMPLE_RATE) return;
    const { samples } = this;
    const [turn, kept] = [(2 * Math.PI * hertz) / SAMPLE_RATE, Math.exp(-1 / (decay * SAMPLE_RATE))];
    const [gain, loss] = [2 * kept * Math.cos(turn), kept * kept];
    const end = Math.min(samples.length, (start + 7 * decay) * SAMPLE_RATE);
    let [last, now] = [0, level * Math.sin(turn)];
    for (let at = Math.round(start * SAMPLE_RATE); at < end; at++) {
      samples[at] += now;
      const next = gain * now - loss * last;
      last = now;
      now = next;
    }
  }

  /** A band of noise around `hertz`, through a state-variable filter. */
  noise(start: number, level: number, hertz: number, decay: number, narrowness = 1): void {
    const { samples, random } = this;
    const g = Math.tan((Math.PI * Math.min(hertz, 0.3 * SAMPLE_RATE)) / SAMPLE_RATE);
    const [mix, kept] = [1 / (1 + g * (g + 1 / narrowness)), Math.exp(-1 / (decay * SAMPLE_RATE))];
    const end = Math.min(samples.length, (start + 7 * decay) * SAMPLE_RATE);
    // As loud for any band.
    let [gain, first, second] = [level / Math.sqrt(g * narrowness), 0, 0];
    for (let at = Math.round(start * SAMPLE_RATE); at < end; at++, gain *= kept) {
      const band = mix * (first + g * (2 * random() - 1 - second));
      first = 2 * band - first;
      second += 2 * g * band;
      samples[at] += gain * band;
    }
  }

  /** One knock. A smaller piece has a higher `scale`, and dies away sooner. */
  knock(start: number, level: number, { pitch, modes, ring, hiss, grit }: Timbre, scale: number): void {
    for (const [index, mode] of modes.entries()) {
      const hertz = pitch * scale * mode * (0.96 + 0.08 * this.random());
      this.tone(
        start,
        (level * (0.6 + 0.4 * this.random())) / (1 + 0.5 * index),
        hertz,
        ring / scale / Math.sqrt(mode),
      );
    }
    this.noise(start, 0.6 * level * grit, hiss * Math.sqrt(scale), (0.005 + 0.008 * grit) / Math.max(1, scale));
  }

  /** Many knocks, thickest and loudest at first. */
  shower(count: number, seconds: number, level: number, timbre: Timbre, scale: number): void {
    for (let piece = 0; piece < count; piece++) {
      const share = this.random() ** 1.8;
      this.knock(
        seconds * share,
        level * (1 - 0.85 * share) * this.random() ** 2,
        timbre,
        timbre.bits * scale * (1 + 1.3 * this.random()),
      );
    }
  }

  /** At one peak, and silent at its end unless it loops. */
  finish(isLoop: boolean): Float32Array<ArrayBuffer> {
    const { samples } = this;
    const overlap = Math.round(0.08 * SAMPLE_RATE);
    const tail = samples.length - overlap;
    for (let at = 0; at < overlap; at++) {
      const share = at / overlap;
      if (isLoop) samples[at] = samples[at] * Math.sqrt(share) + samples[tail + at] * Math.sqrt(1 - share);
      else samples[tail + at] *= 1 - share;
    }
    let peak = 0;
    for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
    return samples.subarray(0, isLoop ? tail : undefined).map((sample) => (sample * PEAK) / peak);
  }
}

const ACTIONS: Record<string, [seconds: number, write: (sound: Sound, timbre: Timbre) => void]> = {
  hit: [
    0.4,
    (sound, timbre) => {
      sound.knock(0, 1, timbre, 1);
      sound.tone(0, timbre.thud, 80, 0.04);
      sound.shower(3 * timbre.grit, 0.12, 0.2, timbre, 1.3);
    },
  ],
  crack: [
    0.4,
    (sound, timbre) => {
      sound.tone(0, 1.2, 130, 0.035);
      sound.noise(0, 1, timbre.hiss / 2, 0.02);
      sound.shower(40, 0.2, 0.8, { ...timbre, ring: 0.006 }, 0.8);
    },
  ],
  break: [
    1.5,
    (sound, timbre) => {
      sound.knock(0, 1, timbre, 0.75);
      sound.tone(0, 0.3 + timbre.thud, 55, 0.11);
      sound.noise(0, 0.7, timbre.hiss, 0.09, 0.6);
      sound.noise(0.02, 0.4 * timbre.thud, 130, 0.25);
      sound.shower(16, 0.15, 0.9, timbre, 0.8);
      sound.shower(60, 1.15, 0.55, timbre, 1);
    },
  ],
  crumble: [
    1.2,
    (sound, timbre) => {
      sound.noise(0, 0.12, timbre.hiss, 0.22, 0.6);
      sound.shower(110, 0.95, 0.5, { ...timbre, ring: Math.min(timbre.ring, 0.15) }, 1.6);
    },
  ],
};

/** `wood-hit`, `glass-break`, `mud-roll` and the like. */
export function soundNames(): string[] {
  const ofSubstances = ['hit', 'break', 'crumble'].flatMap((action) =>
    Object.keys(TIMBRES).map((name) => `${name}-${action}`),
  );
  return [...ofSubstances, 'glass-crack', ...Object.keys(LOOPS)];
}

/** One of the `soundNames`. Each seed gives another take of it. */
export function synthesize(name: string, seed: number): Float32Array<ArrayBuffer> {
  const random = seededRandom(seed);
  if (name in LOOPS) {
    const [hiss, narrowness, ticks, pitch] = LOOPS[name];
    const sound = new Sound(1.5, random);
    sound.noise(0, 0.3, hiss, Infinity, narrowness);
    sound.noise(0, 0.2, 90, Infinity);
    for (let tick = 0; tick < 1.5 * ticks; tick++)
      sound.noise(1.5 * random(), random() ** 2, pitch * (0.6 + random()), 6 / pitch, 5);
    return sound.finish(true);
  }
  const [substance, action] = name.split('-');
  const timbre = TIMBRES[substance as SubstanceName];
  const [seconds, write] = ACTIONS[action];
  const sound = new Sound(Math.max(seconds, 4 * timbre.ring), random);
  write(sound, timbre);
  return sound.finish(false);
}
