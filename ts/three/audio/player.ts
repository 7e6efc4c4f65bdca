import { type Camera, type Object3D, Vector3 } from 'three';
import { checkOptions, invalid, isObject, readNumber } from '../../base/check.js';
import type { Destruction } from '../../destruction.js';
import { feedback } from '../../feedback/index.js';
import type { DestructionEvents } from '../../runtime/events.js';
import { type Feature, Features } from '../features.js';
import type { DestructionView } from '../view.js';
import { defaultTakes, prepareDefaults } from './library.js';
import { Mixer } from './mixer.js';

export interface SoundOptions {
  /** Default: one of its own, made at the first click or key press, since browsers allow no sound before. */
  context?: BaseAudioContext;
  /** A node of that context. Default: the speakers. */
  destination?: AudioNode;
  /** Default 1. */
  volume?: number;
  /** By the names in the feedback table, in place of the default sounds or beside them. Several takes are drawn by lot. */
  sounds?: Record<string, AudioBuffer | readonly AudioBuffer[]>;
}

export interface SoundPlayer {
  volume: number;
  /** Puts the ears at an object, looking down its -Z. With a view, that is done for its camera at each update. */
  listenFrom(object: Object3D): void;
  dispose(): void;
}

const GESTURES = ['pointerdown', 'pointerup', 'keydown'];
/** Loops stop when the game has not stepped for this long, in milliseconds. */
const PAUSE = 400;

class Player implements SoundPlayer {
  private mixer: Mixer | undefined;
  private level: number;
  private readonly sounds: Map<string, readonly AudioBuffer[]>;
  private readonly ears = [new Vector3(), new Vector3(0, 0, -1), new Vector3(0, 1, 0)] as const;
  private readonly cleanUps: (() => void)[] = [];
  private pauseTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(destruction: Destruction, options: SoundOptions) {
    checkOptions('playSounds()', options, ['context', 'destination', 'volume', 'sounds']);
    const { destination, context = destination?.context, sounds = {} } = options;
    this.level = readVolume(options.volume ?? 1);
    this.sounds = readSounds(sounds);
    if (context !== undefined && typeof context?.createGain !== 'function')
      throw invalid('context', 'an AudioContext', context);
    if (destination !== undefined && (!context || destination?.context !== context))
      throw invalid('destination', 'a node of the context', destination);
    feedback(destruction);
    this.cleanUps.push(destruction.on('sound', (sound) => this.play(sound)));
    if (context) this.open(context, destination);
    else if (typeof AudioContext !== 'undefined') this.waitForGesture();
  }

  get volume(): number {
    return this.level;
  }

  set volume(volume: number) {
    this.level = readVolume(volume);
    if (this.mixer) this.mixer.master.gain.value = volume;
  }

  private waitForGesture(): void {
    let context: AudioContext | undefined;
    const wake = (): void => {
      if (navigator.userActivation?.hasBeenActive === false) return;
      context ??= new AudioContext();
      if (!this.mixer) this.open(context);
      if (context.state !== 'running') context.resume().catch(() => {});
    };
    if (navigator.userActivation?.hasBeenActive) wake();
    for (const gesture of GESTURES) addEventListener(gesture, wake, true);
    this.cleanUps.push(() => {
      for (const gesture of GESTURES) removeEventListener(gesture, wake, true);
      context?.close();
    });
  }

  private open(context: BaseAudioContext, destination: AudioNode = context.destination): void {
    this.mixer = new Mixer(context, destination);
    this.mixer.master.gain.value = this.level;
    this.cleanUps.push(prepareDefaults());
    this.mixer.listenFrom(...this.ears);
  }

  private play(sound: DestructionEvents['sound']): void {
    const { mixer } = this;
    if (!mixer) return;
    // What was started in a suspended context would all sound at once when it resumed.
    const isAudible = mixer.context.state === 'running' || mixer.context instanceof OfflineAudioContext;
    if (sound.action === 'stop') mixer.stop(sound.voice);
    else if (mixer.has(sound.voice)) mixer.update(sound);
    else if (isAudible) {
      const takes = this.sounds.get(sound.name) ?? defaultTakes(sound.name);
      if (takes.length > 0) mixer.start(sound, takes[Math.floor(Math.random() * takes.length)]);
    }
    if (!sound.isLoop) return;
    clearTimeout(this.pauseTimer);
    this.pauseTimer = setTimeout(() => mixer.stopLoops(), PAUSE);
  }

  listenFrom(object: Object3D): void {
    if (!object?.isObject3D) throw invalid('The listener', 'a THREE.Object3D, such as the camera', object);
    const [position, forward, up] = this.ears;
    object.getWorldPosition(position);
    forward.setFromMatrixColumn(object.matrixWorld, 2).negate();
    up.setFromMatrixColumn(object.matrixWorld, 1);
    this.mixer?.listenFrom(position, forward, up);
  }

  dispose(): void {
    clearTimeout(this.pauseTimer);
    this.mixer?.dispose();
    this.mixer = undefined;
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
  }
}

/** Keeps the ears of a view's players at its camera. */
class Ears implements Feature {
  readonly players: Player[] = [];

  constructor(
    _view: Object3D,
    readonly destruction: Destruction,
  ) {}

  update(camera: Camera): void {
    for (const player of this.players) player.listenFrom(camera);
  }

  dispose(): void {
    for (const player of this.players) player.dispose();
  }
}

/** Turns on `feedback`, and plays its sounds from where they happen. A view's player is disposed with it. */
export function playSounds(source: DestructionView | Destruction, options: SoundOptions = {}): SoundPlayer {
  if (!(source as Object3D)?.isObject3D) return new Player(source as Destruction, options);
  const { players, destruction } = Features.of(source, Ears);
  return players[players.push(new Player(destruction, options)) - 1];
}

function readVolume(volume: number): number {
  return readNumber('volume', volume, { min: 0, max: 100 });
}

function readSounds(sounds: NonNullable<SoundOptions['sounds']>): Map<string, readonly AudioBuffer[]> {
  if (!isObject(sounds)) throw invalid('sounds', 'an object', sounds);
  const lists = Object.entries(sounds).map(([name, given]) => {
    const takes = [given].flat();
    if (takes.every((take) => typeof take?.getChannelData === 'function')) return [name, takes] as const;
    throw invalid(`sounds.${name}`, 'an AudioBuffer or an array of them', given);
  });
  return new Map(lists);
}
