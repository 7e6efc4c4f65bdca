// Writes .vox files, as the format's specification lays them out.
const join = (...parts) => Buffer.concat(parts.flat());

export const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
const text = (value) => join(ints(Buffer.byteLength(value)), Buffer.from(value));
const dictionary = (pairs = {}) => join(ints(Object.keys(pairs).length), Object.entries(pairs).flat().map(text));

export function chunk(id, content = ints(), children = ints()) {
  return join(Buffer.from(id), ints(content.length, children.length), content, children);
}

export const file = (chunks, version = 150) =>
  join(Buffer.from('VOX '), ints(version), chunk('MAIN', ints(), join(chunks)));

export function model(size, voxels = [[0, 0, 0, 1]]) {
  return join(chunk('SIZE', ints(...size)), chunk('XYZI', join(ints(voxels.length), Buffer.from(voxels.flat()))));
}

export function transform(id, child, { attributes, layer = -1, frames = [{}] } = {}) {
  return chunk(
    'nTRN',
    join(ints(id), dictionary(attributes), ints(child, -1, layer, frames.length), frames.map(dictionary)),
  );
}

export const group = (id, children) => chunk('nGRP', join(ints(id), dictionary(), ints(children.length, ...children)));

/** Each frame is a model's index, or that and its attributes. */
export function shape(id, ...frames) {
  const models = frames.map((frame) => [frame].flat()).map(([index, pairs]) => join(ints(index), dictionary(pairs)));
  return chunk('nSHP', join(ints(id), dictionary(), ints(frames.length), models));
}

export const layer = (id, attributes) => chunk('LAYR', join(ints(id), dictionary(attributes), ints(-1)));
export const material = (id, attributes) => chunk('MATL', join(ints(id), dictionary(attributes)));

/** The 48 values of `_r`, each with its matrix by rows. */
export const ROTATIONS = Array.from({ length: 128 }, (_, bits) => ({ bits, first: bits & 3, second: (bits >> 2) & 3 }))
  .filter(({ first, second }) => first < 3 && second < 3 && first !== second)
  .map(({ bits, first, second }) => ({
    _r: `${bits}`,
    rows: [first, second, 3 - first - second].map((column, row) =>
      [0, 1, 2].map((at) => (at === column ? 1 - 2 * ((bits >> (4 + row)) & 1) : 0)),
    ),
  }));

/** Every voxel of a grid, as x, y, z and its index. */
export function voxelsOf(grid) {
  const voxels = [];
  for (let z = 0; z < grid.size.z; z++)
    for (let y = 0; y < grid.size.y; y++)
      for (let x = 0; x < grid.size.x; x++) if (grid.get(x, y, z)) voxels.push([x, y, z, grid.get(x, y, z)]);
  return voxels;
}
