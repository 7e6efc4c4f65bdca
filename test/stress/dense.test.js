// The model of docs/stress.md, written out as one dense matrix and solved by elimination.
import { assemble } from 'spall';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { range, seeded } from '../support/random.js';
import { RAPIER, vector } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { createSite, G, UNBREAKABLE } from './works.js';

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** Boxes on an uneven grid, grown at random from one on the ground, with densities over three decades. */
function grow(random, count, side) {
  const lines = AXES.map(() => range(side + 1).map((at) => at + (at ? 0.6 * random() : 0)));
  const cells = new Map([['0,0,0', [0, 0, 0]]]);
  while (cells.size < count) {
    const cell = [...[...cells.values()][Math.floor(random() * cells.size)]];
    cell[Math.floor(3 * random())] += random() < 0.6 ? 1 : -1;
    if (cell.every((at) => at >= 0 && at < side)) cells.set(cell.join(), cell);
  }
  return [...cells].map(([id, cell]) => ({
    id,
    size: cell.map((at, axis) => lines[axis][at + 1] - lines[axis][at]),
    center: new Vector3(...cell.map((at, axis) => (lines[axis][at + 1] + lines[axis][at]) / 2)),
    density: 10 ** (2 + 3 * random()),
    isHeld: cell[1] === 0,
  }));
}

/** Six springs, each with its stiffness and how the freedoms of the two boxes stretch it. */
function springsOf(a, b, rowOf) {
  const normal = AXES.findIndex((axis) => Math.abs(b.center.clone().sub(a.center).dot(axis)) > 1e-6);
  const side = Math.sign(b.center.clone().sub(a.center).dot(AXES[normal]));
  const point = a.center.clone().addScaledVector(AXES[normal], (side * a.size[normal]) / 2);
  const [u, v] = [(normal + 1) % 3, (normal + 2) % 3];
  const length = [a, b].reduce((total, one) => total + (one.isHeld ? 0 : one.size[normal] / 2), 0);
  const stiffness = (a.size[u] * a.size[v]) / length;
  const turning = { [u]: a.size[v] ** 2 / 12, [v]: a.size[u] ** 2 / 12 };
  turning[normal] = (0.4 * 4 * turning[u] * turning[v]) / (turning[u] + turning[v]);
  const ends = [
    [a, -1],
    [b, 1],
  ].filter(([one]) => !one.isHeld);
  const shifts = AXES.map((axis, at) => ({
    stiffness,
    terms: ends.flatMap(([one, sign]) => {
      const lever = point.clone().sub(one.center).cross(axis).toArray();
      return [[rowOf.get(one) + at, sign], ...lever.map((arm, turn) => [rowOf.get(one) + 3 + turn, sign * arm])];
    }),
  }));
  const turns = AXES.map((_, at) => ({
    stiffness: stiffness * turning[at],
    terms: ends.map(([one, sign]) => [rowOf.get(one) + 3 + at, sign]),
  }));
  return [...shifts, ...turns];
}

function eliminate(matrix, values) {
  for (const [pivot, top] of matrix.entries()) {
    for (let row = pivot + 1; row < matrix.length; row++) {
      const [line, factor] = [matrix[row], matrix[row][pivot] / top[pivot]];
      if (factor === 0) continue;
      for (let column = pivot; column < top.length; column++) line[column] -= factor * top[column];
      values[row] -= factor * values[pivot];
    }
  }
  for (let row = matrix.length - 1; row >= 0; row--) {
    for (let column = row + 1; column < matrix.length; column++) values[row] -= matrix[row][column] * values[column];
    values[row] /= matrix[row][row];
  }
  return values;
}

// The small ones are factored whole, and the large ones take the multigrid.
test.each([
  [1, 20, 5],
  [2, 50, 8],
  [3, 80, 5],
  [4, 200, 7],
  [5, 260, 12],
])('a random structure (seed %i, %i boxes) matches a dense direct solve', (seed, count, side) => {
  const boxes = grow(seeded(seed), count, side);
  const asset = assemble(
    boxes.map(({ id, size, center, density }) => ({ id, density, mesh: box(...size, center.toArray()) })),
  );
  const site = createSite(RAPIER);
  const all = site.settle(site.build(asset, { anchor: { below: 0.01 }, substance: UNBREAKABLE }));

  const [byId, free] = [new Map(boxes.map((one) => [one.id, one])), boxes.filter(({ isHeld }) => !isHeld)];
  const rowOf = new Map(free.map((one, at) => [one, 6 * at]));
  const bonds = all.filter(({ a, b }) => b !== null && !(byId.get(a).isHeld && byId.get(b).isHeld));
  const springs = bonds.map(({ a, b }) => springsOf(byId.get(a), byId.get(b), rowOf));
  const matrix = range(6 * free.length).map(() => new Float64Array(6 * free.length));
  for (const { stiffness, terms } of springs.flat()) {
    for (const [row, x] of terms) for (const [column, y] of terms) matrix[row][column] += stiffness * x * y;
  }
  const weights = free.flatMap(({ size: [x, y, z], density }) => [0, -G * density * x * y * z, 0, 0, 0, 0]);
  const motions = eliminate(matrix, weights);

  const loadOf = ({ stiffness, terms }) => stiffness * terms.reduce((total, [row, x]) => total + x * motions[row], 0);
  for (const [name, first] of [
    ['force', 0],
    ['moment', 3],
  ]) {
    const expected = springs.map((six) => new Vector3(...six.slice(first, first + 3).map(loadOf)));
    const typical = Math.sqrt(expected.reduce((total, load) => total + load.lengthSq(), 0) / expected.length);
    const worst = Math.max(...bonds.map((bond, at) => vector(bond[name]).distanceTo(expected[at])));
    expect(worst / typical).toBeLessThan(0.001);
  }
});
