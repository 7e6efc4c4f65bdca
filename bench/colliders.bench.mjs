// How well hulls fit the chunks of the real models, what they cost, and how that cost grows.
import { assemble, fracture, init } from 'spall';
import { TorusGeometry } from 'three';
import { deepestOverlap, fitOf, isGoodFit } from '../test/support/hulls.js';
import { sum } from '../test/support/measure.js';
import { loadMesh, MODELS } from '../test/support/models.js';
import { box, fromGeometry, vase } from '../test/support/shapes.js';
import { checkGoal, median, printTable, race, timeOnce } from './harness.mjs';

await init();

/** The median milliseconds to cut a mesh, and then to build all its hulls. */
function costOf(mesh, pieces = 24) {
  const rounds = [0, 1, 2].map(() => {
    let asset;
    const cut = timeOnce(() => {
      asset = fracture(mesh, { pieces });
    });
    const hulls = timeOnce(() => asset.leaves.map((chunk) => chunk.hulls));
    asset.dispose();
    return { cut, hulls };
  });
  return { cut: median(rounds.map((round) => round.cut)), hulls: median(rounds.map((round) => round.hulls)) };
}

for (let round = 0; round < 5; round++) costOf(vase());

const [rows, allFits] = [[], []];
for (const name of MODELS) {
  const mesh = await loadMesh(name);
  const asset = fracture(mesh, { pieces: 24 });
  const fits = asset.leaves.map((chunk) => fitOf(chunk, 120)).filter((fit) => !fit.isSheet);
  const [cost, { min, max }] = [costOf(mesh), extentOf(mesh.positions)];
  allFits.push(...fits);
  rows.push({
    model: name,
    chunks: asset.leaves.length,
    'not sheets': fits.length,
    'fitted well': fits.filter(isGoodFit).length,
    hulls: sum(asset.leaves.map((chunk) => chunk.hulls.length)),
    'deepest overlap, ppm of size': Math.round((1e6 * deepestOverlap(asset.leaves)) / (max - min)),
    'hulls, ms': cost.hulls,
    'over the cut': cost.hulls / cost.cut,
  });
  asset.dispose();
}

function extentOf(values) {
  return { min: values.reduce((a, b) => Math.min(a, b)), max: values.reduce((a, b) => Math.max(a, b)) };
}

if (rows.length > 0) {
  printTable(rows);
  console.log(
    `Hulls for each chunk, in the median model: ${median(rows.map((row) => row.hulls / row.chunks)).toFixed(1)}`,
  );
  console.log(`Time over the cut's, in the median model: ${median(rows.map((row) => row['over the cut'])).toFixed(1)}`);
  checkGoal('Share of chunks fitted well', allFits.filter(isGoodFit).length / allFits.length, { atLeast: 0.9 });
}

// Three chunks of a ring are all concave, so every triangle goes through the splitting.
const ring = (triangles) => {
  const around = Math.round(Math.sqrt(triangles / 8));
  return fromGeometry(new TorusGeometry(1, 0.15, around, 4 * around));
};
const [small, large] = [1e5, 1e6].map((triangles) => costOf(ring(triangles), 3).hulls);
console.log(`\nHulls of a ring: ${small.toFixed(0)} ms for 100,000 triangles, ${large.toFixed(0)} ms for a million`);
checkGoal('Time for ten times the triangles', large / small, { atMost: 12 });

const bricks = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: String(index),
    mesh: box(0.2, 0.1, 0.1, [0.2 * (index % 100), 0.1 * Math.floor(index / 100), 0]),
  }));
const [few, many] = race(
  [1000, 10_000].map(bricks).map((parts) => () => assemble(parts).dispose()),
  { rounds: 3 },
);
console.log(`\nassemble(): ${few.toFixed(0)} ms for 1,000 parts, ${many.toFixed(0)} ms for 10,000`);
checkGoal('Time for ten times the parts', many / few, { atMost: 12 });
