import type { Vec3 } from '../base/vector.js';
import type { WorldApi } from './rapier.js';

interface RayHit {
  timeOfImpact: number;
  normal: Vec3;
}

interface RayWorld {
  castRayAndGetNormal(ray: { origin: Vec3; dir: Vec3 }, range: number, isSolid: boolean, flags: number): RayHit | null;
}

/** Rapier's flags that leave out kinematic bodies, dynamic ones and sensors. */
const ONLY_SCENERY = 2 | 4 | 8;

/** The first fixed collider along a ray, at distance 0 from inside one. Call it after the world's step. */
export function castAtScenery(world: WorldApi, ray: { origin: Vec3; dir: Vec3 }, range: number): RayHit | null {
  return (world as unknown as RayWorld).castRayAndGetNormal(ray, range, true, ONLY_SCENERY);
}
