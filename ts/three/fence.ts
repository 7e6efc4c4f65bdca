import { InstancedMesh, type Material, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import { checkOptions, invalid } from '../base/check.js';
import { type Fence, fence } from '../debris/fence/index.js';
import { FENCE_OPTIONS, type FenceOptions } from '../debris/fence/options.js';
import type { Row, RowWatcher } from '../debris/fence/row.js';
import type { Destruction } from '../destruction.js';
import type { Instance } from '../structure/instance.js';
import { AssetCache } from './asset-cache.js';
import { type Feature, Features } from './features.js';
import { hide } from './hiding.js';
import { paintAhead } from './interiors.js';
import { copyMaterial } from './material-copy.js';
import { placementOf } from './original.js';
import { rehearseView } from './rehearsal.js';
import { readSource, SOURCE_OPTIONS, type SourceOptions } from './sources.js';
import { toGeometry } from './to-geometry.js';
import { toMeshData } from './to-mesh-data.js';
import { checkMaterial, DestructionView, surfaceMaterials } from './view.js';

export interface BreakableFenceOptions extends FenceOptions, SourceOptions {
  /** For the cut faces. Default: one that fits the substance and the surface's color. */
  interiorMaterial?: Material;
}

/** Tiles in one draw call. Fewer would cost more calls, and more would leave less to cull. */
const TILES_IN_MESH = 8;

/** Makes a fence of copies of an object, and draws it. The object is only a pattern: its own place is not used. */
export function breakableFence(view: DestructionView, object: Object3D, options: BreakableFenceOptions): Fence {
  const fences = Features.of(view, Fences);
  checkOptions('breakableFence()', options, [...FENCE_OPTIONS, ...SOURCE_OPTIONS, 'interiorMaterial']);
  const { fracture, fragments, fragmentCollider, fragmentGap, interiorMaterial, ...fenceOptions } = options;
  if (!object?.isObject3D) throw invalid('The object', 'a THREE.Object3D, such as a Mesh or a loaded scene', object);
  if (interiorMaterial !== undefined) checkMaterial('interiorMaterial', interiorMaterial);
  rehearseView(fences.destruction, DestructionView);

  const scale = options.scale ?? placementOf(object).scale;
  const how = { fracture, fragments, fragmentCollider, fragmentGap };
  const { asset, materials, meshes, toHide, release } = readSource(object, new Matrix4(), how, fences.assets, true);
  const show = hide(toHide);
  try {
    const whole = toMeshData(object);
    const ofFragments = surfaceMaterials(materials, asset.interiorMaterialIndex);
    if (interiorMaterial) ofFragments.push(interiorMaterial);
    const row = fence(fences.destruction, asset, { ...fenceOptions, scale }) as Row;
    if (!interiorMaterial) paintAhead(row.plan.unit.substance.name);
    fences.drawings.add(new FenceDrawing(view, row, whole, meshes[0], ofFragments, release));
    return row;
  } catch (error) {
    release();
    throw error;
  } finally {
    show();
  }
}

class Fences implements Feature {
  readonly assets = new AssetCache();
  readonly drawings = new Set<FenceDrawing>();

  constructor(
    _view: Object3D,
    readonly destruction: Destruction,
  ) {}

  update(): void {
    for (const drawing of this.drawings) {
      if (!drawing.row.isDisposed) drawing.refresh();
      else if (this.drawings.delete(drawing)) drawing.free();
    }
  }

  dispose(): void {
    for (const drawing of this.drawings) drawing.free();
    this.drawings.clear();
  }
}

/** A fence's whole units, as instances. Its fragments are drawn as any destructible's are. */
class FenceDrawing implements RowWatcher {
  private readonly meshes: InstancedMesh[] = [];
  private readonly meshOf: InstancedMesh[];
  private readonly placeOf: Uint32Array;
  private readonly sources: Material[];
  private readonly copies: Material[];
  private readonly versions: number[];

  constructor(
    private readonly view: DestructionView,
    readonly row: Row,
    { mesh, materials }: ReturnType<typeof toMeshData>,
    { castShadow, receiveShadow, renderOrder, layers }: Mesh,
    private readonly ofFragments: Material[],
    private readonly release: () => void,
  ) {
    const { x, y, z } = row.plan.unit.scale;
    // Baked in, because instances cannot be mirrored.
    const geometry = toGeometry(mesh, new Matrix4().makeScale(x, y, z));
    this.sources = materials;
    this.copies = materials.map((material) => copyMaterial(material, 'instanced'));
    this.versions = materials.map((material) => material.version);
    this.meshOf = new Array(row.count);
    this.placeOf = new Uint32Array(row.count);
    for (let first = 0; first < row.tiles.length; first += TILES_IN_MESH) {
      const units = row.tiles.slice(first, first + TILES_IN_MESH).flatMap((tile) => tile.units);
      const instanced = new InstancedMesh(geometry, this.copies, units.length);
      for (const [place, unit] of units.entries()) {
        this.meshOf[unit] = instanced;
        this.placeOf[unit] = place;
        this.write(unit);
      }
      instanced.computeBoundingSphere();
      // Poses are in world space, wherever the view is.
      Object.assign(instanced, { castShadow, receiveShadow, renderOrder, matrixWorldAutoUpdate: false });
      instanced.name = 'Spall fence';
      instanced.layers.mask = layers.mask;
      this.meshes.push(instanced);
      view.add(instanced);
    }
    row.watcher = this;
  }

  private write(unit: number): void {
    const { position: at, rotation: q } = this.row.plan.poses[unit];
    size.setScalar(this.row.isBroken(unit) ? 0 : 1);
    matrix.compose(position.copy(at), rotation.set(q.x, q.y, q.z, q.w), size);
    this.meshOf[unit].setMatrixAt(this.placeOf[unit], matrix);
  }

  changed(unit: number): void {
    this.write(unit);
    this.meshOf[unit].instanceMatrix.needsUpdate = true;
  }

  shattered(fragments: Instance): void {
    this.view.bind(fragments, this.ofFragments);
  }

  /** Follows the game's materials. */
  refresh(): void {
    for (let at = 0; at < this.sources.length; at++) {
      if (this.versions[at] !== this.sources[at].version) this.copies[at].needsUpdate = true;
      this.versions[at] = this.sources[at].version;
    }
  }

  free(): void {
    this.row.watcher = undefined;
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    this.meshes[0].geometry.dispose();
    for (const copy of this.copies) copy.dispose();
    this.release();
  }
}

const [matrix, position, rotation, size] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()];
