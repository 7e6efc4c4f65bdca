// One long game in rounds. A round makes random calls, then disposes all that it made, and must leave nothing behind.
import { setSurface } from 'spall/vehicle';
import { CALLS, OPENING } from './calls.js';
import { check, checkBodies, checkEmpty, checkNumbers, checkParts } from './checks.js';
import { connect } from './connection.js';
import { createDice } from './dice.js';
import { End } from './end.js';

export const EVENTS = [
  'damage',
  'break',
  'crumble',
  'strain',
  'sound',
  'respawn',
  'repair',
  'dent',
  'scrape',
  'part',
  'dirt',
];
const LEVEL_OF_DETAIL = ['set lod.distance 10', 'set lod.crowding 0.5', 'set lod.freezeAfter 0.1'];
const PLAY_STEPS = 400;
/** For particles to end, or a client to catch up. */
const MOST_WAITING_STEPS = 1500;
const NOTES_KEPT = 30;

export class Soak {
  steps = 0;
  made = 0;
  /** How often each call was made and each event heard. */
  tally = {};
  plans = new Map();
  afterNextStep = [];
  #notes = [];
  #isPlaying = false;

  constructor(rapier, seed) {
    this.dice = createDice(seed);
    this.ends = [new End(rapier), new End(rapier)];
    [this.game] = this.ends;
    for (const { destruction } of this.ends) for (const type of EVENTS) this.#listen(destruction, type);
  }

  #listen(destruction, type) {
    return destruction.on(type, (event) => {
      this.tally[type] = (this.tally[type] ?? 0) + 1;
      checkNumbers(event, `The event ${type}`);
      // A listener may call anything.
      if (this.#isPlaying && type !== 'sound' && this.dice.chance(0.03)) this.#call(this.dice.pick(CALLS), type);
    });
  }

  note(text) {
    this.#notes.push(`${this.steps}: ${text}`);
    if (this.#notes.length > NOTES_KEPT) this.#notes.shift();
  }

  someThing(end = this.game) {
    return this.dice.pick(
      [...end.things.values()].filter((thing) => end.isAlive(thing) && thing.body?.isValid() !== false),
    );
  }

  placeOf(thing) {
    const { x, y, z } = thing?.body?.translation() ?? {};
    const center =
      x === undefined ? (thing?.plan.position.with(1, thing.plan.position[1] + 0.5) ?? this.dice.place()) : [x, y, z];
    return this.dice.near(center);
  }

  command(destruction, line) {
    this.note(line);
    const answer = destruction.command(line);
    check(!/NaN|Infinity|undefined/.test(answer), () => `"${line}" answered ${answer.slice(0, 2000)}`);
  }

  #call(call, event) {
    this.note(event ? `${call.name}, on ${event}` : call.name);
    this.tally[call.name] = (this.tally[call.name] ?? 0) + 1;
    checkNumbers(call(this), `The result of ${call.name}`);
  }

  #step() {
    const { dice, game, client, link } = this;
    // A frame may hold several steps.
    const alpha = dice.maybe(dice.between(0, 1), 0.25);
    game.step(alpha);
    link?.step(alpha);
    for (const work of this.afterNextStep.splice(0)) work();
    this.steps++;
    if (this.steps % 8 > 0) return;
    for (const end of client ? [game, client] : [game]) {
      checkBodies(end);
      if (this.steps % 64 > 0) continue;
      checkParts({ world: end.world, things: new Map([...end.things].filter(([, thing]) => end.isAlive(thing))) });
      checkNumbers(end.destruction.stats(), 'stats()');
      end.view.update(end.camera);
      end.buffers.meet(end.scene);
    }
  }

  /** Steps until `complaint` has none. */
  #waitOut(complaint) {
    for (let waited = 0; complaint(); waited += 20) {
      check(waited < MOST_WAITING_STEPS, complaint);
      for (let step = 0; step < 20; step++) this.#step();
    }
  }

  #play() {
    const { dice, game } = this;
    const stopListening = dice.chance(0.3) ? this.#listen(game.destruction, 'contact') : undefined;
    if (dice.chance(0.3)) this.command(game.destruction, 'profile low');
    if (dice.chance(0.5)) for (const line of LEVEL_OF_DETAIL) this.command(game.destruction, line);
    this.#isPlaying = true;
    for (const call of OPENING) this.#call(call);
    for (let step = 0; step < PLAY_STEPS; step++) {
      // Calls come in bursts, since those in one step and the next are the likeliest to clash.
      if (dice.chance(step % 100 < 12 ? 0.45 : 0.01)) {
        do this.#call(dice.pick(CALLS));
        while (dice.chance(0.4));
      }
      this.#step();
    }
    this.#isPlaying = false;
    stopListening?.();
    for (const { destruction } of this.ends) {
      for (const line of ['reset', 'profile none', 'show none', 'trace stop']) destruction.command(line);
    }
  }

  #round() {
    const { dice, game, ends } = this;
    if (dice.chance(0.15)) {
      this.note('a client joins');
      this.client = ends[1];
      this.link = connect(game, this.client, (id) => this.plans.get(id), dice.whole(1e6));
    }
    this.#play();
    if (this.link) {
      // Or else dirt would never stop changing.
      setSurface(game.destruction, game.ground, null);
      this.#waitOut(() => ends[1].destruction.hash() !== game.destruction.hash() && 'The client never agrees.');
      this.tally.agreed = (this.tally.agreed ?? 0) + 1;
      this.link.dispose();
    }
    const used = this.client ? ends : [game];
    this.link = this.client = this.saved = undefined;
    this.plans.clear();
    const losesView = dice.chance(0.04);
    for (const end of used) {
      if (losesView) this.#dropView(end);
      end.clear();
      if (losesView) end.makeView();
    }
    this.link = used[1] && { step: (alpha) => used[1].step(alpha) };
    this.#waitOut(() => {
      for (const end of used) end.view.update(end.camera);
      const left = used.flatMap(checkEmpty);
      return left.length > 0 && `These are left: ${left.join('; ')}.`;
    });
    this.link = undefined;
  }

  #dropView({ view, buffers }) {
    view.removeFromParent().dispose();
    const held = [...new Set(buffers.held.values())];
    check(held.length === 0, () => `A disposed view has not freed: ${held.join(', ')}.`);
  }

  round() {
    try {
      this.#round();
    } catch (error) {
      error.message += `\nAt step ${this.steps}, after:\n${this.#notes.join('\n')}`;
      throw error;
    }
  }

  dispose() {
    for (const end of this.ends) {
      this.#dropView(end);
      end.destruction.dispose();
      end.world.free();
    }
  }
}
