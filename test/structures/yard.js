// What the structure tests build with.
import { assemble, fracture, masonry } from 'spall';
import { createScene } from '../support/scene.js';
import { box } from '../support/shapes.js';

/** Only the calls of a test do damage. */
export const CALM = { collisionDamage: false };
export const ON_GROUND = { ...CALM, anchor: { below: 0.01 } };

/** Lays a wall on its face. */
export const FLAT = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };

/** Bricks of 0.5 × 0.25 × 0.25 m. */
export const wall = (rows, columns, options) =>
  masonry({ rows, columns, size: [columns / 2, rows / 4, 0.25], ...options });
export const brick = (row, column) => `brick-${row}-${column}`;

/** Unit cubes, by their names and the centers of their bases. */
export const cubes = (places, extras = {}) =>
  assemble(
    Object.entries(places).map(([id, [x, y, z = 0]]) => ({ id, mesh: box(1, 1, 1, [x, y + 0.5, z]), ...extras[id] })),
  );

/** A bar from 0 to 8 along X: 4 fragments, each of 2 children, each of 2 leaves that are half a meter long. */
export const bar = () =>
  fracture(box(8, 0.5, 0.5, [4, 0, 0]), {
    levels: [{ slices: [3, 0, 0] }, { slices: [1, 0, 0] }, { slices: [1, 0, 0] }],
  });

export function createYard(rapier, options) {
  const scene = createScene(rapier, options);
  const { world, destruction } = scene;
  const bodyOf = (entity, part) => world.getRigidBody(entity.state().parts[part]);
  const partsWhere = (entity, passes) =>
    Object.entries(entity.state().parts).flatMap(([part, handle]) => (passes(world.getRigidBody(handle)) ? part : []));
  return {
    ...scene,
    bodyOf,
    loose: (entity) => partsWhere(entity, (body) => body.isDynamic()).sort(),
    standing: (entity) => partsWhere(entity, (body) => body.isFixed()).sort(),
    /** Spawns it, and takes the step that attaches it. */
    place(asset, spawnOptions) {
      const entity = destruction.spawn(asset, spawnOptions);
      destruction.step();
      return entity;
    },
    /** Breaks every bond of these parts, and commits that. */
    knockOut(entity, ...parts) {
      for (const part of parts) entity.damagePart(part, 1e9);
      destruction.step();
    },
  };
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const healthOf = (entity) => sum(entity.bonds().map(({ health }) => health));
export const anchorsOf = (entity) =>
  entity
    .bonds()
    .flatMap(({ a, b }) => (b === null ? a : []))
    .sort();
export const partsOf = (entity) => Object.keys(entity.state().parts).sort();

/** The parts of each body. */
export function groupsOf(entity) {
  const groups = new Map();
  for (const [part, handle] of Object.entries(entity.state().parts))
    groups.set(handle, [...(groups.get(handle) ?? []), part]);
  return [...groups.values()].map((parts) => parts.sort()).sort();
}
