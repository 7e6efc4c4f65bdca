import { JoineryHandle } from '../../wasm/spall.js';
import type { Pose } from '../base/pose.js';
import { KernelAsset } from './asset.js';
import { type Layout, layoutOf, sendMesh } from './mesh-transfer.js';
import { callKernel } from './module.js';

/** Makes one asset of several. It must end with `finish` or `abandon`. */
export class Joinery {
  private readonly handle: JoineryHandle;
  private readonly layout: Layout;

  constructor(itemSizes: ReadonlyMap<string, number>, interiorMaterial: number) {
    const positions = new Float32Array();
    const attributes = [...itemSizes].map(([name, itemSize]) => [name, { array: positions, itemSize }]);
    const example = { positions, attributes: Object.fromEntries(attributes) };
    this.layout = layoutOf(example);
    this.handle = callKernel(() => new JoineryHandle(sendMesh(example), interiorMaterial));
  }

  /** Copies `source`. `prefix` goes before its part IDs, and its materials are counted from `firstMaterial`. */
  add(source: KernelAsset, prefix: string, { position: p, rotation: q }: Pose, firstMaterial: number): void {
    const pose = Float64Array.of(p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    callKernel(() => this.handle.add(source.handle, prefix, pose, firstMaterial));
  }

  /** Bonds the sources that are within `gap` of each other. */
  finish(gap: number): KernelAsset {
    return callKernel(() => new KernelAsset(this.handle.finish(gap), this.layout));
  }

  abandon(): void {
    callKernel(() => this.handle.free());
  }
}
