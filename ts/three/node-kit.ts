// Cars' node shaders need TSL, which a WebGL game must not download, and a game without cars must not download them.
// So neither imports the other: the WebGPU view leaves TSL here, and the cars take it.
import type { NodeKit } from './webgpu/kit.js';

export type { NodeKit };

/** Undefined until a view from `spall/three/webgpu` has been made. */
export let nodeKit: NodeKit | undefined;

export function provideNodeKit(kit: NodeKit): void {
  nodeKit = kit;
}
