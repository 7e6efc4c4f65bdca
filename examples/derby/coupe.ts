// A car made in code. It faces +X, and its origin is on the ground under its middle.
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { once } from '../props/materials.js';
import { type Livery, PAINT_GIRTH, PAINT_LENGTH, paints } from './livery.js';

export const LENGTH = 4.5;
export const WHEEL_RADIUS = 0.35;
/** The front pair first. */
export const HUBS = [1.38, -1.3].flatMap((x) => [0.79, -0.79].map((z) => new THREE.Vector3(x, WHEEL_RADIUS, z)));

const [END, SILL, ARCH_RADIUS] = [2.19, 0.27, 0.43];
const { lerp, smoothstep } = THREE.MathUtils;

type Section = [z: number, y: number][];

/** A skin through half sections, which run from the middle of the top down one side. `isGlass` picks material 1. */
function loft(xs: number[], sectionAt: (x: number) => Section, isGlass = (_x: number, _band: number) => false) {
  const [positions, uvs, paint, glass]: number[][] = [[], [], [], []];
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
  for (let station = 1; station < xs.length; station++) {
    for (let around = 0; around < 2 * bands; around++) {
      const [back, front] = [(station - 1) * ring + around, station * ring + around];
      const band = Math.floor(Math.abs(around + 0.5 - bands));
      const faces = isGlass((xs[station - 1] + xs[station]) / 2, band) ? glass : paint;
      faces.push(back, back + 1, front, front, back + 1, front + 1);
    }
  }
  const geometry = new THREE.BufferGeometry().setIndex([...paint, ...glass]);
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
  geometry.setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2));
  geometry.addGroup(0, paint.length, 0);
  geometry.addGroup(paint.length, glass.length, 1);
  geometry.computeVertexNormals();
  return geometry;
}

const spaced = (from: number, to: number, steps: number): number[] =>
  Array.from({ length: steps + 1 }, (_, step) => lerp(from, to, step / steps));

const shell = once(() => {
  const rounding = [0.02, 0.035, 0.043, 0.045].map((beyond) => END + beyond);
  const xs = [...rounding.map((x) => -x).reverse(), ...spaced(-END, END, 88), ...rounding];
  return loft(xs, (x) => {
    const closing = Math.max(0, Math.abs(x) - END) / 0.045;
    const top = 0.93 - 0.13 * smoothstep(x, 0.6, 2.7) + 0.03 * Math.exp(-((x + 1.3) ** 2) * 2) - 0.05 * closing ** 3;
    const width = 0.92 - 0.07 * (Math.abs(x) / END) ** 5 - 0.025 * Math.exp(-(x ** 2) * 1.5) - 0.05 * closing ** 3;
    const arch = Math.max(...HUBS.map((hub) => ARCH_RADIUS ** 2 - (x - hub.x) ** 2));
    const foot = arch > 0 ? WHEEL_RADIUS + Math.sqrt(arch) : SILL + 0.08 * smoothstep(Math.abs(x), 1.7, END);
    const shape: Section = [
      [0, top + 0.045],
      [0.3, top + 0.04],
      [0.6, top + 0.022],
      [0.84, top],
      [0.92, top - 0.02],
      [0.965, top - 0.06],
      [1, top - 0.15],
      [1, top - 0.19],
      [0.985, top - 0.3],
      [0.975, 0.42],
      [0.94, SILL],
    ];
    return shape.map(([share, y]) => [closing > 0.99 ? 0 : share * width, Math.max(y, foot)]);
  });
});

const cabin = once(() => {
  const xs = [-1.62, -1.54, -1.3, -1.05, -0.86, -0.76, -0.6, -0.52, -0.2, 0.08, 0.18, 0.26, 0.5, 0.76, 0.84];
  const roofline = [0.95, 0.99, 1.12, 1.24, 1.315, 1.34, 1.36, 1.365, 1.375, 1.36, 1.34, 1.3, 1.14, 0.965, 0.91];
  const sectionAt = (x: number): Section => {
    const roof = roofline[Math.max(0, xs.indexOf(x))];
    const edge = 0.79 - 0.36 * (roof - 0.92);
    return [
      [0, roof + 0.03],
      [0.45 * edge, roof + 0.022],
      [edge - 0.08, roof],
      [edge - 0.025, roof - 0.018],
      [edge + 0.005, roof - 0.06],
      [0.79, Math.min(0.95, roof - 0.065)],
      [0.81, 0.84],
    ];
  };
  const isScreen = (x: number): boolean => (x > 0.26 && x < 0.76) || (x > -1.54 && x < -0.86);
  const isWindow = (x: number): boolean => (x > -0.52 && x < 0.76) || (x > -1.05 && x < -0.6);
  return loft(xs, sectionAt, (x, band) => (band < 2 ? isScreen(x) : band === 4 && isWindow(x)));
});

function box(size: THREE.Vector3Tuple, x: number, y: number, z = 0): THREE.BufferGeometry {
  return new RoundedBoxGeometry(...size, 1, Math.min(0.04, Math.min(...size) / 3)).translate(x, y, z);
}

function lamp(radius: number, depth: number, x: number, y: number, z: number): THREE.BufferGeometry {
  return new THREE.CylinderGeometry(radius, radius, depth, 14)
    .rotateZ(Math.PI / 2)
    .translate(x, y, z)
    .toNonIndexed();
}

const pair = (make: (side: number) => THREE.BufferGeometry[]): THREE.BufferGeometry[] => [1, -1].flatMap(make);

const finishes = once(() => ({
  glass: new THREE.MeshStandardMaterial({ color: 0x1c2630, metalness: 0.7, roughness: 0.12 }),
  black: new THREE.MeshStandardMaterial({ color: 0x0d0e10, roughness: 0.7 }),
  chrome: new THREE.MeshStandardMaterial({ color: 0xe4e7ec, metalness: 0.85, roughness: 0.3 }),
  white: new THREE.MeshStandardMaterial({ color: 0x777777, emissive: 0xfff0cf, emissiveIntensity: 1.3 }),
  red: new THREE.MeshStandardMaterial({ color: 0x400000, emissive: 0xff1a0a, emissiveIntensity: 0.9 }),
}));

const trim = once(() => {
  const arches = HUBS.map(({ x, y, z }) =>
    new THREE.TorusGeometry(ARCH_RADIUS, 0.028, 6, 18, Math.PI + 0.3)
      .rotateZ(-0.15)
      .translate(x, y, Math.sign(z) * 0.895)
      .toNonIndexed(),
  );
  const parts = {
    black: [
      box([4.2, 0.5, 1.26], 0, 0.5),
      box([1.7, 0.07, 1.72], 0.04, 0.27),
      box([0.07, 0.2, 1.52], 2.22, 0.65),
      box([0.07, 0.17, 1.5], -2.22, 0.74),
      box([0.22, 0.1, 1.5], 2.08, 0.31),
      box([0.55, 0.09, 0.44], 1.3, 0.95),
      box([0.2, 0.035, 1.56], -2.1, 1.05),
      ...pair((side) => [
        box([0.1, 0.12, 0.04], -2.08, 0.98, 0.5 * side),
        box([0.08, 0.09, 0.16], 0.56, 0.99, 0.88 * side),
      ]),
      ...arches,
    ],
    chrome: [
      box([0.26, 0.11, 1.76], 2.16, 0.46),
      box([0.26, 0.11, 1.76], -2.16, 0.5),
      ...[0.61, 0.65, 0.69].map((y) => box([0.02, 0.012, 0.7], 2.26, y)),
      ...pair((side) => [lamp(0.045, 0.2, -2.18, 0.36, 0.5 * side)]),
    ],
    white: pair((side) => [0.47, 0.65].map((z) => lamp(0.068, 0.04, 2.255, 0.65, z * side))),
    red: pair((side) => [box([0.03, 0.08, 0.5], -2.255, 0.74, 0.45 * side)]),
  };
  return Object.entries(parts).map(([finish, list]) => [finish as keyof typeof parts, mergeGeometries(list)] as const);
});

const wheel = once(() => {
  const outline = [0.22, 0.12, 0.3, 0.135, 0.34, 0.115, WHEEL_RADIUS, 0.07].flatMap((radius, at, all) =>
    at % 2 ? [] : [new THREE.Vector2(radius, -all[at + 1])],
  );
  const tire = new THREE.LatheGeometry(
    [
      new THREE.Vector2(0, -0.07),
      ...outline,
      ...outline.map(({ x, y }) => new THREE.Vector2(x, -y)).reverse(),
      new THREE.Vector2(0, 0.07),
    ],
    24,
  ).rotateX(Math.PI / 2);
  const spokes = spaced(0, 4, 4).map((spoke) => box([0.22, 0.06, 0.25], 0.11, 0).rotateZ((2 * Math.PI * spoke) / 5));
  const lips = pair((side) => [
    new THREE.TorusGeometry(0.225, 0.018, 6, 24).translate(0, 0, 0.12 * side).toNonIndexed(),
  ]);
  return { tire, rim: mergeGeometries([...spokes, ...lips]) };
});

const paintsOf = new Map<Livery, ReturnType<typeof paints>>();

export function coupe(livery: Livery): THREE.Group {
  const paint = paintsOf.get(livery) ?? paints(livery);
  paintsOf.set(livery, paint);
  const { glass, black, chrome } = finishes();
  const wheels = HUBS.map((hub, index) => {
    const group = new THREE.Group().add(new THREE.Mesh(wheel().tire, black), new THREE.Mesh(wheel().rim, chrome));
    group.name = `wheel-${index}`;
    group.position.copy(hub);
    return group;
  });
  return new THREE.Group().add(
    new THREE.Mesh(shell(), paint.shell),
    new THREE.Mesh(cabin(), [paint.roof, glass]),
    ...trim().map(([finish, geometry]) => new THREE.Mesh(geometry, finishes()[finish])),
    ...wheels,
  );
}
