import type { Vec3 } from '../../base/vector.js';
import type { DestructionEvents } from '../../runtime/events.js';

type Sound = DestructionEvents['sound'];

interface Voice {
  source: AudioBufferSourceNode;
  gain: GainNode;
  panner: PannerNode;
}

/** A sound is at its full volume within this distance. */
const NEAR = 5;
/** Seconds in which a change is two thirds done. */
const GLIDE = 0.03;
/** How far over full scale the last stage still rounds a peak off. */
const HEADROOM = 4;

/** Positional voices, through a compressor and a soft limit, so that no number of them can clip. */
export class Mixer {
  readonly master: GainNode;
  private readonly output: AudioNode;
  private readonly voices = new Map<number, Voice>();

  constructor(
    readonly context: BaseAudioContext,
    destination: AudioNode,
  ) {
    const curve = Float32Array.from({ length: 2049 }, (_, at) => 0.97 * Math.tanh(HEADROOM * (at / 1024 - 1)));
    this.master = new GainNode(context);
    this.output = this.master
      .connect(new DynamicsCompressorNode(context, { threshold: -9, knee: 6, ratio: 12, attack: 0.002, release: 0.15 }))
      .connect(new GainNode(context, { gain: 0.8 / HEADROOM }))
      .connect(new WaveShaperNode(context, { curve }));
    this.output.connect(destination);
  }

  start(sound: Sound, buffer: AudioBuffer): void {
    const { context } = this;
    const { x, y, z } = sound.position;
    // No two knocks are quite alike.
    const playbackRate = sound.pitch * (sound.isLoop ? 1 : 0.93 + 0.14 * Math.random());
    const source = new AudioBufferSourceNode(context, { buffer, loop: sound.isLoop, playbackRate });
    const gain = new GainNode(context, { gain: sound.isLoop ? 0 : sound.volume });
    const panner = new PannerNode(context, { refDistance: NEAR, positionX: x, positionY: y, positionZ: z });
    source.connect(gain).connect(panner).connect(this.master);
    source.onended = () => {
      panner.disconnect();
      if (this.voices.get(sound.voice)?.source === source) this.voices.delete(sound.voice);
    };
    source.start(0, sound.isLoop ? Math.random() * buffer.duration : 0);
    this.voices.set(sound.voice, { source, gain, panner });
    if (sound.isLoop) this.update(sound);
  }

  has(id: number): boolean {
    return this.voices.has(id);
  }

  update({ voice: id, position, volume, pitch }: Sound): void {
    const voice = this.voices.get(id);
    if (!voice) return;
    const { source, gain, panner } = voice;
    this.glide(gain.gain, volume);
    this.glide(source.playbackRate, pitch);
    this.glide(panner.positionX, position.x);
    this.glide(panner.positionY, position.y);
    this.glide(panner.positionZ, position.z);
  }

  stop(id: number): void {
    const voice = this.voices.get(id);
    if (!voice) return;
    this.voices.delete(id);
    this.glide(voice.gain.gain, 0);
    voice.source.stop(this.context.currentTime + 6 * GLIDE);
  }

  stopLoops(): void {
    for (const [id, { source }] of this.voices) if (source.loop) this.stop(id);
  }

  private glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.context.currentTime, GLIDE);
  }

  listenFrom(position: Vec3, forward: Vec3, up: Vec3): void {
    const { listener } = this.context;
    // Firefox has only the older calls.
    if (!listener.positionX) {
      listener.setPosition(position.x, position.y, position.z);
      listener.setOrientation(forward.x, forward.y, forward.z, up.x, up.y, up.z);
      return;
    }
    for (const [name, { x, y, z }] of [
      ['position', position],
      ['forward', forward],
      ['up', up],
    ] as const) {
      listener[`${name}X`].value = x;
      listener[`${name}Y`].value = y;
      listener[`${name}Z`].value = z;
    }
  }

  dispose(): void {
    for (const id of this.voices.keys()) this.stop(id);
    this.output.disconnect();
  }
}
