// How the cost of a fracture grows with the mesh, for a closed one and for one that needs repair.
import { execFileSync } from 'node:child_process';
import { fracture, init } from 'spall';
import * as THREE from 'three';
import { checkGoal, median, printTable, timeOnce } from './harness.mjs';

const MESHES = {
  // Its seams miss by rounding, as exported meshes' do, and it has a hole.
  'open sphere': (side) => new THREE.SphereGeometry(1, side, side / 2, 0, 2 * Math.PI, 0, 2.8),
  'closed box': (side) => new THREE.BoxGeometry(1, 1, 1, ...new Array(3).fill(Math.round(side / Math.sqrt(12)))),
};

/** In a process of its own, since the module's memory never shrinks. */
async function measure(name, triangles) {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    ({ memory } = (made.instance ?? made).exports);
    return made;
  };
  await init();
  const { attributes, index } = MESHES[name](2 * Math.round(Math.sqrt(triangles) / 2));
  const { position, normal, uv } = attributes;
  const mesh = { positions: position.array, indices: index.array, attributes: { normal, uv } };
  const cut = () => {
    const asset = fracture(mesh);
    asset.leaves.map((leaf) => leaf.mesh);
    asset.dispose();
  };
  cut();
  const megabytes = memory.buffer.byteLength / 2 ** 20;
  const times = Array.from({ length: Math.min(200, 7e6 / triangles) }, () => timeOnce(cut));
  return { mesh: name, triangles: index.count / 3, ms: median(times), MB: megabytes };
}

if (process.argv[2]) console.log(JSON.stringify(await measure(process.argv[2], Number(process.argv[3]))));
else {
  const run = (name, size) => JSON.parse(execFileSync(process.execPath, [process.argv[1], name, String(size)]));
  const series = Object.keys(MESHES).map((name) => [1e4, 1e5, 1e6].map((size) => run(name, size)));
  printTable(series.flat());
  for (const figure of ['ms', 'MB']) {
    const growth = (small, large) => (10 * (large[figure] / small[figure])) / (large.triangles / small.triangles);
    const worst = Math.max(...series.flatMap(([a, b, c]) => [growth(a, b), growth(b, c)]));
    checkGoal(`Growth of ${figure === 'ms' ? 'time' : 'memory'} for ten times the triangles, at worst`, worst, {
      atMost: 12,
    });
  }
}
