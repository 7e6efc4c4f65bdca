import { type Pose, rotate, toWorld } from '../base/pose.js';
import { add, addScaled, dot, normalize, set, subtract, times, type Vec3, vec } from '../base/vector.js';
import { ANGLE, ParticlePool, SPIN, TAG } from '../debris/particles/pool.js';
import { ParticleSystem } from '../debris/particles/system.js';
import type { Drift } from '../physics/body.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Crack } from './damage.js';
import { MAX_RINGS, MAX_SPOKES } from './options.js';
import type { Pane } from './pane.js';
import { between, gap, middleOf, type Point } from './polygon.js';
import { cellsOf, webOf } from './web.js';

/** A break whose shards have yet to start, with the pane as it was then. */
interface Burst {
  readonly crack: Crack;
  readonly pose: Pose;
  readonly drift: Drift;
  readonly step: number;
}

/** The glass between some cracks. */
interface Cell {
  readonly corners: readonly Point[];
  readonly middle: Point;
  /** Of its middle, over the pane's plane. */
  readonly height: number;
}

/** The shards of one broken pane. */
export interface Emitter {
  readonly index: number;
  /** Undefined while it is spare, so that a disposed pane can be collected. */
  pane: Pane | undefined;
  type: Pane['plan']['type'];
  /** The pane's axes in the world when it broke: across, up and its normal. */
  axes: Vec3[];
  /** Each shard's corners, around its own middle. */
  shapes: (readonly Point[])[];
  live: number;
}

/** A shard's tag is its emitter's index times this, plus its own. */
export const TAGS = MAX_SPOKES * MAX_RINGS;
/** The most that a queued burst is moved on. */
const MAX_CATCH_UP = 0.25;
const FADE = 1;
/** A particle's row holds whole numbers up to this. */
const MAX_TAG = 2 ** 24;
/** Shards lie this far off the ground. */
const CLEARANCE = 0.006;
/** The grains that fly with the shards: how many in a square meter and in one break, and their width. */
const GRAINS = {
  tempered: { density: 600, most: 1200, size: 0.017 },
  laminated: { density: 50, most: 150, size: 0.012 },
};

const [outward, own] = [vec(), vec()];
const flight = { position: vec(), velocity: vec(), nearness: 0 };

/** The shards of all panes, as particles. */
export class Shards {
  readonly pool = new ParticlePool();
  readonly emitters: Emitter[] = [];
  readonly waiting = new Map<Pane, Burst>();
  readonly emitterOf = new Map<Pane, Emitter>();
  private readonly spare: Emitter[] = [];
  /** The tag of each broken pane's grains, among all other crumbs. */
  private readonly grainTags = new WeakMap<Pane, number>();
  private lastGrainTag = 0;
  private readonly particles: ParticleSystem;

  constructor(private readonly runtime: Runtime) {
    this.particles = runtime.system(ParticleSystem);
    this.pool.onEnd = (at) => {
      const emitter = this.emitterAt(at);
      if (--emitter.live > 0) return;
      this.emitterOf.delete(emitter.pane as Pane);
      emitter.pane = undefined;
      emitter.shapes = [];
      this.spare.push(emitter);
    };
  }

  emitterAt(at: number): Emitter {
    return this.emitters[Math.floor(this.pool.rows[at + TAG] / TAGS)];
  }

  queue(pane: Pane, crack: Crack): void {
    const pose = pane.pose();
    if (this.runtime.settings['glass.shardScale'] === 0) return;
    if (!this.particles.isInSight(toWorld(pose, pane.plan.sheet.center))) return;
    this.waiting.set(pane, { crack, pose, drift: pane.mount.body.readDrift(), step: this.runtime.physics.step + 1 });
  }

  /** Takes back a pane's shards and grains, flying or waiting. */
  recall(pane: Pane): void {
    const [emitter, tag] = [this.emitterOf.get(pane), this.grainTags.get(pane)];
    this.waiting.delete(pane);
    this.grainTags.delete(pane);
    if (emitter) this.pool.removeTagged(emitter.index * TAGS, TAGS);
    if (tag) this.particles.pools.crumb.removeTagged(tag, 1);
  }

  get isIdle(): boolean {
    return this.pool.end === 0 && this.waiting.size === 0;
  }

  step(): void {
    const { settings } = this.runtime;
    let room = settings['glass.burstsPerFrame'] || Infinity;
    for (const [pane, burst] of this.waiting) {
      if (room-- === 0) break;
      this.waiting.delete(pane);
      this.start(pane, burst);
    }
    this.pool.trim(settings['glass.maxLiveShards'] || Infinity);
    this.particles.move(this.pool, 1);
  }

  private start(pane: Pane, burst: Burst): void {
    const { pool, particles } = this;
    const { settings, physics } = this.runtime;
    const { sheet, spokes, rings, color, shardLifetime } = pane.plan;
    const cells = cellsOf(sheet, webOf(sheet, burst.crack.point, spokes, rings)).map((corners): Cell => {
      const middle = middleOf(corners);
      return { corners, middle, height: dot(sheet.lift(middle), sheet.normal) };
    });
    const cap = settings['glass.maxLiveShards'] || Infinity;
    const count = Math.min(cap, Math.round(cells.length * settings['glass.shardScale']));
    if (count === 0) return;
    pool.trim(cap - count);
    const emitter = this.takeEmitter(pane, burst.pose, count);
    for (let index = 0; index < count; index++) {
      const { corners, middle, height } = cells[Math.floor((index * cells.length) / count)];
      const { position, velocity, nearness } = this.flightOf(pane, burst, middle, height);
      const look = { color, lifetime: shardLifetime * (1 - 0.2 * particles.random()), fadeTime: FADE };
      const at = particles.launch(pool, look, position, velocity, CLEARANCE, index === 0);
      pool.rows[at + TAG] = emitter.index * TAGS + index;
      pool.rows[at + ANGLE] = 0;
      pool.rows[at + SPIN] *= 0.2 + nearness;
      emitter.shapes.push(corners.map(([u, v]) => [u - middle[0], v - middle[1]]));
    }
    const steps = Math.min(physics.step - burst.step, Math.round(MAX_CATCH_UP / physics.world.timestep));
    particles.catchUp(pool, count, steps, 1);
    const grains = this.scatterGrains(pane, burst, cells);
    particles.catchUp(particles.pools.crumb, grains, steps);
  }

  private takeEmitter(pane: Pane, { rotation }: Pose, live: number): Emitter {
    const { across, up, normal } = pane.plan.sheet;
    const fresh = {
      pane,
      type: pane.plan.type,
      axes: [across, up, normal].map((axis) => rotate(rotation, axis)),
      shapes: [],
      live,
    };
    const emitter = Object.assign(this.spare.pop() ?? { index: this.emitters.length }, fresh);
    this.emitters[emitter.index] = emitter;
    this.emitterOf.set(pane, emitter);
    return emitter;
  }

  /** Glass near the hit is driven on with it. The rest mostly falls. The answer is good until the next call. */
  private flightOf(
    pane: Pane,
    { crack, pose, drift }: Burst,
    point: Point,
    height: number,
  ): { position: Vec3; velocity: Vec3; nearness: number } {
    const { sheet } = pane.plan;
    const { random } = this.particles;
    const nearness = 1 / (1 + (gap(point, crack.point) / (0.15 + 0.2 * sheet.radius)) ** 2);
    times(sheet.across, point[0] - crack.point[0], outward);
    normalize(addScaled(outward, sheet.up, point[1] - crack.point[1], outward), outward);
    set(own, 0.7 * (random() - 0.5), 0.7 * (random() - 0.5), 0.7 * (random() - 0.5));
    addScaled(own, sheet.normal, crack.push * (0.1 + nearness) * (0.35 + 0.9 * random()), own);
    addScaled(own, outward, Math.abs(crack.push) * 0.55 * nearness * random(), own);
    const { position, velocity } = flight;
    addScaled(times(sheet.across, point[0], position), sheet.up, point[1], position);
    toWorld(pose, addScaled(position, sheet.normal, height, position), position);
    drift.at(subtract(position, drift.center, velocity), velocity);
    add(velocity, rotate(pose.rotation, own, own), velocity);
    flight.nearness = nearness;
    return flight;
  }

  /** Returns how many there are. The small cells at the hit get more than their share. */
  private scatterGrains(pane: Pane, burst: Burst, cells: readonly Cell[]): number {
    const { particles } = this;
    const { settings } = this.runtime;
    const { type, sheet, color, shardLifetime } = pane.plan;
    const { density, most, size } = GRAINS[type];
    const { random } = particles;
    const cap = settings['particles.maxCrumbs'];
    const count = Math.min(cap, Math.round(Math.min(most, density * sheet.area) * settings['glass.shardScale']));
    const { crumb } = particles.pools;
    crumb.trim(cap - count);
    this.lastGrainTag = 1 + (this.lastGrainTag % MAX_TAG);
    this.grainTags.set(pane, this.lastGrainTag);
    const look = { color, lifetime: shardLifetime, fadeTime: FADE };
    for (let index = 0; index < count; index++) {
      const { corners, middle, height } = cells[Math.floor(random() ** 0.6 * cells.length)];
      const corner = Math.floor(random() * corners.length);
      const onEdge = between(corners[corner], corners[(corner + 1) % corners.length], random());
      const { position, velocity } = this.flightOf(pane, burst, between(middle, onEdge, Math.sqrt(random())), height);
      const at = particles.launch(crumb, look, position, velocity, size * (0.5 + random()), index === 0);
      crumb.rows[at + TAG] = this.lastGrainTag;
    }
    return count;
  }
}
