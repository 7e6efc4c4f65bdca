import base64 from '../../../wasm/vehicle.embedded.js';
import { initSync } from '../../../wasm/vehicle.js';
import { FeatureModule } from '../feature-module.js';

export const vehicleModule = /* @__PURE__ */ new FeatureModule(initSync, base64);
