export * from '../index.js';
export { DestructionView } from './view.js';
