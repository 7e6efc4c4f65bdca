// Renders Spall's sounds offline, through the real table, scheduler and player.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, feedback, init } from 'spall';
import { DestructionView, playSounds } from 'spall/three';
import { PerspectiveCamera } from 'three';

await Promise.all([init(), RAPIER.init()]);

// The player varies each sound's pitch and take by lot. The middle keeps the measures steady.
Math.random = () => 0.5;

const RATE = 44_100;
/** Seconds in which the browser's compressor settles. */
const LEAD = 0.5;
const OCTAVES = [100, 200, 400, 800, 1600, 3200, 6400, 12_800];

/** `play(cue, step)` is called before each of the steps, which keep time with the audio. Returns both channels. */
async function record(seconds, play, { steps = 1, settings, turn = 0, ...options } = {}) {
  const context = new OfflineAudioContext(2, RATE * (LEAD + seconds), RATE);
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const view = new DestructionView(destruction);
  playSounds(view, { context, ...options });
  view.update(new PerspectiveCamera().rotateY(turn));
  const effects = feedback(destruction);
  const cue = (given) =>
    effects.cue({ event: 'hit', substance: 'wood', strength: 5000, position: [0, 0, -3], ...given });
  for (let step = 0; step < steps; step++) {
    context.suspend(LEAD + step / 60).then(() => {
      play(cue, step);
      destruction.step();
      context.resume();
    });
  }
  const buffer = await context.startRendering();
  view.dispose();
  destruction.dispose();
  world.free();
  return [0, 1].map((channel) => buffer.getChannelData(channel).slice(LEAD * RATE));
}

const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
const energyOf = (samples) => samples.reduce((sum, sample) => sum + sample * sample, 0);

/** The share of its energy in each octave, by the browser's own filters. */
async function spectrumOf(samples) {
  const context = new OfflineAudioContext(OCTAVES.length, samples.length, RATE);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  const merger = new ChannelMergerNode(context, { numberOfInputs: OCTAVES.length });
  for (const [band, frequency] of OCTAVES.entries()) {
    const filter = () => new BiquadFilterNode(context, { type: 'bandpass', frequency, Q: 1.4 });
    source.connect(filter()).connect(filter()).connect(merger, 0, band);
  }
  merger.connect(context.destination);
  source.start();
  const bands = await context.startRendering();
  const energies = OCTAVES.map((_, band) => energyOf(bands.getChannelData(band)));
  return energies.map((energy) => energy / energies.reduce((sum, one) => sum + one));
}

async function substances(event, names) {
  const measures = {};
  for (const substance of names) {
    const [samples] = await record(1.6, (cue) => cue({ event, substance }));
    measures[substance] = { peak: peakOf(samples), spectrum: await spectrumOf(samples) };
  }
  return measures;
}

/** Every sound at the listener's ear, in each step, with or without the cap on a step's sounds. */
async function storm(names, maxSoundsPerFrame) {
  const play = (cue) => {
    for (const substance of names)
      for (const event of ['hit', 'break', 'crumble']) cue({ event, substance, position: [0.1, 0, 0] });
  };
  const channels = await record(1, play, { steps: 30, settings: { 'feedback.maxSoundsPerFrame': maxSoundsPerFrame } });
  const nearLimit = channels[1].filter((sample) => Math.abs(sample) > 0.9).length / RATE;
  return { peak: Math.max(...channels.map(peakOf)), nearLimit };
}

async function levels() {
  const tone = new AudioBuffer({ length: RATE / 4, sampleRate: RATE });
  tone.copyToChannel(
    Float32Array.from({ length: RATE / 4 }, (_, at) => 0.1 * Math.sin(at / 10)),
    0,
  );
  const at = async (position, options) => {
    const channels = await record(0.3, (cue) => cue({ position }), { sounds: { 'wood-hit': tone }, ...options });
    return channels.map(peakOf);
  };
  const rolling = (cue, step) => step < 20 && cue({ event: 'roll', substance: 'dust', strength: 16, key: 1 });
  const [loop] = await record(1, rolling, { steps: 40 });
  return {
    near: await at([0, 0, -5]),
    far: await at([0, 0, -50]),
    quiet: await at([0, 0, -5], { volume: 0.5 }),
    right: await at([5, 0, 0]),
    turnedAround: await at([5, 0, 0], { turn: Math.PI }),
    loop: [loop.subarray(0.25 * RATE, 0.3 * RATE), loop.subarray(0.8 * RATE)].map(peakOf),
  };
}

export async function measure(names) {
  const sounds = {};
  for (const event of ['hit', 'break', 'crumble']) sounds[event] = await substances(event, names);
  return { sounds, storms: [await storm(names, 2), await storm(names, 0)], levels: await levels() };
}
