// What a view draws of voxels, read back from its meshes, and what it should draw, by brute force.
import { Triangle, Vector3 } from 'three';

const pagesOf = (view) => view.children.filter((child) => child.name.endsWith('voxels') && child.visible);

/** One line for each unit face: its center, its normal, its palette index and the light at its four corners. */
export function drawnFaces(view) {
  const lines = [];
  for (const page of pagesOf(view)) {
    const { uv, color, normal } = page.geometry.attributes;
    for (let first = 0; first < (page.geometry.drawRange.count / 6) * 4; first += 4) {
      const corners = [0, 1, 2, 3].map((at) => page.getVertexPosition(first + at, new Vector3()).round());
      const facing = Triangle.getNormal(...corners.slice(0, 3), new Vector3());
      if (facing.lengthSq() === 0) continue;
      if (facing.dot(new Vector3().fromBufferAttribute(normal, first)) < 0.99)
        throw new Error('A quad is wound backward.');
      const [across, up] = [1, 3].map((at) => corners[at].clone().sub(corners[0]));
      const [width, height] = [across.length(), up.length()];
      const at = (i, j) =>
        corners[0]
          .clone()
          .addScaledVector(across, i / width)
          .addScaledVector(up, j / height);
      const [a, b, c, d] = [0, 1, 2, 3].map((corner) => 255 * color.getX(first + corner));
      const light = (s, t) => Math.round((a * (1 - s) + b * s) * (1 - t) + (d * (1 - s) + c * s) * t);
      for (let i = 0; i < width; i++) {
        for (let j = 0; j < height; j++) {
          const lights = [
            [i, j],
            [i + 1, j],
            [i, j + 1],
            [i + 1, j + 1],
          ].map(([s, t]) => [at(s, t).round(), light(s / width, t / height)]);
          lines.push(describe(facing, Math.floor(256 * uv.getX(first)), lights));
        }
      }
    }
  }
  return lines.sort();
}

function describe(normal, index, lights) {
  return `${[...normal]} #${index} ${lights
    .map(([point, light]) => `${[...point]}=${light}`)
    .sort()
    .join(' ')}`;
}

/** `get` gives the palette index at x, y, z. Voxels are a meter wide. */
export function expectedFaces(size, get, isClear = () => false) {
  const isOpaque = (voxel) => get(...voxel) !== 0 && !isClear(get(...voxel));
  const lines = [];
  for (let cell = 0; cell < size.x * size.y * size.z; cell++) {
    const voxel = new Vector3(cell % size.x, Math.floor(cell / size.x) % size.y, Math.floor(cell / size.x / size.y));
    for (let face = 0; face < 6 && get(...voxel); face++) {
      const unit = (axis, sign) => new Vector3().setComponent(((face >> 1) + axis) % 3, sign);
      const normal = unit(0, face & 1 ? 1 : -1);
      const front = voxel.clone().add(normal);
      if (isOpaque(front) || (get(...front) && !isOpaque(voxel))) continue;
      const lights = [0, 1, 2, 3].map((corner) => {
        const [u, v] = [unit(1, corner & 1 ? 1 : -1), unit(2, corner & 2 ? 1 : -1)];
        const [a, b, c] = [u, v, u.clone().add(v)].map((step) => isOpaque(front.clone().add(step)));
        const point = normal.clone().add(u).add(v).addScalar(1).divideScalar(2).add(voxel);
        return [point, [255, 178, 132, 92][a && b ? 3 : a + b + c]];
      });
      lines.push(describe(normal, get(...voxel), lights));
    }
  }
  return lines.sort();
}
