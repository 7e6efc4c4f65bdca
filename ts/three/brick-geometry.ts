import { BufferGeometry, Float32BufferAttribute, Vector3 } from 'three';

/** Half of a joint's width, as a share of the brick's length or height, whichever is less. */
const HALF_JOINT = 0.05;
/** Joints are the material's color, this much darker, so that they show in any light. */
const JOINT_SHADE = 0.4;

/**
 * A cube with sides of 1, whose joints are even once it is scaled to `size`. The front and back are beveled.
 * The other faces are not, since bevels there would meet in holes through the wall.
 */
export function brickGeometry(size: Vector3, hasSides: boolean): BufferGeometry {
  const joint = HALF_JOINT * Math.min(size.x, size.y);
  const [x, y, z] = [0.5 - joint / size.x, 0.5 - joint / size.y, Math.max(0.25, 0.5 - joint / size.z)];
  const [positions, uvs, colors, indices]: number[][] = [[], [], [], []];
  /** `corners` run counterclockwise from outside. Each comes with its opposite, across the brick's middle. */
  const addTwoQuads = (corners: number[][], shade: number, uAxis: Vector3, vAxis: Vector3): void => {
    for (const sign of [1, -1]) {
      const first = positions.length / 3;
      for (const corner of sign > 0 ? corners : [...corners].reverse()) {
        const point = new Vector3().fromArray(corner).multiplyScalar(sign);
        positions.push(...point);
        uvs.push(0.5 + sign * point.dot(uAxis), 0.5 + point.dot(vAxis));
        colors.push(shade, shade, shade);
      }
      indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  };
  const [right, up, back] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, -1)];
  const ring = (x: number, y: number, z: number): number[][] => [
    [-x, -y, z],
    [x, -y, z],
    [x, y, z],
    [-x, y, z],
  ];

  // With nothing behind them, rims that only met would let specks of light through.
  const edge = hasSides ? 0.5 : 0.502;
  const [face, rim] = [ring(x, y, 0.5), ring(edge, edge, z)];
  addTwoQuads(face, 1, right, up);
  for (let at = 0; at < 4; at++)
    addTwoQuads([rim[at], rim[(at + 1) % 4], face[(at + 1) % 4], face[at]], JOINT_SHADE, right, up);
  for (let strip = 0; hasSides && strip < 3; strip++) {
    const shade = strip === 1 ? 1 : JOINT_SHADE;
    const [[x0, x1], [y0, y1]] = [x, y].map((edge) => [-0.5, -edge, edge, 0.5].slice(strip));
    addTwoQuads(
      [
        [x0, 0.5, z],
        [x1, 0.5, z],
        [x1, 0.5, -z],
        [x0, 0.5, -z],
      ],
      shade,
      right,
      back,
    );
    addTwoQuads(
      [
        [0.5, y0, z],
        [0.5, y0, -z],
        [0.5, y1, -z],
        [0.5, y1, z],
      ],
      shade,
      back,
      up,
    );
  }

  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('uv', new Float32BufferAttribute(uvs, 2));
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  return geometry;
}
