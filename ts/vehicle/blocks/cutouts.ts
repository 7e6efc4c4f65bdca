import type { Box } from '../../base/box.js';
import type { Hull } from '../../kernel/asset.js';

/** What one build must leave room for, in the body's space. */
export interface Cutouts {
  /** In the undented body, oldest first. */
  readonly holes: readonly Box[];
  /** The corners of undented shapes. The build gives each a hull of its dented shape, and keeps the blocks off that. */
  readonly parts: readonly Float32Array[];
  /** The corners of hulls that the blocks must keep off. */
  readonly obstacles: readonly Float32Array[];
  /** Called when the blocks are in, with the parts' hulls and the nodes that dented them. */
  land(hulls: readonly (Hull | undefined)[], nodes: Float32Array): void;
}

/** Something that takes pieces out of a body's blocks. It calls `Blocks.recut` when those change. */
export interface Carver {
  readonly hasHoles: boolean;
  cutouts(): Cutouts;
}

export const NO_CUTOUTS: Cutouts = { holes: [], parts: [], obstacles: [], land: () => {} };
