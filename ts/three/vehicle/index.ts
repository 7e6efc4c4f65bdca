export { bindWheels, type ModelWheelOptions } from './bind-wheels.js';
export { type CarLayout, type CrashableOptions, carLayout, crashable, type LayoutOptions } from './crashable.js';
export {
  bindDents,
  type DentableOptions,
  dentable,
  dentedModel,
  type ModelOptions,
  setDentAtlas,
} from './dentable.js';
export type { ListedPart } from './parts/find-parts.js';
