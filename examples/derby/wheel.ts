import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { once } from '../props/materials.js';
import { box, pair, rod, spaced } from './shapes.js';

export const WHEEL_RADIUS = 0.35;
/** The front pair first. */
export const HUBS = [1.38, -1.3].flatMap((x) => [0.79, -0.79].map((z) => new THREE.Vector3(x, WHEEL_RADIUS, z)));

/** From the rim to the middle of the tread: each point's radius, and how far it is to the side. */
const OUTLINE = [
  [0.2, 0.105],
  [0.222, 0.122],
  [0.25, 0.132],
  [0.28, 0.135],
  [0.31, 0.131],
  [0.335, 0.12],
  [0.347, 0.1],
  [WHEEL_RADIUS, 0.05],
];

/** Its texture runs around the tire, and across it from rim to rim, with a band for each piece of the outline. */
export const rubber = once(() => {
  const [width, band] = [1024, 20];
  const canvas = Object.assign(document.createElement('canvas'), { width, height: band * (2 * OUTLINE.length - 1) });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = '#2b2c2f';
  pen.fillRect(0, 0, width, canvas.height);
  for (const side of [1, -1]) {
    pen.setTransform(side, 0, 0, -side, width / 2, canvas.height / 2);
    pen.fillStyle = '#060607';
    for (const x of spaced(-width / 2, width / 2, 40)) pen.fillRect(x, 0.2 * band, 6, 3 * band);
    pen.fillRect(-width, 0.15 * band, 2 * width, 3);
    pen.fillRect(-width, 0.9 * band, 2 * width, 4);
    Object.assign(pen, { fillStyle: '#d8d5cb', font: 'italic bold 40px sans-serif', textAlign: 'center' });
    pen.scale(1, -1);
    pen.fillText('SPALL', -width / 4, -4.2 * band);
    pen.fillText('RADIAL', width / 4, -4.2 * band);
  }
  const map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
  return new THREE.MeshStandardMaterial({ name: 'tire', map, bumpMap: map, bumpScale: 1.5, roughness: 0.62 });
});

export const wheelGeometries = once(() => {
  const half = OUTLINE.map(([radius, side]) => new THREE.Vector2(radius, -side));
  const outline = [...half, ...half.map(({ x, y }) => new THREE.Vector2(x, -y)).reverse()];
  const spokes = spaced(0, 4, 4).map((spoke) => box([0.2, 0.05, 0.21], 0.11, 0).rotateZ((2 * Math.PI * spoke) / 5));
  const lips = pair((side) => [
    new THREE.TorusGeometry(0.205, 0.014, 6, 28).translate(0, 0, 0.11 * side).toNonIndexed(),
  ]);
  return {
    tire: new THREE.LatheGeometry(outline, 40).rotateX(Math.PI / 2),
    drum: rod(0.205, [0, 0, -0.05], [0, 0, 0.05], 20),
    rim: mergeGeometries([...spokes, ...lips, rod(0.05, [0, 0, -0.12], [0, 0, 0.12])]),
  };
});
