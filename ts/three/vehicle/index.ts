export {
  bindDents,
  type DentableOptions,
  dentable,
  dentedModel,
  type ModelOptions,
  setDentAtlas,
} from './dentable.js';
