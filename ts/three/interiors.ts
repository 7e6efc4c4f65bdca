import { Color, MeshStandardMaterial, type MeshStandardMaterialParameters } from 'three';
import type { SubstanceName } from '../settings/substances.js';
import type { Patch } from './batch-geometry.js';
import { fibers, type Grain, grainTexture, pebbles, rock, sand, texelsOf } from './interior-textures.js';
import { floats } from './slab.js';

interface Recipe {
  color: number;
  /** How much of the surface's color goes all the way through. Paint and glaze do not. */
  bleed: number;
  grain?: Grain;
  /** The grain's width, in meters. */
  tile?: number;
  finish: MeshStandardMaterialParameters;
}

const CLEAR = { transparent: true, opacity: 0.7, roughness: 0.15 };

const RECIPES: Record<SubstanceName, Recipe> = {
  glass: { color: 0xa8e6d2, bleed: 0.45, finish: CLEAR },
  ice: { color: 0xbfe4ff, bleed: 0.4, grain: rock, tile: 0.5, finish: { ...CLEAR, opacity: 0.55 } },
  ceramic: { color: 0xf3dcc0, bleed: 0.12, grain: sand, tile: 0.08, finish: { roughness: 0.95 } },
  wood: { color: 0xf0c48a, bleed: 0.25, grain: fibers, tile: 0.3, finish: { roughness: 0.85 } },
  brick: { color: 0xc86a44, bleed: 0.4, grain: sand, tile: 0.25, finish: { roughness: 1 } },
  concrete: { color: 0xc4c0b8, bleed: 0.3, grain: pebbles, tile: 0.45, finish: { roughness: 1 } },
  stone: { color: 0xc9c4bb, bleed: 0.7, grain: rock, tile: 0.5, finish: { roughness: 0.95 } },
  metal: { color: 0xc8ccd2, bleed: 0.15, grain: sand, tile: 0.1, finish: { roughness: 0.45, metalness: 0.7 } },
};

/** The default look of broken faces. Tints are vertex colors, so all objects of a substance share one material. */
export class Interiors {
  private readonly materials = new Map<SubstanceName, MeshStandardMaterial>();

  material(substance: SubstanceName): MeshStandardMaterial {
    let material = this.materials.get(substance);
    if (!material) {
      const { grain, finish } = RECIPES[substance];
      const map = grain ? grainTexture(grain) : null;
      material = new MeshStandardMaterial({
        name: `${substance} interior`,
        vertexColors: true,
        map,
        bumpMap: map,
        bumpScale: 2,
        // The faces between chunks that are still joined end at the surface, and would show there as hairlines.
        polygonOffset: true,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: 1,
        ...finish,
      });
      this.materials.set(substance, material);
    }
    return material;
  }

  dispose(): void {
    for (const material of this.materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
    this.materials.clear();
  }
}

/** For what has no material until it breaks, when there is no time to paint one. */
export function paintAhead(substance: SubstanceName): void {
  const { grain } = RECIPES[substance];
  if (grain) texelsOf(grain);
}

const tint = new Color();

/** Gives faces the attributes that their substance's material reads. UVs are in meters, since the surface's may be anything. */
export function dressInterior(
  substance: SubstanceName,
  { positions, attributes }: Patch,
  surface: Color | undefined,
): void {
  const { color, bleed, tile = 1 } = RECIPES[substance];
  const { r, g, b } = tint.setHex(color).lerp(surface ?? tint, bleed);
  const normals = attributes.normal.array;
  const colors = floats(positions.length);
  const uvs = floats((2 * positions.length) / 3);
  for (let at = 0, to = 0; at < positions.length; at += 3, to += 2) {
    colors[at] = r;
    colors[at + 1] = g;
    colors[at + 2] = b;
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    // A direction across the face: level, unless the face is.
    const isSteep = Math.abs(y) < 0.9;
    const shrink = 1 / (tile * (Math.sqrt(x * x + (isSteep ? z * z : y * y)) || 1));
    const u = (isSteep ? z : y) * shrink;
    const v = isSteep ? 0 : -x * shrink;
    const w = isSteep ? -x * shrink : 0;
    uvs[to] = positions[at] * u + positions[at + 1] * v + positions[at + 2] * w;
    uvs[to + 1] =
      positions[at] * (y * w - z * v) + positions[at + 1] * (z * u - x * w) + positions[at + 2] * (x * v - y * u);
  }
  attributes.color = { array: colors, itemSize: 3 };
  attributes.uv = { array: uvs, itemSize: 2 };
}
