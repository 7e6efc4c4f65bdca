import { type Material, Matrix4, type MeshStandardMaterial, type Object3D } from 'three';
import { checkOptions, invalid, readBoolean } from '../../base/check.js';
import { GLASS_OPTIONS, type GlassOptions } from '../../glass/options.js';
import type { GlassPane, Pane } from '../../glass/pane.js';
import { Features } from '../features.js';
import { transformMesh } from '../mesh-transform.js';
import { placementOf } from '../original.js';
import { toMeshData } from '../to-mesh-data.js';
import type { DestructionView } from '../view.js';
import { GlassDrawing } from './drawing.js';

const FROM_THE_OBJECT = ['size', 'bulge', 'mesh', 'position', 'rotation', 'localPosition', 'localRotation'] as const;

export interface BreakableGlassOptions extends Omit<GlassOptions, (typeof FROM_THE_OBJECT)[number]> {
  /** Whether teeth of glass stay in its frame when it has broken. Default true. */
  teeth?: boolean;
}

/**
 * Makes a pane of an object, where it stands. The object draws itself, with cracks over it, and is hidden while the
 * pane is broken. If the pane rides on a body, the game goes on moving the object.
 */
export function breakableGlass(
  view: DestructionView,
  object: Object3D,
  options: BreakableGlassOptions = {},
): GlassPane {
  const drawing = Features.of(view, GlassDrawing);
  const known = GLASS_OPTIONS.filter((name) => !(FROM_THE_OBJECT as readonly string[]).includes(name));
  checkOptions('breakableGlass()', options, [...known, 'teeth'] as (keyof BreakableGlassOptions)[]);
  const { teeth = true, ...rest } = options;
  const { mesh, materials } = toMeshData(object);
  const { position, rotation, scale, shear } = placementOf(object);
  transformMesh(mesh, new Matrix4().makeScale(scale.x, scale.y, scale.z).multiply(shear));
  const color = options.color ?? shardColorOf(materials[0]);
  return drawing.add(
    { ...rest, mesh, position, rotation, color },
    { original: object, teeth: readBoolean('teeth', teeth) },
  );
}

/** Draws a pane that `glassPane` made. Default material: clear glass. */
export function bindGlass(
  view: DestructionView,
  pane: GlassPane,
  options: { material?: Material; teeth?: boolean } = {},
): void {
  const drawing = Features.of(view, GlassDrawing);
  checkOptions('bindGlass()', options, ['material', 'teeth']);
  const { material, teeth = true } = options;
  if (!drawing.holds(pane as Pane)) throw invalid('The pane', "a live pane of this view's destruction", pane);
  if (material !== undefined && !material?.isMaterial) throw invalid('material', 'a THREE.Material', material);
  drawing.bind(pane as Pane, { material, teeth: readBoolean('teeth', teeth) });
}

/** Broken edges are pale, however dark the pane. */
function shardColorOf(material: Material): number | undefined {
  const { color } = material as MeshStandardMaterial;
  return color?.isColor ? color.clone().set(0xb4e2d8).lerp(color, 0.5).getHex() : undefined;
}
