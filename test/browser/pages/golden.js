// The twin of crates/spall-core/tests/golden.rs. Every input is exact in 32-bit floats.
import { fracture, init } from 'spall';

/** Cubes in a ring, with a tower on one corner. */
const CUBES = ['0,0,0', '1,0,0', '2,0,0', '0,0,1', '2,0,1', '0,0,2', '1,0,2', '2,0,2', '0,1,0', '0,2,0'];
/** A grid, so that cells tie with each other and with the mesh. */
const SITES = Array.from({ length: 18 }, (_, k) => [
  0.5 + (k % 3),
  0.5 + Math.floor(k / 9),
  0.5 + (Math.floor(k / 3) % 3),
]);

function ringWithTower() {
  const [positions, normals, uvs, indices] = [[], [], [], []];
  for (const cube of CUBES.map((text) => text.split(',').map(Number))) {
    for (let face = 0; face < 6; face++) {
      const [axis, isFar] = [face % 3, face >= 3];
      const normal = [0, 0, 0].with(axis, isFar ? 1 : -1);
      if (CUBES.includes(cube.map((value, k) => value + normal[k]).join())) continue;
      const [u, v] = isFar ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
      indices.push(...[0, 1, 3, 0, 3, 2].map((corner) => positions.length / 3 + corner));
      for (let corner = 0; corner < 4; corner++) {
        const point = [...cube];
        point[axis] += Number(isFar);
        point[u] += corner % 2;
        point[v] += corner >> 1;
        positions.push(...point);
        normals.push(...normal);
        uvs.push(point[u] / 4, point[v] / 4);
      }
    }
  }
  return {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    groups: [{ start: 0, count: indices.length, materialIndex: 0 }],
    attributes: {
      normal: { array: Float32Array.from(normals), itemSize: 3 },
      uv: { array: Float32Array.from(uvs), itemSize: 2 },
    },
  };
}

export async function goldenHashes() {
  await init();
  const line = ([name, options]) => {
    const asset = fracture(ringWithTower(), options);
    const text = `${name}: ${asset.chunks.length} chunks, ${asset.hash}\n`;
    asset.dispose();
    return text;
  };
  return Object.entries({ seeded: { pieces: 40, seed: 7 }, sites: { sites: SITES, seed: 7 } })
    .map(line)
    .join('');
}
