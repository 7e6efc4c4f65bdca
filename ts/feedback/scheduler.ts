// Decides which sounds play, and for how long. It knows no clock, no audio and no world.
import { TIME_SLACK } from '../base/time.js';
import type { DestructionEvents } from '../runtime/events.js';
import type { Settings } from '../settings/definitions.js';
import type { Row } from './table.js';

type SoundEvent = DestructionEvents['sound'];

export interface Request {
  readonly row: Row;
  readonly sound: Omit<SoundEvent, 'action' | 'voice' | 'isLoop'>;
  /** From the nearest viewer. */
  readonly distance: number;
  /** How long it plays. A loop plays on if another request with its key comes in that time. */
  readonly seconds: number;
  readonly key: unknown;
}

interface Voice {
  readonly id: number;
  request: Request;
  endsAt: number;
}

type Limits = Pick<Settings, `feedback.${'maxVoiceSeconds' | 'maxSoundsPerFrame' | 'soundQueueSeconds'}`>;

const MAX_QUEUE = 256;
/** So that two loops do not take a voice from each other in turn. */
const LOOP_ADVANTAGE = 1.5;

export class SoundScheduler {
  started = 0;
  dropped = 0;
  readonly voices = new Set<Voice>();
  queue: { request: Request; since: number }[] = [];
  private readonly loops = new Map<unknown, Voice>();
  private time = 0;

  constructor(
    private readonly limits: Readonly<Limits>,
    private readonly send: (event: SoundEvent) => void,
  ) {}

  offer(request: Request): void {
    const loop = this.loops.get(request.key);
    if (loop?.request.row === request.row) {
      loop.request = request;
      loop.endsAt = this.time + request.seconds;
      this.tell('update', loop);
      return;
    }
    if (loop) this.stop(loop);
    if (this.queue.push({ request, since: this.time }) > 2 * MAX_QUEUE) this.sortQueue();
  }

  /** Ends what is over, starts the strongest that wait, and moves time on. */
  step(seconds: number): void {
    const { limits, time } = this;
    for (const voice of this.voices) if (voice.endsAt <= time + TIME_SLACK) this.stop(voice);
    if (this.queue.length > 0) {
      let room = limits['feedback.maxSoundsPerFrame'] || Infinity;
      this.sortQueue();
      this.queue = this.queue.filter(({ request, since }) => {
        if (time - since > limits['feedback.soundQueueSeconds'] + TIME_SLACK) this.dropped++;
        else if (room > 0 && !this.loops.has(request.key) && this.start(request)) room--;
        // A loop asks again by itself.
        else return request.key === undefined;
        return false;
      });
    }
    this.time += seconds;
  }

  private sortQueue(): void {
    this.queue.sort((a, b) => b.request.sound.strength - a.request.sound.strength);
    this.dropped += this.queue.splice(MAX_QUEUE).length;
  }

  /** With all of its row's voices in use, it takes the one that is least heard by now, unless that is louder. */
  private start(request: Request): boolean {
    const rivals = [...this.voices].filter((voice) => voice.request.row === request.row);
    if (rivals.length >= request.row.voices) {
      const [faintest] = rivals.sort((a, b) => this.loudnessOf(a) - this.loudnessOf(b));
      if (!faintest || this.loudnessOf(faintest) >= loudnessOf(request)) return false;
      this.stop(faintest);
    }
    const isLoop = request.key !== undefined;
    const seconds = isLoop ? request.seconds : Math.min(request.seconds, this.limits['feedback.maxVoiceSeconds']);
    const voice = { id: ++this.started, request, endsAt: this.time + seconds };
    this.voices.add(voice);
    if (isLoop) this.loops.set(request.key, voice);
    this.tell('start', voice);
    return true;
  }

  private loudnessOf({ request, endsAt }: Voice): number {
    const whole = Math.min(request.seconds, this.limits['feedback.maxVoiceSeconds']);
    return (
      loudnessOf(request) * (request.key === undefined ? (endsAt - this.time + TIME_SLACK) / whole : LOOP_ADVANTAGE)
    );
  }

  private stop(voice: Voice): void {
    this.voices.delete(voice);
    this.loops.delete(voice.request.key);
    this.tell('stop', voice);
  }

  private tell(action: SoundEvent['action'], { id, request }: Voice): void {
    this.send({ ...request.sound, action, voice: id, isLoop: request.key !== undefined });
  }
}

function loudnessOf({ sound, distance }: Request): number {
  return sound.volume / (1 + distance / 5);
}
