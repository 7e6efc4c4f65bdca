import { toWorld } from '../../base/pose.js';
import { seededRandom } from '../../base/random.js';
import {
  addScaled,
  copy,
  dot,
  length,
  normalize,
  set,
  subtract,
  times,
  type Vec3,
  vec,
  ZERO,
} from '../../base/vector.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Cue } from '../../runtime/cues.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import { type Burst, colorOf, type Filling, PARTICLE_KINDS, type ParticleKind, type ParticleLook } from './burst.js';
import { type Forces, moveDust, moveSolids } from './motion.js';
import {
  ANGLE,
  COLOR,
  FADE,
  LEADING,
  NEW,
  OPACITY,
  ParticlePool,
  ROW,
  SEED,
  SIZE,
  SPIN,
  STATE,
  VELOCITY,
  WEIGHT,
  X,
} from './pool.js';
import { Surfaces } from './surfaces.js';

const CAPS = { chip: 'particles.maxChips', crumb: 'particles.maxCrumbs', dust: 'particles.maxDust' } as const;
/** Of its size, for a chip or a crumb. */
const RADIUS = 0.3;
/** Dust is a little lighter than air. */
const DUST_WEIGHT = -0.03;
/** A pool keeps its memory through this many steps with nothing in it. */
const IDLE_STEPS = 60;
const HITS_KEPT = 32;

const [place, motion] = [vec(), vec()];

/** Chips, crumbs and dust. They have no bodies, and nothing that is hashed or saved depends on them. */
export class ParticleSystem implements System {
  readonly pools: Record<ParticleKind, ParticlePool> = {
    chip: new ParticlePool(),
    crumb: new ParticlePool(),
    dust: new ParticlePool(),
  };
  readonly random = seededRandom(1);
  private readonly forces: Forces = { gravity: ZERO, timestep: 0, bounce: 0 };
  private readonly scope: Scope;
  private surfaces: Surfaces | undefined;
  private preparedAt = -1;
  private emitted = 0;
  private crumbsThisStep = 0;
  /** Of this step. What crumbles near one is blown away from it. */
  private readonly hits: Cue[] = [];

  constructor(private readonly runtime: Runtime) {
    const { chip, crumb, dust } = this.pools;
    this.scope = runtime.profiler.scope('debris.particles');
    runtime.profiler.addCounters('debris', () => ({
      chips: chip.count,
      crumbs: crumb.count,
      dust: dust.count,
      particlesEmitted: this.emitted,
      particleRays: this.surfaces?.raysCast ?? 0,
    }));
    runtime.cues.listen((cue) => {
      if (cue.event !== 'hit') return;
      this.throwChips(cue);
      if (this.hits.length < HITS_KEPT) this.hits.push(cue);
    });
  }

  /** Whether it is near enough to a viewer for cosmetic debris. */
  isInSight(position: Vec3): boolean {
    return this.runtime.viewers.distanceTo(position) <= this.runtime.settings['debris.maxSpawnDistance'];
  }

  /** At the cap the oldest make way, and a burst that alone would pass it is trimmed. The caller culls by distance. */
  emit(burst: Burst): void {
    const {
      kind,
      radius = 0,
      speed = 0,
      size,
      gravityScale = kind === 'dust' ? DUST_WEIGHT : 1,
      opacity = 0.4,
    } = burst;
    const { random } = this;
    // Bursts and their vectors come in many shapes, which the loop would pay for at each read.
    const look = { color: burst.color, lifetime: burst.lifetime, fadeTime: burst.fadeTime };
    const position = copy(burst.position);
    const direction = copy(burst.direction ?? ZERO);
    const velocity = copy(burst.velocity ?? ZERO);
    const trail = burst.trail && copy(burst.trail);
    const pool = this.pools[kind];
    const cap = this.runtime.settings[CAPS[kind]];
    const count = Math.min(burst.count, cap);
    if (count > 0) pool.trim(cap - count);
    for (let index = 0; index < count; index++) {
      let x = random() - 0.5;
      let y = random() - 0.5;
      let z = random() - 0.5;
      // Mirrored out of the surface, and then leaning away from it.
      const lean =
        0.5 * Math.sqrt(x * x + y * y + z * z) - 2 * Math.min(0, x * direction.x + y * direction.y + z * direction.z);
      x += lean * direction.x;
      y += lean * direction.y;
      z += lean * direction.z;
      const shrink = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
      const out = shrink * radius * Math.sqrt(random());
      const along = trail ? random() : 0;
      const fast = shrink * speed * (0.25 + 0.75 * random());
      place.x = position.x + x * out;
      place.y = position.y + y * out;
      place.z = position.z + z * out;
      if (trail) addScaled(place, trail, along, place);
      motion.x = velocity.x + x * fast;
      motion.y = velocity.y + y * fast;
      motion.z = velocity.z + z * fast;
      const share = random();
      const at = this.launch(pool, look, place, motion, size * (0.45 + 1.3 * share * share), index === 0);
      const { rows } = pool;
      rows[at + WEIGHT] = gravityScale;
      rows[at + OPACITY] = opacity;
      if (kind === 'dust') rows[at + SPIN] *= 0.03;
    }
  }

  get hasRoomForCrumbs(): boolean {
    return this.crumbsThisStep < this.runtime.settings['particles.maxCrumbs'];
  }

  /** Fills a volume with crumbs, on a grid. One with more than the step has room for gets fewer and larger ones. */
  fill(filling: Filling): void {
    const { pose, min, max, contains, velocityAt } = filling;
    const cap = this.runtime.settings['particles.maxCrumbs'];
    const room = cap - this.crumbsThisStep;
    const extent = subtract(max, min);
    const middle = addScaled(min, extent, 0.5);
    const center = toWorld(pose, middle);
    if (room <= 0 || !this.isInSight(center)) return;
    const { spacing, counts } = gridOf(extent, filling.spacing, room);
    const [nx, ny, nz] = counts;
    const { random } = this;
    const before = this.crumbsThisStep;
    const gust = gustAt(center, this.hits);
    const put = (point: Vec3): void => {
      toWorld(pose, point, place);
      // They part a little, or the chunk would fall as one block.
      times(normalize(subtract(place, center, motion), motion), 0.9 * random(), motion);
      set(motion, motion.x + random() - 0.5, motion.y + random() - 0.3, motion.z + random() - 0.5);
      addScaled(motion, gust, 1.4 * random() ** 2, motion);
      if (velocityAt) addScaled(motion, velocityAt(place), 1, motion);
      this.pools.crumb.trim(cap - 1);
      const size = spacing * (0.55 + 0.7 * random());
      this.launch(this.pools.crumb, filling, place, motion, size, this.crumbsThisStep++ === before);
    };
    const point = vec();
    const along = (axis: keyof Vec3, index: number, count: number): number =>
      min[axis] + (extent[axis] * (index + 0.3 + 0.4 * random())) / count;
    for (let cell = 0; cell < nx * ny * nz; cell++) {
      const row = Math.floor(cell / nx);
      set(point, along('x', cell % nx, nx), along('y', Math.floor(row / nz), ny), along('z', row % nz, nz));
      if (!contains || contains(point)) put(point);
    }
    if (this.crumbsThisStep === before) put(middle);
  }

  /** Adds one to any pool, with no regard for caps, and returns its row. */
  launch(pool: ParticlePool, look: ParticleLook, from: Vec3, velocity: Vec3, size: number, isFirst: boolean): number {
    const { lifetime = 3, fadeTime = 1 } = look;
    const at = pool.add(lifetime);
    const { rows } = pool;
    rows[at + X] = from.x;
    rows[at + X + 1] = from.y;
    rows[at + X + 2] = from.z;
    rows[at + VELOCITY] = velocity.x;
    rows[at + VELOCITY + 1] = velocity.y;
    rows[at + VELOCITY + 2] = velocity.z;
    rows[at + FADE] = Math.min(fadeTime, lifetime);
    rows[at + SIZE] = size;
    rows[at + COLOR] = look.color;
    rows[at + SEED] = 0.999 * this.random();
    rows[at + ANGLE] = 6 * this.random();
    rows[at + SPIN] = 30 * (this.random() - 0.5);
    rows[at + WEIGHT] = 1;
    rows[at + STATE] = isFirst ? LEADING : NEW;
    this.emitted++;
    return at;
  }

  private throwChips({ position, normal, velocity, substance, strength, size = 0.3, chips = {} }: Cue): void {
    const { settings } = this.runtime;
    if (!this.isInSight(position)) return;
    const width = Math.min(0.05, 0.012 + 0.09 * size);
    this.emit({
      kind: 'chip',
      position: normal ? addScaled(position, normal, 0.03) : position,
      direction: normal,
      velocity,
      radius: 2 * width,
      speed: Math.min(7, 2 + 0.3 * Math.cbrt(strength)),
      size: width,
      count: chips.count ?? settings['particles.chipCount'],
      lifetime: chips.lifetime ?? settings['particles.chipLifetime'],
      fadeTime: chips.fadeTime ?? settings['particles.chipFadeTime'],
      color: chips.color ?? colorOf(substance),
    });
  }

  afterStep(): void {
    const { pools } = this;
    this.crumbsThisStep = 0;
    this.hits.length = 0;
    if (pools.chip.end + pools.crumb.end + pools.dust.end === 0) return;
    this.scope.begin();
    for (const kind of PARTICLE_KINDS) {
      pools[kind].trim(this.runtime.settings[CAPS[kind]]);
      this.move(pools[kind], kind === 'dust' ? undefined : RADIUS);
    }
    this.scope.end();
  }

  /** Steps any pool, after the world. Solids stay `radius` times their size off the scenery; with none they are dust. */
  move(pool: ParticlePool, radius: number | undefined): void {
    const { physics, settings } = this.runtime;
    const { world, step } = physics;
    if (pool.count === 0) {
      if (step % IDLE_STEPS === 0 && pool.end > 0) pool.release();
      return;
    }
    this.surfaces ??= new Surfaces(world);
    const { forces, surfaces } = this;
    if (this.preparedAt !== step) {
      this.preparedAt = step;
      forces.gravity = world.gravity;
      forces.timestep = world.timestep;
      forces.bounce = settings['particles.bounce'];
      surfaces.beginStep(step, settings['particles.raysPerStep']);
    }
    if (radius === undefined) moveDust(pool, forces, surfaces);
    else physics.vectors.during(() => moveSolids(pool, forces, surfaces, radius, step));
  }

  /** How many seconds before the last step a view is drawing. */
  lagAt(alpha: number): number {
    return (1 - alpha) * this.forces.timestep;
  }

  /** Moves a pool's newest solids on by some steps, after the world's. */
  catchUp(pool: ParticlePool, count: number, steps: number, radius = RADIUS): void {
    const { start } = pool;
    for (let step = 0; step < steps && count > 0 && pool.count > 0; step++) {
      pool.start = pool.end - count * ROW;
      this.move(pool, radius);
      pool.start = start;
    }
  }

  dispose(): void {
    for (const pool of Object.values(this.pools)) {
      pool.trim(0);
      pool.release();
    }
  }
}

/** The velocity that the hit which reaches a point hardest gives to crumbs there. */
function gustAt(point: Vec3, hits: readonly Cue[]): Vec3 {
  let gust: Vec3 = ZERO;
  for (const { position, normal = ZERO, strength } of hits) {
    const away = subtract(point, position);
    const speed = Math.min(10, 0.3 * Math.cbrt(strength)) / (1 + dot(away, away));
    if (speed > length(gust)) gust = times(normalize(addScaled(normalize(away), normal, -1.2)), speed);
  }
  return gust;
}

/** The finest grid of no more than `room` cells, at `least` spacing or wider. */
function gridOf(extent: Vec3, least: number, room: number): { spacing: number; counts: number[] } {
  for (let spacing = least; ; spacing *= 1.1) {
    const counts = [extent.x, extent.y, extent.z].map((width) => Math.max(1, Math.round(width / spacing)));
    if (counts[0] * counts[1] * counts[2] > room) continue;
    return { spacing: Math.min(spacing, Math.max(extent.x, extent.y, extent.z)), counts };
  }
}
