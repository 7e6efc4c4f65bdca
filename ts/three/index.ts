export { toMeshData } from './to-mesh-data.js';
export { type BreakableOptions, DestructionView } from './view.js';
