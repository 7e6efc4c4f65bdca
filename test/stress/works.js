// What the stress tests build with.
import { assemble } from 'spall';
import { expect } from 'vitest';
import { createYard } from '../structures/yard.js';
import { range } from '../support/random.js';
import { box } from '../support/shapes.js';

export const G = 9.81;
export const UNBREAKABLE = { compression: 1e15, tension: 1e15, shear: 1e15 };

export const expectWithin = (actual, expected, share) =>
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);

/** Blocks `b0`, `b1` and so on along X. The first ends at 0, and their axis is 5 m up. */
export const beam = (count, [length, height, width], extras = {}) =>
  assemble(
    range(count).map((at) => ({
      id: `b${at}`,
      mesh: box(length, height, width, [(at - 0.5) * length, 5, 0]),
      ...extras[at],
    })),
  );

/** A half circle on the ground, of stones `v0`, `v1` and so on. `radius` is that of its center line. */
export function arch(count, radius, thickness) {
  const stone = (at) => {
    const { positions, indices } = box(1, 1, 1);
    for (let corner = 0; corner < positions.length; corner += 3) {
      const [angle, out] = [
        (Math.PI * (at + 0.5 + positions[corner])) / count,
        radius + thickness * positions[corner + 1],
      ];
      positions.set([-out * Math.cos(angle), out * Math.sin(angle)], corner);
    }
    return { id: `v${at}`, mesh: { positions, indices } };
  };
  return assemble(range(count).map(stone));
}

/** Unit cubes `x,y,z` in the cells of a grid that `isFilled`. */
export function blocks([width, height, depth], isFilled) {
  const cells = range(height).flatMap((y) => range(width).flatMap((x) => range(depth).map((z) => [x, y, z])));
  const part = ([x, y, z]) => ({ id: `${x},${y},${z}`, mesh: box(1, 1, 1, [x, y + 0.5, z]) });
  return assemble(cells.filter((cell) => isFilled(...cell)).map(part));
}

export function createSite(rapier, options) {
  const yard = createYard(rapier, options);
  return {
    ...yard,
    build: (asset, spawnOptions) => yard.destruction.spawn(asset, { stress: true, ...spawnOptions }),
    /** Steps until the loads have converged, and returns them. */
    settle(entity) {
      for (const _ of range(600)) {
        yard.run(1);
        const { converged, bonds } = entity.loads();
        if (converged) return bonds;
      }
      throw new Error('The loads did not converge.');
    },
    crate(position, mass, half = 0.2) {
      const body = yard.world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(...position));
      yard.world.createCollider(rapier.ColliderDesc.cuboid(half, half, half).setMass(mass), body);
      return body;
    },
  };
}

export const bondOf = (bonds, a, b) => bonds.find((bond) => bond.a === a && bond.b === b);
export const baseForce = (bonds) => bonds.reduce((total, { b, force }) => total + (b === null ? force.y : 0), 0);
