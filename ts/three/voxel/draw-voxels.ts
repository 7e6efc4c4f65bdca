import { Features } from '../features.js';
import type { DestructionView } from '../view.js';
import { VoxelDrawing } from './drawing.js';

/** Makes the view draw all voxel shapes of its destruction, those there now and those to come. */
export function drawVoxels(view: DestructionView): void {
  Features.of(view, VoxelDrawing);
}
