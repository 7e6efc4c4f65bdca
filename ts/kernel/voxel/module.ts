import base64 from '../../../wasm/voxel.embedded.js';
import { initSync } from '../../../wasm/voxel.js';
import { FeatureModule } from '../feature-module.js';

export const voxelModule = /* @__PURE__ */ new FeatureModule(initSync, base64);
