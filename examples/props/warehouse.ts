import { breakableFence, breakableGlass } from 'spall/three';
import { BoxGeometry, type BufferGeometry, Group, Mesh, MeshStandardMaterial, PointLight } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Level } from '../stage/level.js';
import { clouds, hash, noise, paint } from '../stage/noise.js';
import { concrete, glass, iron, once, pine } from './materials.js';
import { block, crateBoards, withBoxUvs } from './shapes.js';

const [WIDTH, HEIGHT, FRONT, BACK] = [12, 3.6, 2, -4.5];
const [PANES, SILL] = [6, 0.12];
const CRATE = 0.8;
const RESPAWN_SECONDS = 12;

const whitewash = once(() => {
  const map = paint(128, 0x8d887c, 0xf1eee6, (u, v) => 0.45 + 0.4 * clouds(u, v, 4) + 0.2 * noise(u, v, 64, 4));
  return new MeshStandardMaterial({ name: 'whitewash', map, roughness: 0.7 });
});

const cladding = once(() => {
  const map = paint(
    128,
    0x1e2a33,
    0x5d7686,
    (u, v) => 0.35 + 0.25 * Math.sin(10 * Math.PI * u) + 0.3 * clouds(u, v, 3),
  );
  return new MeshStandardMaterial({ name: 'cladding', map, bumpMap: map, bumpScale: 3, roughness: 0.6 });
});

const lamp = once(() => new MeshStandardMaterial({ color: 0, emissive: 0xffe2b0, emissiveIntensity: 3 }));

/** A whole mesh, with its fragments as children: the way that an artist would export it. */
function withFragments(fragments: BufferGeometry[][], material: MeshStandardMaterial): Mesh {
  const whole = new Mesh(mergeGeometries(fragments.flat()), material);
  return whole.add(...fragments.map((boards) => new Mesh(mergeGeometries(boards), material)));
}

/** Each side comes away in two. */
function crateModel(): Mesh {
  const boards = crateBoards(CRATE);
  const sides = [0, 8, 16, 24].flatMap((at) => [boards.slice(at, at + 2), boards.slice(at + 2, at + 5)]);
  const frame = [0, 8, 16, 24].map((at) => boards.slice(at + 5, at + 8));
  return withFragments([...sides, ...frame, boards.slice(32, 36), boards.slice(36)], pine());
}

/** A post, two rails and five pickets, one meter long. */
function fenceModel(): Mesh {
  const board = (size: [number, number, number], x: number, y: number, z: number): BufferGeometry[] => [
    withBoxUvs(new BoxGeometry(...size), hash(100 * x, 100 * y)).translate(x, y, z),
  ];
  const pickets = [0, 1, 2, 3, 4].map((at) => board([0.11, 0.8, 0.02], 0.2 * at - 0.4, 0.46, 0.04));
  const rails = [0.25, 0.68].map((y) => board([1, 0.07, 0.03], 0, y, 0.015));
  return withFragments([board([0.07, 0.78, 0.07], -0.465, 0.39, -0.035), ...rails, ...pickets], whitewash());
}

function buildShell(level: Level): void {
  const [depth, middle] = [FRONT - BACK, (FRONT + BACK) / 2];
  const shell = new Group().add(block(WIDTH, HEIGHT, 0.2, cladding()).translateZ(BACK));
  shell.add(
    block(0.25, HEIGHT, depth, cladding())
      .translateX(-WIDTH / 2)
      .translateZ(middle),
  );
  shell.add(
    block(0.25, 1, depth, concrete())
      .translateX(WIDTH / 2)
      .translateZ(middle),
  );
  shell.add(
    block(WIDTH + 0.3, 0.3, 0.2, iron())
      .translateY(HEIGHT - 0.3)
      .translateZ(FRONT),
  );
  for (let post = 0; post <= 3; post++) {
    const x = WIDTH * (post / 3 - 0.5);
    shell.add(block(0.14, HEIGHT, 0.14, iron()).translateX(x).translateZ(FRONT));
    shell.add(
      block(0.1, 0.18, depth, iron())
        .translateX(x)
        .translateY(HEIGHT - 0.18)
        .translateZ(middle),
    );
  }
  level.solid(level.place(shell, 0, 0, 0));
  for (const x of [-2, 2]) {
    level.add(
      block(0.12, 0.04, 1.6, lamp())
        .translateX(x)
        .translateY(HEIGHT - 0.24)
        .translateZ(middle),
    );
    level.add(
      new PointLight(0xffd9a0, 14, 12)
        .translateX(x)
        .translateY(HEIGHT - 0.6)
        .translateZ(middle + 1),
    );
  }
}

function buildFront(level: Level): void {
  const width = WIDTH / PANES;
  for (let pane = 0; pane < PANES; pane++) {
    const sheet = block(width - 0.03, HEIGHT - 0.3 - SILL, 0.012, glass());
    level.place(sheet, width * (pane + 0.5) - WIDTH / 2, SILL, FRONT);
    breakableGlass(level.view, sheet, {
      id: `pane-${pane}`,
      type: pane === 2 || pane === 3 ? 'tempered' : 'laminated',
    });
  }
}

function stackCrates(level: Level): void {
  const model = crateModel();
  const prop = { mass: 18, breakSpeed: 6, burst: 1.6, respawn: RESPAWN_SECONDS };
  let count = 0;
  for (const [x, z, base] of [
    [0, -0.6, 4],
    [-3.9, -0.2, 3],
    [3.9, -0.9, 3],
    [-2.2, -3.2, 4],
    [2.4, -3.3, 4],
  ]) {
    for (let layer = 0; layer < base; layer++) {
      for (let at = 0; at < base - layer; at++, count++) {
        const along = (CRATE + 0.08) * (at - (base - layer - 1) / 2);
        const crate = level.place(model.clone(), x + along, CRATE * layer, z, 0.14 * (hash(count, 1) - 0.5));
        level.view.breakable(crate, { id: `crate-${count}`, fragments: 'children', prop, debris: { lifetime: 8 } });
      }
    }
  }
}

export function buildWarehouse(level: Level): void {
  buildShell(level);
  buildFront(level);
  stackCrates(level);
  const model = Object.assign(fenceModel(), { castShadow: true, receiveShadow: true });
  breakableFence(level.view, model, {
    id: 'fence',
    path: [
      [-95, 0, 6],
      [95, 0, 6],
    ],
    fragments: 'children',
    mass: 9,
    health: 3,
    burst: 2,
    breakOnApproach: true,
    respawn: RESPAWN_SECONDS,
    debris: { lifetime: 6 },
  });
}
