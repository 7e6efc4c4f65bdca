export { bindWheels, type ModelWheelOptions } from './bind-wheels.js';
export {
  bindDents,
  type DentableOptions,
  dentable,
  dentedModel,
  type ModelOptions,
  setDentAtlas,
} from './dentable.js';
