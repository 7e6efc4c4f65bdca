// The ways in which an instance's own rules take chunks out of the world.
import type { Body } from '../physics/body.js';
import { leaveCrumbs } from './effects.js';
import type { Instance } from './instance.js';
import type { Island } from './island.js';
import type { Islands } from './islands.js';
import type { Piece } from './piece.js';

/** Leaves that hit points destroyed. */
export function crumbleLeaves(islands: Islands, instance: Instance, leaves: readonly number[]): void {
  for (const leaf of leaves) {
    const [parts, mass] = [[instance.asset.leaf(leaf).id], instance.massOf(leaf)];
    islands.reportCrumble({ entity: instance, parts, mass, position: instance.centroidOf(leaf), cause: 'damage' });
    leaveCrumbs(instance.pieceOf[leaf] as Piece, Uint32Array.of(leaf));
  }
  instance.lastCause = 'damage';
  islands.dropLeaves(instance, Uint32Array.from(leaves));
}

/** Past `maxBodies`, the smallest islands crumble. The tiles of what stands take up half of the cap at most. */
export function capBodies(islands: Islands, { pieces, plan }: Instance): void {
  if (pieces.size <= plan.maxBodies) return;
  const [held, loose] = [new Set<Body>(), new Set<Island>()];
  for (const piece of pieces) {
    if (piece.isLoose) loose.add(piece.island);
    else held.add(piece.body);
  }
  const room = plan.maxBodies - Math.min(held.size, Math.ceil(plan.maxBodies / 2));
  if (loose.size <= room) return;
  const byMass = [...loose].map((island) => ({ island, mass: island.mass })).sort((a, b) => a.mass - b.mass);
  for (const { island } of byMass.slice(0, loose.size - room)) {
    islands.crumble([...island.pieces], 'budget');
  }
}

export function retireDebris(islands: Islands, { pieces }: Instance): void {
  islands.crumble(
    [...pieces].filter((piece) => piece.isLoose),
    'retired',
  );
}
