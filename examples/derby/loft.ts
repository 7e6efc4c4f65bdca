// A skin through cross sections, cut into panels.
import * as THREE from 'three';
import { PAINT_GIRTH, PAINT_LENGTH } from './livery.js';

/** Half of one, from the middle of the top down one side. */
export type Section = [z: number, y: number][];

/** Which panel has the face at `x`, `band` faces down from the top. Undefined leaves a hole. */
export type Cutter = (x: number, band: number, side: 'left' | 'right') => string | undefined;

const [LINER_DEPTH, SEAM] = [0.012, 0.012];

export function loft(
  xs: number[],
  sectionAt: (x: number) => Section,
  cut: Cutter,
): Record<string, THREE.BufferGeometry> {
  const [positions, uvs, all]: number[][] = [[], [], []];
  const bands = sectionAt(0).length - 1;
  for (const x of xs) {
    const half = sectionAt(x);
    const girths = [0];
    for (let at = 1; at <= bands; at++)
      girths.push(girths[at - 1] + Math.hypot(half[at][0] - half[at - 1][0], half[at][1] - half[at - 1][1]));
    for (let around = -bands; around <= bands; around++) {
      const [side, at] = [Math.sign(around), Math.abs(around)];
      positions.push(x, half[at][1], side * half[at][0]);
      uvs.push(0.5 + x / PAINT_LENGTH, 0.5 + (side * girths[at]) / PAINT_GIRTH);
    }
  }
  const ring = 2 * bands + 1;
  const panels: Record<string, number[]> = {};
  for (let station = 1; station < xs.length; station++) {
    for (let around = 0; around < 2 * bands; around++) {
      const [back, front] = [(station - 1) * ring + around, station * ring + around];
      const face = [back, back + 1, front, front, back + 1, front + 1];
      const band = Math.floor(Math.abs(around + 0.5 - bands));
      const name = cut((xs[station - 1] + xs[station]) / 2, band, around < bands ? 'left' : 'right');
      all.push(...face);
      if (name) panels[name] = [...(panels[name] ?? []), ...face];
    }
  }
  // Normals come from the whole skin, so that light runs on across the seams.
  const skin = new THREE.BufferGeometry().setIndex(all);
  skin.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
  skin.setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2));
  skin.computeVertexNormals();
  return Object.fromEntries(Object.entries(panels).map(([name, faces]) => [name, extract(skin, faces)]));
}

function extract(skin: THREE.BufferGeometry, faces: number[]): THREE.BufferGeometry {
  const used = [...new Set(faces)];
  const newIndex = new Map(used.map((vertex, at) => [vertex, at]));
  const panel = new THREE.BufferGeometry().setIndex(faces.map((vertex) => newIndex.get(vertex) ?? 0));
  for (const [name, { array, itemSize }] of Object.entries(skin.attributes)) {
    const values = used.flatMap((vertex) => [...array.subarray(vertex * itemSize, (vertex + 1) * itemSize)]);
    panel.setAttribute(name, new THREE.Float32BufferAttribute(values, itemSize));
  }
  return panel;
}

/** The inside of a panel. */
export function linerOf(panel: THREE.BufferGeometry): THREE.BufferGeometry {
  const liner = panel.clone();
  const { position, normal } = liner.attributes;
  for (let at = 0; at < position.array.length; at++) {
    normal.array[at] *= -1;
    position.array[at] += LINER_DEPTH * normal.array[at];
  }
  liner.index?.array.reverse();
  return liner;
}

/** Shrinks a panel a little, so that a dark line shows around it. */
export function withSeam(panel: THREE.BufferGeometry): THREE.BufferGeometry {
  const box = new THREE.Box3().setFromBufferAttribute(panel.attributes.position as THREE.BufferAttribute);
  const { x, y, z } = box.getCenter(new THREE.Vector3());
  const [long, high, wide] = [...box.getSize(new THREE.Vector3())].map((side) => (side > 0.3 ? 1 - SEAM / side : 1));
  return panel.translate(-x, -y, -z).scale(long, high, wide).translate(x, y, z);
}
