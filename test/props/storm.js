// A seeded storm of breaks, for Node and for Chromium. It imports nothing of vitest.
import { fracture } from 'spall';
import { breakableFence, breakableGlass, toMeshData } from 'spall/three';
import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three';
import { seeded } from '../support/random.js';

/** Each counter that has a cap, and its setting. */
const CAPS = [
  ['debris', 'bodies', 'debris.maxBodies'],
  ['debris', 'live', 'debris.maxLive'],
  ['debris', 'persistent', 'debris.maxPersistent'],
  ['debris', 'fading', 'debris.maxFading'],
  ['debris', 'chips', 'particles.maxChips'],
  ['debris', 'crumbs', 'particles.maxCrumbs'],
  ['debris', 'dust', 'particles.maxDust'],
  ['glass', 'shards', 'glass.maxLiveShards'],
];

export const STORM_SETTINGS = {
  'debris.maxBodies': 48,
  'debris.maxLive': 24,
  'debris.maxPersistent': 12,
  'debris.maxFading': 40,
  'debris.lifetime': 1,
  'debris.fadeTime': 0.3,
  'particles.maxChips': 100,
  'particles.maxCrumbs': 300,
  'particles.maxDust': 30,
  'glass.maxLiveShards': 100,
};

/**
 * Breaks crates, fence units, panes and blocks, some fifty in a step, and then disposes them and lets all settle.
 * Returns the breaks, and the most of each cap that was in use after any step, as a share of it.
 */
export function storm({ destruction, world, view, frame }, breaks, seed) {
  const random = seeded(seed);
  const material = new MeshBasicMaterial();
  const [cube, sheet] = [new BoxGeometry(0.5, 0.5, 0.5), new BoxGeometry(1, 1, 0.01)];
  const asset = fracture(toMeshData(new Mesh(cube, material)).mesh, { pieces: 4 });
  const placed = (geometry, x, z) => new Mesh(geometry, material).translateX(x).translateY(0.5).translateZ(z);
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

  const crates = many(90, (at) => {
    const prop = { burst: 2, respawn: 0.05, persistent: at % 3 === 0 };
    const options = { fracture: asset, prop, crumbleParticles: at % 10 === 1 };
    return view.breakable(placed(cube, at % 10, 2 + Math.floor(at / 10)), options);
  });
  const units = many(200, (at) => ({ position: [0.5 * (at % 50), 0.25, -2 - Math.floor(at / 50)] }));
  const row = breakableFence(view, placed(cube, 0, 0), { units, fracture: asset, respawn: 0.1 });
  const panes = many(8, (at) =>
    breakableGlass(view, placed(sheet, -3 - 2 * at, 0), { type: at % 2 ? 'laminated' : 'tempered' }),
  );
  const blocks = [];

  const peaks = {};
  let count = 0;
  const stop = destruction.on('break', () => count++);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const step = () => {
    frame();
    const { counters } = destruction.stats();
    const note = (name, share) => {
      peaks[name] = Math.max(peaks[name] ?? 0, share);
    };
    for (const [group, counter, cap] of CAPS) note(cap, counters[group][counter] / destruction.settings.get(cap));
    const whole = crates.filter((crate) => destruction.get(crate.id) && !crate.isBroken).length;
    note(
      "Rapier's loose bodies",
      (world.bodies.getAll().filter((body) => body.isDynamic()).length - whole) /
        destruction.settings.get('debris.maxBodies'),
    );
  };

  while (count < breaks) {
    for (let hits = 90 * random(); hits > 0; hits--) {
      pick(crates).damage(4 + 16 * random());
      row.damage(Math.floor(random() * row.count), 10);
    }
    const pane = pick(panes);
    if (pane.state === 'broken') pane.repair();
    else pane.shatter();
    const position = [-5 - 20 * random(), 1, 5 + 20 * random()];
    blocks.push(view.breakable(placed(cube, 0, 0), { fracture: asset, position, crumbleParticles: random() < 0.3 }));
    destruction.impact({ position, energy: 1e6, impulse: 100, target: blocks.at(-1) });
    if (blocks.length > 30) blocks.shift().dispose();
    step();
  }

  stop();
  for (const thing of [...crates, row, ...panes, ...blocks, asset]) thing.dispose();
  const isOver = ({ counters }) => CAPS.every(([group, counter]) => counters[group][counter] === 0);
  for (let steps = 0; steps < 900 && (steps < 2 || !isOver(destruction.stats())); steps++) step();
  return { count, peaks };
}
