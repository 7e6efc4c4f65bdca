// A car made in code. It faces +X, and its origin is on the ground under its middle.
// Spall finds its parts, windows and wheels by their names.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { once } from '../props/materials.js';
import { ARCH_RADIUS, accessories, finishes, fittings } from './fittings.js';
import { type Livery, paints } from './livery.js';
import { type Cutter, linerOf, loft, type Section, withSeam } from './loft.js';
import { spaced } from './shapes.js';
import { HUBS, rubber, WHEEL_RADIUS, wheelGeometries } from './wheel.js';

export const LENGTH = 4.5;

const [END, SILL] = [2.19, 0.27];
const SIDES = ['left', 'right'] as const;
const { smoothstep } = THREE.MathUtils;

const within = (x: number, from: number, to: number): boolean => x > from && x < to;

function shellAt(x: number): Section {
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
    [0.972, 0.38],
    [0.94, SILL],
  ];
  return shape.map(([share, y]) => [closing > 0.99 ? 0 : share * width, Math.max(y, foot)]);
}

const cutShell: Cutter = (x, band, side) => {
  if (band >= 3) return band < 9 && within(x, -0.55, 0.75) ? `door-${side}` : 'body';
  if (within(x, 0.9, 2.12)) return 'hood';
  if (within(x, -2.14, -1.68)) return 'trunk';
  return within(x, -0.85, 0.7) ? undefined : 'body';
};

const CABIN_XS = [-1.62, -1.54, -1.3, -1.05, -0.86, -0.76, -0.62, -0.54, -0.2, 0.08, 0.18, 0.26, 0.5, 0.75, 0.84];
const ROOFLINE = [0.95, 0.99, 1.12, 1.24, 1.315, 1.34, 1.36, 1.365, 1.375, 1.36, 1.34, 1.3, 1.14, 0.97, 0.91];

function cabinAt(x: number): Section {
  const roof = ROOFLINE[Math.max(0, CABIN_XS.indexOf(x))];
  const edge = 0.79 - 0.36 * (roof - 0.92);
  return [
    [0, roof + 0.03],
    [0.45 * edge, roof + 0.022],
    [edge - 0.08, roof],
    [edge - 0.025, roof - 0.018],
    [edge + 0.005, roof - 0.06],
    [0.79, Math.min(0.92, roof - 0.065)],
    [0.8, 0.86],
  ];
}

const cutCabin: Cutter = (x, band, side) => {
  if (band < 2 && within(x, 0.26, 0.75)) return 'windshield';
  if (band < 2 && within(x, -1.54, -0.86)) return 'window-rear';
  if (band >= 4 && within(x, -0.54, 0.75)) return band === 4 ? `window-${side}` : undefined;
  return band === 4 && within(x, -1.05, -0.62) ? `window-quarter-${side}` : 'roof';
};

const skins = once(() => {
  const rounding = [0.02, 0.035, 0.043, 0.045].map((beyond) => END + beyond);
  const xs = [...rounding.map((x) => -x).reverse(), ...spaced(-END, END, 88), ...rounding];
  const panels = { ...loft(xs, shellAt, cutShell), ...loft(CABIN_XS, cabinAt, cutCabin) };
  for (const [name, panel] of Object.entries(panels)) {
    if (name.startsWith('wind')) continue;
    if (name !== 'body' && name !== 'roof') withSeam(panel);
    panels[name] = mergeGeometries([panel, linerOf(panel)], true);
  }
  return panels;
});

const paintsOf = new Map<Livery, ReturnType<typeof paints>>();

function named<T extends THREE.Object3D>(name: string, node: T, ...children: THREE.Object3D[]): T {
  for (const child of children) node.add(child);
  return Object.assign(node, { name });
}

export function coupe(livery: Livery): THREE.Group {
  const paint = paintsOf.get(livery) ?? paints(livery);
  paintsOf.set(livery, paint);
  const { glass, black, chrome, primer } = finishes();
  const { scoop, spoiler, bumpers, mirrors, handles } = accessories();
  const { tire, drum, rim } = wheelGeometries();
  const { Mesh, Group } = THREE;
  const panel = (name: string, ...children: THREE.Object3D[]): THREE.Mesh =>
    named(name, new Mesh(skins()[name], [name === 'roof' ? paint.roof : paint.shell, primer]), ...children);
  const pane = (name: string): THREE.Mesh => named(name, new Mesh(skins()[name], glass));

  const doors = SIDES.map((side) => {
    const mirror = named(`mirror-${side}`, new Mesh(mirrors[side], black));
    return panel(`door-${side}`, pane(`window-${side}`), mirror, new Mesh(handles[side], chrome));
  });
  const wheels = HUBS.map((hub, index) => {
    const meshes = [new Mesh(tire, rubber()), new Mesh(drum, black), new Mesh(rim, chrome)];
    return named(`wheel-${index}`, new Group(), ...meshes).translateOnAxis(hub, 1);
  });
  return new Group().add(
    panel('body'),
    panel('roof'),
    panel('hood', new Mesh(scoop, black)),
    panel('trunk', new Mesh(spoiler, black)),
    ...doors,
    ...Object.entries(bumpers).map(([end, geometry]) => named(`bumper-${end}`, new Mesh(geometry, chrome))),
    ...['windshield', 'window-rear', 'window-quarter-left', 'window-quarter-right'].map(pane),
    ...fittings().map(([finish, geometry]) => new Mesh(geometry, finishes()[finish])),
    ...wheels,
  );
}
