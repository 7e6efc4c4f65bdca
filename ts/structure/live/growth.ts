// An instance's own copy of its asset, and how the pieces of a cut take their leaves' places.
import { pushTo } from '../../base/collections.js';
import { ForkedAsset, hasCuts } from '../../kernel/fork.js';
import type { Craters } from '../body-builder.js';
import type { Instance } from '../instance.js';
import type { Piece } from '../piece.js';

/** It gets one at its first cut. */
export function forkOf(instance: Instance): ForkedAsset {
  if (instance.asset === instance.origin) instance.useAsset(ForkedAsset.of(instance.origin, instance.plan.scale));
  return instance.asset as ForkedAsset;
}

/**
 * Brings the instance up to date with its fork, and returns whether that had new leaves. Unless it `anchors` them,
 * a checkpoint must follow that does. `craters` gets the tiles of the new chunks.
 */
export function grow(instance: Instance, anchors: boolean, craters?: Craters): boolean {
  const { graph, islands, supports, stress } = instance.system;
  const [asset, first] = [instance.asset as ForkedAsset, instance.pieceOf.length];
  if (asset.leaves.length === first) return false;
  const anchored = graph.grow(instance);

  // A leaf may be cut again before the instance hears of it.
  const homes = [...instance.pieceOf];
  const sources = new Set<number>();
  for (let leaf = first; leaf < asset.leaves.length; leaf++) {
    homes.push(homes[asset.sourceOf(leaf)]);
    sources.add(asset.sourceOf(leaf));
    instance.pieceOf.push(undefined);
  }
  const heirs = new Map<Piece, number[]>();
  for (let leaf = first; leaf < homes.length; leaf++) {
    const home = sources.has(leaf) ? undefined : homes[leaf];
    if (home) pushTo(heirs, home, leaf);
  }
  for (const source of sources) instance.pieceOf[source] = undefined;
  islands.replaceLeaves(instance, heirs, craters);
  supports.regrow(instance, first, anchors ? anchored : undefined);
  stress.refresh(instance);
  return true;
}

/** Those of `leaves` that are present, and the present pieces of the rest. In order. */
export function presentOf({ asset, origin, pieceOf }: Instance, leaves: Iterable<number>): number[] {
  const all = [...leaves];
  const gone = new Set(all.filter((leaf) => !pieceOf[leaf]));
  for (let leaf = origin.leaves.length; gone.size > 0 && leaf < pieceOf.length; leaf++) {
    if (!gone.has((asset as ForkedAsset).sourceOf(leaf))) continue;
    if (pieceOf[leaf]) all.push(leaf);
    else gone.add(leaf);
  }
  return all.filter((leaf) => pieceOf[leaf]).sort((a, b) => a - b);
}

/** On a client: makes the server's cuts, and returns the checkpoint behind them. */
export function followCuts(instance: Instance, bytes: Uint8Array): Uint8Array {
  if (!hasCuts(bytes) && instance.asset === instance.origin) return bytes;
  const { system } = instance;
  try {
    const checkpoint = forkOf(instance).takeCuts(bytes);
    if (checkpoint) return checkpoint;
  } finally {
    grow(instance, false);
  }
  // It has cuts that the server has not.
  if (!system.canRenew(instance)) return bytes;
  system.renew(instance);
  system.supports.settle();
  return followCuts(instance, bytes);
}
