import { Color, MeshStandardMaterial, type MeshStandardMaterialParameters, Vector3 } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';
import type { SubstanceName } from '../settings/substances.js';
import { fibers, type Grain, grainTexture, pebbles, rock, sand } from './interior-textures.js';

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

  /** The faces with the attributes that `material` reads. UVs are in meters, since the surface's may be anything. */
  dress(substance: SubstanceName, mesh: OutputMesh, surface: Color | undefined): OutputMesh {
    const { color, bleed, tile = 1 } = RECIPES[substance];
    const tint = new Color(color).lerp(surface ?? new Color(color), bleed);
    const { positions, attributes } = mesh;
    const [colors, uvs] = [new Float32Array(positions.length), new Float32Array((2 * positions.length) / 3)];
    const [point, normal, across] = [new Vector3(), new Vector3(), new Vector3()];
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      tint.toArray(colors, 3 * vertex);
      point.fromArray(positions, 3 * vertex).divideScalar(tile);
      normal.fromArray(attributes.normal.array, 3 * vertex);
      if (Math.abs(normal.y) < 0.9) across.set(normal.z, 0, -normal.x).normalize();
      else across.set(normal.y, -normal.x, 0).normalize();
      uvs[2 * vertex] = point.dot(across);
      uvs[2 * vertex + 1] = point.dot(normal.cross(across));
    }
    const dressed = {
      normal: attributes.normal,
      color: { array: colors, itemSize: 3 },
      uv: { array: uvs, itemSize: 2 },
    };
    return { ...mesh, attributes: dressed };
  }

  dispose(): void {
    for (const material of this.materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
    this.materials.clear();
  }
}
