import {
  AGE,
  COLOR,
  LIFETIME,
  presenceOf,
  RESTING,
  ROW,
  SIZE,
  STATE,
  TAG,
  VELOCITY,
  X,
} from '../../ts/debris/particles/pool.ts';
import { ParticleSystem } from '../../ts/debris/particles/system.ts';
import { TAGS } from '../../ts/glass/shards.ts';
import { GlassSystem } from '../../ts/glass/system.ts';
import { Runtime } from '../../ts/runtime/runtime.ts';

/** A pool's particles as plain objects, oldest first. */
export function listOf({ rows, start, end }, more = () => ({})) {
  const list = [];
  for (let at = start; at < end; at += ROW) {
    if (rows[at + LIFETIME] === 0) continue;
    const [x, y, z] = rows.subarray(at + X, at + X + 3);
    const [vx, vy, vz] = rows.subarray(at + VELOCITY, at + VELOCITY + 3);
    const [age, size, color] = [rows[at + AGE], rows[at + SIZE], rows[at + COLOR]];
    list.push({
      x,
      y,
      z,
      vx,
      vy,
      vz,
      age,
      size,
      color,
      presence: presenceOf(rows, at),
      rests: rows[at + STATE] === RESTING,
      ...more(at),
    });
  }
  return list;
}

export const particlesOf = (destruction, kind) => listOf(Runtime.of(destruction).system(ParticleSystem).pools[kind]);

/** Each shard in the world, oldest first, with its pane and its outline. */
export function shardsOf(destruction) {
  const { shards } = Runtime.of(destruction).system(GlassSystem);
  return listOf(shards.pool, (at) => {
    const { pane, shapes } = shards.emitterAt(at);
    return { pane, shape: shapes[shards.pool.rows[at + TAG] % TAGS] };
  });
}
