export { type BindWheelsOptions, bindWheels } from './bind-wheels.js';
export { type CarLayout, type CarLayoutOptions, type CrashableOptions, carLayout, crashable } from './crashable.js';
export {
  type BindDentsOptions,
  bindDents,
  type DentableOptions,
  dentable,
  dentedModel,
  setDentAtlas,
} from './dentable.js';
export type { ListedPart } from './parts/find-parts.js';
