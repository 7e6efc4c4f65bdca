// Loading a stored asset, against making the same asset with its hulls. Both end with every hull in hand.
import { gzipSync } from 'node:zlib';
import { fracture, init, loadAsset, masonry } from 'spall';
import { loadMesh, MODELS } from '../test/support/models.js';
import { box, knot, vase } from '../test/support/shapes.js';
import { checkGoal, geometricMean, printTable, race } from './harness.mjs';

const REAL = [
  'meshes/barrel-large.glb',
  'meshes/bust-demosthenes.obj',
  'meshes/tea-set.glb',
  'vehicles/city-sedan.glb',
];

await init();
const meshes = [
  ['box', box(), 24],
  ['box', box(), 500],
  ['vase', vase(), 24],
  ['knot', knot(), 100],
];
for (const name of REAL.filter((each) => MODELS.includes(each))) meshes.push([name, await loadMesh(name), 24]);

function withHulls(asset) {
  for (const chunk of asset.chunks) void chunk.hulls;
  asset.dispose();
}

function measure(name, make) {
  const asset = make();
  const bytes = asset.toBytes();
  const arrays = asset.chunks.flatMap(({ mesh, hulls }) => [
    ...[mesh.positions, mesh.indices, ...hulls],
    ...Object.values(mesh.attributes).map(({ array }) => array),
  ]);
  const [making, loading] = race([() => withHulls(make()), () => withHulls(loadAsset(bytes))]);
  return {
    asset: name,
    'make, ms': making,
    'load, ms': loading,
    ratio: making / loading,
    'arrays, KB': Math.round(arrays.reduce((sum, array) => sum + array.byteLength, 0) / 1000),
    'file, KB': Math.round(bytes.length / 1000),
    'gzipped, KB': Math.round(gzipSync(bytes).length / 1000),
  };
}

const rows = meshes.map(([name, mesh, pieces]) => measure(`${name}, ${pieces}`, () => fracture(mesh, { pieces })));
// Bricks are not cut, so a wall is for comparison only.
const wall = measure('masonry, 1,000', () => masonry({ rows: 25, columns: 40, size: [10, 2, 0.1] }));
printTable([...rows, wall]);
const ratios = rows.map(({ ratio }) => ratio);
checkGoal('Making over loading, geometric mean', geometricMean(ratios), { atLeast: 5 });
checkGoal('Making over loading, the least', Math.min(...ratios), { atLeast: 5 });
