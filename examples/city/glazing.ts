// The look of whole windows. They are opaque, with the frame and the room behind it in the texture.
import { MeshStandardMaterial } from 'three';
import { once } from '../props/materials.js';
import { hash } from '../stage/noise.js';
import type { Opening } from './blueprint.js';
import { texture } from './surfaces.js';

type Bars = (u: number, v: number) => boolean;
const rim = (u: number, v: number, x: number, y: number): boolean => Math.min(u, 1 - u) < x || Math.min(v, 1 - v) < y;

function glazing(isBar: Bars, bar: number[], glass: (u: number, v: number) => number[]): () => MeshStandardMaterial {
  return once(() => {
    const gloss = texture(32, 32, (u, v) => (isBar(u, v) ? [0, 0.7, 0] : [0, 0.08, 1]));
    const map = texture(32, 32, (u, v) => (isBar(u, v) ? bar : glass(u, v)));
    return new MeshStandardMaterial({ map, roughnessMap: gloss, metalnessMap: gloss, roughness: 1, metalness: 0.9 });
  });
}

export const GLAZING: Record<Opening['kind'], () => MeshStandardMaterial> = {
  sash: glazing(
    (u, v) => rim(u, v, 0.06, 0.05) || Math.abs(u - 0.5) < 0.03 || Math.abs(v - 0.66) < 0.02,
    [0.8, 0.78, 0.72],
    (_, v) => [0.1 + 0.16 * v, 0.14 + 0.2 * v, 0.19 + 0.24 * v],
  ),
  ribbon: glazing(
    (u, v) => rim(u, v, 0.03, 0.03) || Math.abs(u - 0.33) < 0.015,
    [0.06, 0.07, 0.08],
    (_, v) => [0.2 + 0.14 * v, 0.34 + 0.17 * v, 0.44 + 0.2 * v],
  ),
  shop: once(() => {
    const isBar: Bars = (u, v) => rim(u, v, 0.03, 0.03) || v < 0.14;
    const goods = (u: number, v: number): number => ((4 * v) % 1 < 0.55 && v < 0.75 ? hash(11 * u, 4 * v) : 0.9);
    const emissiveMap = texture(32, 32, (u, v) => (isBar(u, v) ? 0 : 0.15 + 0.85 * v * goods(u, v)));
    return new MeshStandardMaterial({ color: 0x1a1d20, roughness: 0.1, emissive: 0xffbe78, emissiveMap });
  }),
};
