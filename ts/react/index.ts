export { Breakable, type BreakableProps } from './breakable.js';
export { useDestruction, useDestructionEvent, useDestructionStats, useDestructionView } from './hooks.js';
export { DestructionProvider, type DestructionProviderProps } from './provider.js';
