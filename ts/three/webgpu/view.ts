import type { Destruction } from '../../destruction.js';
import { provideNodeKit } from '../node-kit.js';
import { DestructionView as SharedView } from '../view.js';
import { kit } from './kit.js';

/** Draws a destruction with `WebGPURenderer`. Add it to the scene, and call `update` before each render. */
export class DestructionView extends SharedView {
  constructor(destruction: Destruction) {
    super(destruction);
    provideNodeKit(kit);
  }

  override dispose(): void {
    super.dispose();
    // Another view that needs them has them uploaded again.
    kit.noDents.dispose();
    kit.noDirt.dispose();
  }
}
