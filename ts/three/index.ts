export { playSounds, type SoundOptions, type SoundPlayer } from './audio/player.js';
export { type BreakableFenceOptions, breakableFence } from './fence.js';
export { type BreakableGlassOptions, bindGlass, breakableGlass } from './glass/index.js';
export { toMeshData } from './to-mesh-data.js';
export { type BreakableOptions, DestructionView } from './view.js';
