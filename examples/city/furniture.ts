// What stands in the streets. Each kind is one fence: two draw calls, and no bodies until a unit breaks.
import { type BreakableFenceOptions, breakableFence } from 'spall/three';
import { CylinderGeometry, IcosahedronGeometry, type Mesh, Quaternion, Vector3 } from 'three';
import type { Level } from '../stage/level.js';
import { hash } from '../stage/noise.js';
import { Mesher, type Point } from './mesher.js';
import { PITCH, PLOT } from './plan.js';
import { finish } from './surfaces.js';

type Fragment = (mesher: Mesher) => unknown;
type Spot = [x: number, z: number, turn?: number];

const [IRON, BARK, PINE] = [finish('plain', 0x2a3134), finish('plain', 0x5c4632), finish('tiles', 0xd0a368)];
const [WHITE, ORANGE, BLUE] = [finish('plain', 0xf4f1e8), finish('plain', 0xff6a1a), finish('plain', 0x2468b4)];
const LEAVES = [0x5d8f34, 0x7aa63c, 0x4c7d30].map((color) => finish('plain', color));
const UP = new Vector3(0, 1, 0);

/** A whole mesh, with its fragments as children. */
function model(fragments: Fragment[], light?: (point: Point) => number): Mesh {
  const whole = new Mesher(light);
  const children = fragments.map((draw) => {
    const own = new Mesher(light);
    for (const mesher of [own, whole]) draw(mesher);
    return own.toMesh();
  });
  return whole.toMesh().add(...children);
}

const hoarding = (): Mesh =>
  model([
    ...[-0.75, -0.25, 0.25, 0.75].map(
      (x): Fragment =>
        (m) =>
          m.box([0.49, 1.4, 0.07], [x, 0, 0], BLUE),
    ),
    (m) => m.box([2, 0.3, 0.09], [0, 1.4, 0], WHITE),
  ]);

const railing = (): Mesh =>
  model([
    ...[-0.8, -0.4, 0, 0.4, 0.8].map(
      (x): Fragment =>
        (m) =>
          m.box([0.12, 0.9, 0.05], [x, 0, 0], WHITE),
    ),
    (m) => m.box([2, 0.1, 0.05], [0, 0.6, 0.05], WHITE),
  ]);

const lamp = (): Mesh =>
  model([
    (m) => m.box([0.26, 1, 0.26], [0, 0, 0], IRON),
    (m) => m.box([0.13, 4.6, 0.13], [0, 1, 0], IRON),
    (m) => m.box([0.1, 0.1, 1.5], [0, 5.6, 0.68], IRON),
    (m) => m.box([0.34, 0.16, 0.7], [0, 5.44, 1.2], WHITE),
  ]);

function tree(): Mesh {
  const clumps = Array.from({ length: 9 }, (_, at): Fragment => {
    const [angle, out] = [2.4 * at, at === 0 ? 0 : 1.25 - 0.06 * at];
    const clump = new IcosahedronGeometry(at === 0 ? 1.3 : 0.75 + 0.3 * hash(at, 2), 1);
    clump.translate(out * Math.cos(angle), at === 0 ? 3.9 : 3 + 0.24 * at, out * Math.sin(angle));
    clump.computeVertexNormals();
    return (m) => m.shape(clump, LEAVES[at % 3]);
  });
  const trunk = new CylinderGeometry(0.13, 0.2, 2.8, 6).translate(0, 1.4, 0);
  return model([(m) => m.shape(trunk, BARK), ...clumps], ([, y]) => Math.max(0.55, 0.26 * y - 0.1));
}

const bench = (): Mesh =>
  model([
    (m) => m.box([1.8, 0.08, 0.5], [0, 0.42, 0], PINE),
    (m) => m.box([1.8, 0.4, 0.07], [0, 0.5, -0.22], PINE),
    ...[-0.7, 0.7].map(
      (x): Fragment =>
        (m) =>
          m.box([0.1, 0.42, 0.45], [x, 0, 0], IRON),
    ),
  ]);

const drum = (): Mesh =>
  model(
    [0, 1, 2].map((ring): Fragment => {
      const shape = new CylinderGeometry(0.29 - 0.03 * ring, 0.32 - 0.03 * ring, 0.33, 10);
      shape.translate(0, 0.33 * (ring + 0.5), 0);
      return (m) => m.shape(shape, ring === 1 ? WHITE : ORANGE);
    }),
  );

const crate = (): Mesh =>
  model([
    ...[0, 1.02].map(
      (y): Fragment =>
        (m) =>
          m.box([1.1, 0.08, 1.1], [0, y, 0], PINE),
    ),
    ...[-0.51, 0.51].flatMap((side): Fragment[] => [
      (m) => m.box([1.06, 0.94, 0.06], [0, 0.08, side], PINE),
      (m) => m.box([0.06, 0.94, 0.96], [side, 0.08, 0], PINE),
    ]),
  ]);

function outline(x: number, z: number, east: number, south: number): Point[] {
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ].map(([i, j]) => [x + i * east, 0, z + j * south]);
}

/** Along the sidewalks of each central block, facing the road. */
function alongCurbs(xs: number[], zs: number[], wanted: (i: number, j: number) => boolean): Spot[] {
  const spots: Spot[] = [];
  for (let block = 0; block < 9; block++) {
    const [i, j] = [(block % 3) - 1, Math.floor(block / 3) - 1];
    for (const side of wanted(i, j) ? [-1, 1] : []) {
      for (const x of xs) spots.push([PITCH.x * i + x, PITCH.z * j + side * (PLOT.z + 3.3), side > 0 ? 0 : Math.PI]);
      for (const z of zs) spots.push([PITCH.x * i + side * (PLOT.x + 3.3), PITCH.z * j + z, (side * Math.PI) / 2]);
    }
  }
  return spots;
}

export function furnish(level: Level): void {
  const row = (id: string, unit: Mesh, options: Partial<BreakableFenceOptions>): void => {
    const rules = { health: 30, breakSpeed: 3, burst: 2.5, debris: { lifetime: 8 } };
    breakableFence(level.view, unit, { id, fragments: 'children', ...rules, ...options });
  };
  const at = (spots: Spot[]): Pick<BreakableFenceOptions, 'units'> => ({
    units: spots.map(([x, z, turn = 7 * x + z]) => ({
      position: [x, 0, z],
      rotation: new Quaternion().setFromAxisAngle(UP, turn),
    })),
  });
  const post = (height: number): Pick<BreakableFenceOptions, 'box'> => ({
    box: { min: [-0.2, 0, -0.2], max: [0.2, height, 0.2] },
  });

  row('hoarding', hoarding(), { path: outline(0, 0, PLOT.x + 2, PLOT.z + 2), mass: 40 });
  row('railing', railing(), { path: outline(0, PITCH.z, PLOT.x, PLOT.z), mass: 15 });
  row('lamps', lamp(), { ...at(alongCurbs([-14, 14], [0], () => true)), ...post(5.6), mass: 90, substance: 'metal' });
  const groves = [-1, 1].flatMap((i) =>
    [-16, -9, 9, 16].flatMap((x) =>
      [-7, 7].map((z): Spot => [PITCH.x * i + x + 3 * hash(x, z), PITCH.z + z + 3 * hash(z, x)]),
    ),
  );
  const park = [-17, -12, 17].flatMap((x) => [-8, 8].map((z): Spot => [x, PITCH.z + z + hash(x, z)]));
  const avenue = alongCurbs([-20, -7, 7, 20], [-7, 7], (i, j) => j < 1 && (i !== 0 || j !== 0)).map(
    ([x, z]): Spot => [x, z],
  );
  row('trees', tree(), { ...at([...avenue, ...groves, ...park]), ...post(5), mass: 250, health: 100 });
  row('benches', bench(), { ...at(alongCurbs([-10, 10], [], (i, j) => i !== 0 || j !== 0)), mass: 40 });
  row('drums', drum(), {
    ...at(Array.from({ length: 9 }, (_, n): Spot => [2.6 * n - 15, 17 + 0.8 * Math.min(n, 8 - n, 1)])),
    mass: 12,
  });

  // With no parent, one model stands for all, and the view draws them together.
  const template = crate();
  for (const [x, z] of [
    [3, 10.5],
    [15, 9.5],
    [-18, 10.5],
  ]) {
    for (const [along, up] of [
      [-1, 0],
      [0, 0],
      [1, 0],
      [-0.5, 1],
      [0.5, 1],
      [0, 2],
    ]) {
      const position: Point = [x + 1.2 * along, 1.1 * up, z];
      const prop = { mass: 40, breakSpeed: 5, burst: 3 };
      level.view.breakable(template, { position, fragments: 'children', prop, debris: { lifetime: 8 } });
    }
  }
}
