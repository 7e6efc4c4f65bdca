import { copy, times, vec } from '../base/vector.js';
import { colorOf } from '../debris/particles/burst.js';
import { ParticleSystem } from '../debris/particles/system.js';
import type { Scope } from '../diagnostics/profiler.js';
import type { Cue } from '../runtime/cues.js';
import type { Entity } from '../runtime/entity.js';
import type { DestructionEvents } from '../runtime/events.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';
import { defaultRows } from './default-rows.js';
import { SoundScheduler } from './scheduler.js';
import { findRow, type Row, readRows } from './table.js';

const UP = vec(0, 1, 0);
/** Steps for which a loop outlasts the time that it was given, so that a late renewal leaves no gap. */
const GRACE_STEPS = 2.5;
/** Of a moving thing's velocity, for what it throws up. */
const CARRIED = 0.3;
/** Past this many meters a stream of particles thins out, so that distant cars do not use up the cap. */
const FULL_DENSITY_RANGE = 12;

/** Turns cues into sounds and particles, by a table. */
export class FeedbackSystem implements System {
  readonly defaults = readRows(defaultRows());
  /** The game's own, which come first. */
  rows: Row[] = [];
  usesDefaults = true;
  depths: readonly boolean[] = [];
  hearsContacts: boolean | undefined;
  private readonly scheduler: SoundScheduler;
  private readonly particles: ParticleSystem;
  private readonly scope: Scope;
  private readonly contacts: DestructionEvents['contact'][] = [];
  /** Those with a cue of their own in this step. */
  private readonly cued = new Set<Entity | undefined>();
  private listeners: (() => void)[] = [];
  private effects = 0;

  constructor(private readonly runtime: Runtime) {
    const { settings, events, profiler } = runtime;
    const scheduler = new SoundScheduler(settings, (sound) => events.emit('sound', sound));
    this.scheduler = scheduler;
    this.particles = runtime.system(ParticleSystem);
    this.scope = profiler.scope('feedback.schedule');
    profiler.addCounters('feedback', () => ({
      voices: scheduler.voices.size,
      queuedSounds: scheduler.queue.length,
      soundsStarted: scheduler.started,
      soundsDropped: scheduler.dropped,
      effects: this.effects,
    }));
    const cueScope = profiler.scope('feedback.cues');
    runtime.cues.listen((cue) => {
      // Loops come by the hundred, within the scope of what sends them.
      if (cue.key !== undefined) return this.answer(cue);
      cueScope.begin();
      if (this.contacts.length > 0) this.cued.add(cue.entity);
      this.answer(cue);
      cueScope.end();
    });
  }

  /** Whether collisions that do no damage count as hits, and scraping is heard. Reading them has a cost. */
  hearContacts(isOn: boolean): void {
    const { events, settings } = this.runtime;
    this.hearsContacts = isOn;
    for (const stop of this.listeners) stop();
    const scrape = ({ entity, position, speed }: DestructionEvents['scrape']): void => {
      const seconds = settings['dents.scrapeInterval'];
      this.answer({ event: 'scrape', substance: 'metal', strength: speed, position, entity, key: entity, seconds });
    };
    this.listeners = isOn
      ? [events.on('contact', (contact) => this.contacts.push(contact)), events.on('scrape', scrape)]
      : [];
  }

  answer(cue: Cue): void {
    const own = findRow(this.rows, cue);
    const likeness = own ? undefined : cue.likeness;
    const row =
      own ?? (this.usesDefaults ? findRow(this.defaults, likeness ? { ...cue, ...likeness } : cue) : undefined);
    if (!row) return;
    const depth = this.depths.length > 0 || row.depths ? cue.depth?.() : undefined;
    if (depth !== undefined && (this.depths[depth] === false || row.depths?.[depth] === false)) return;
    const { settings, viewers, events } = this.runtime;
    const distance = viewers.distanceTo(cue.position);
    const share = Math.min(1, cue.strength / (row.fullStrength ?? cue.strength)) || Number(!row.fullStrength);
    // Joules span many orders, and speeds do not.
    const gain = cue.key === undefined ? Math.cbrt(share) : share;
    const isSeen = distance <= Math.min(settings['feedback.maxEffectDistance'], settings['debris.maxSpawnDistance']);
    if (isSeen && row.effects.length > 0) this.show(row, cue, gain, distance, likeness?.color);
    if (!cue.isSilent && distance <= settings['feedback.maxAudibleDistance'] && events.isHeard('sound'))
      this.sound(row, cue, gain, distance);
  }

  private show({ effects }: Row, cue: Cue, gain: number, distance: number, color?: number): void {
    const { position, normal, size = 0, velocity, seconds = 0 } = cue;
    const isLoop = cue.key !== undefined;
    const density = Math.min(1, (FULL_DENSITY_RANGE / distance) ** 2);
    this.effects++;
    for (const effect of effects) {
      const wanted = effect.count * gain;
      const count = isLoop ? Math.floor(wanted * seconds * density + this.particles.random()) : Math.ceil(wanted);
      // A large break raises a large cloud.
      const growth = effect.kind === 'dust' && size > 0 ? Math.min(2.5, Math.max(0.4, Math.sqrt(size / 0.5))) : 1;
      if (count === 0) continue;
      // Spreading the effect in would cost more than the particles do.
      this.particles.emit({
        kind: effect.kind,
        gravityScale: effect.gravityScale,
        opacity: effect.opacity,
        lifetime: effect.lifetime,
        fadeTime: effect.fadeTime,
        position,
        count,
        color: color ?? effect.color ?? colorOf(cue.substance),
        size: effect.size * growth,
        speed: effect.speed * growth * (0.4 + 0.6 * gain),
        radius: effect.radius ?? size / 2,
        direction: normal ?? (isLoop ? UP : undefined),
        velocity: velocity && isLoop ? times(velocity, CARRIED) : velocity,
        trail: velocity && isLoop ? times(velocity, -seconds) : undefined,
      });
    }
  }

  private sound(row: Row, cue: Cue, gain: number, distance: number): void {
    if (row.sound === undefined) return;
    const { event, substance, strength, entity, key, seconds = 0 } = cue;
    const isLoop = key !== undefined;
    const pitch = row.pitch * (isLoop ? 0.7 + 0.5 * gain : 1);
    this.scheduler.offer({
      row,
      sound: {
        name: row.sound,
        position: copy(cue.position),
        volume: row.volume * gain,
        pitch,
        event,
        substance,
        strength,
        entity,
      },
      distance,
      seconds: isLoop ? seconds + GRACE_STEPS * this.runtime.physics.world.timestep : row.seconds,
      key,
    });
  }

  afterStep(): void {
    const { scheduler, contacts, cued } = this;
    if (contacts.length + scheduler.voices.size + scheduler.queue.length === 0) return;
    this.scope.begin();
    for (const { entity, position, normal, energy } of contacts) {
      const substance = (entity as { substanceName?: string }).substanceName ?? 'concrete';
      if (!cued.has(entity))
        this.answer({ event: 'hit', substance, strength: energy, position, normal: times(normal, -1), entity });
    }
    contacts.length = 0;
    cued.clear();
    scheduler.step(this.runtime.physics.world.timestep);
    this.scope.end();
  }
}
