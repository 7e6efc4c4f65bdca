import {
  type BufferGeometry,
  type InstancedMesh,
  type Intersection,
  Layers,
  type Material,
  Matrix4,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  Object3D,
  type Raycaster,
  Sphere,
} from 'three';
import type { DentField } from './dent-field.js';
import { carMaterial, type Uniforms } from './dent-material.js';
import { bakeMesh } from './dented-mesh.js';
import type { FineGeometries, Lease } from './fine-geometries.js';
import { withOpenings } from './openings.js';
import { isShown, type Panel } from './panels.js';

/** What the stand-ins of one car, or of one wheel, share. */
export interface Bodywork {
  /** A wheel has none, and flexes instead. */
  field?: DentField;
  /** The farthest that a wheel's vertices move. */
  reach?: number;
  uniforms: Uniforms;
  geometries: FineGeometries;
  maxEdge: number;
  /** For each mesh that has broken windows, their triangles. A list is replaced, never changed. */
  openings?: ReadonlyMap<Mesh, readonly number[]>;
}

const never = (): boolean => false;
const nothing = (): void => {};
const reach = new Sphere();

/**
 * Draws one of the game's meshes, dented. It inherits from that mesh, and so has its place in the world, its shadows,
 * its skeleton and its morphs with no copying. Only the geometry and the materials are its own.
 */
export class StandIn {
  readonly mesh: Mesh;
  private readonly uniforms: Uniforms;
  private readonly copies = new Map<Material, { copy: Material; version: number }>();
  private readonly plainDepth = new MeshDepthMaterial();
  private readonly plainDistance = new MeshDistanceMaterial();
  private readonly bounds = new Sphere();
  /** The most that a meter of the body can be in the mesh's space. */
  private readonly unit: number;
  private lease: Lease | undefined;
  private leasedFor: BufferGeometry | undefined;
  private opened: { geometry: BufferGeometry; triangles: readonly number[] } | undefined;
  private dressedFor: unknown[] = [];
  private picked: { mesh: Mesh; version: number } | undefined;
  private isActive = false;

  constructor(
    readonly panel: Panel,
    private readonly bodywork: Bodywork,
    /** For a part that has left its place: the part's node, which is hidden. The caller then sets `matrixWorld`. */
    private readonly root?: Object3D,
  ) {
    const { mesh: original, toBody } = panel;
    this.uniforms = { ...bodywork.uniforms, spallMeshToBody: { value: toBody } };
    this.unit = toBody.clone().invert().getMaxScaleOnAxis();
    const { id, uuid } = new Object3D();
    const own = {
      id,
      uuid,
      name: `Spall ${original.name}`.trim(),
      parent: null,
      children: [],
      userData: {},
      layers: new Layers(),
      visible: true,
      _listeners: undefined,
      ...(root && { matrixWorld: new Matrix4() }),
      // The game's mesh keeps the matrices that they share up to date.
      updateMatrixWorld: nothing,
      updateWorldMatrix: nothing,
      raycast: (raycaster: Raycaster, hits: Intersection[]) => this.raycast(raycaster, hits),
      // These have bounds of their own, which know nothing of dents.
      ...('boundingSphere' in original ? { frustumCulled: false } : { boundingSphere: this.bounds }),
    };
    this.mesh = Object.create(original, Object.getOwnPropertyDescriptors(own));
    this.follow();
  }

  /** Hides the game's mesh from cameras and rays. `visible` would hide its children too, which may be wheels. */
  setActive(isActive: boolean): void {
    if (isActive === this.isActive) return;
    this.isActive = isActive;
    const { layers } = this.panel.mesh;
    if (isActive) layers.test = never;
    else Reflect.deleteProperty(layers, 'test');
  }

  /** Keeps up with what the game has done to its mesh. */
  follow(): void {
    const { mesh, bounds } = this;
    const original = this.panel.mesh;
    if (original.geometry !== this.leasedFor) this.refine();
    const triangles = this.bodywork.openings?.get(original);
    if (triangles !== this.opened?.triangles) this.open(triangles);
    if (!this.isDressed()) this.dress();
    this.copies.forEach(followVersion);
    mesh.visible = isShown(original, this.root);
    mesh.layers.mask = original.layers.mask;
    bounds.copy(mesh.geometry.boundingSphere as Sphere).radius +=
      this.unit * (this.bodywork.field?.deepest ?? this.bodywork.reach ?? 0);
  }

  private refine(): void {
    const { mesh: original, toBody } = this.panel;
    const { geometries, maxEdge } = this.bodywork;
    const placement = new Matrix4();
    if ((original as InstancedMesh).isInstancedMesh) (original as InstancedMesh).getMatrixAt(0, placement);
    this.lease?.release();
    this.lease = geometries.acquire(original.geometry, placement.premultiply(toBody), maxEdge);
    this.leasedFor = original.geometry;
    if (!this.lease.geometry.boundingSphere) this.lease.geometry.computeBoundingSphere();
    this.open(undefined);
  }

  private open(triangles: readonly number[] | undefined): void {
    const { geometry: whole } = this.lease as Lease;
    this.opened?.geometry.dispose();
    this.opened = triangles && { geometry: withOpenings(whole, triangles), triangles };
    this.mesh.geometry = this.opened?.geometry ?? whole;
    this.picked = undefined;
  }

  private isDressed(): boolean {
    const { material, customDepthMaterial, customDistanceMaterial } = this.panel.mesh;
    const worn = this.dressedFor;
    if (worn[0] !== customDepthMaterial || worn[1] !== customDistanceMaterial) return false;
    if (!Array.isArray(material)) return worn.length === 3 && worn[2] === material;
    return worn.length === 2 + material.length && material.every((entry, index) => worn[2 + index] === entry);
  }

  private dress(): void {
    const { mesh, copies } = this;
    const { material, customDepthMaterial, customDistanceMaterial } = this.panel.mesh;
    const kind = this.bodywork.field ? 'dented' : 'flexed';
    const copyOf = (source: Material): Material => {
      const entry = copies.get(source) ?? { copy: carMaterial(source, this.uniforms, kind), version: source.version };
      copies.set(source, entry);
      return entry.copy;
    };
    const sources = [
      customDepthMaterial ?? this.plainDepth,
      customDistanceMaterial ?? this.plainDistance,
      material,
    ].flat();
    mesh.customDepthMaterial = copyOf(sources[0]);
    mesh.customDistanceMaterial = copyOf(sources[1]);
    mesh.material = Array.isArray(material) ? material.map((entry) => entry && copyOf(entry)) : copyOf(material);
    for (const [source, { copy }] of copies) {
      if (sources.includes(source)) continue;
      copy.dispose();
      copies.delete(source);
    }
    this.dressedFor = [customDepthMaterial, customDistanceMaterial, material].flat();
    this.picked = undefined;
  }

  /** A plain mesh with the dents in its vertices, which are then moved by `matrix`. */
  bake(matrix: Matrix4): Mesh {
    const { mesh: original, toBody } = this.panel;
    const fine = Object.create(original, { geometry: { value: this.mesh.geometry } });
    const { field } = this.bodywork;
    return bakeMesh(fine, matrix, field && { field, toBody });
  }

  /** Hits name the game's mesh. The dented vertices are worked out when a ray first comes near them. */
  private raycast(raycaster: Raycaster, hits: Intersection[]): void {
    const original = this.panel.mesh;
    const version = this.bodywork.field?.version ?? 0;
    const isPlain = !('boundingSphere' in original);
    const { matrixWorld, visible } = this.mesh;
    if (!(this.isActive || this.root) || !visible) return;
    if (isPlain && !raycaster.ray.intersectsSphere(reach.copy(this.bounds).applyMatrix4(matrixWorld))) return;
    const isPosed = !isPlain || original.morphTargetInfluences !== undefined;
    if (this.picked?.version !== version || isPosed) this.picked = { mesh: this.bake(new Matrix4()), version };
    const first = hits.length;
    this.picked.mesh.matrixWorld = matrixWorld;
    Mesh.prototype.raycast.call(this.picked.mesh, raycaster, hits);
    for (const hit of hits.slice(first)) hit.object = original;
  }

  dispose(): void {
    this.setActive(false);
    this.lease?.release();
    this.opened?.geometry.dispose();
    for (const { copy } of this.copies.values()) copy.dispose();
  }
}

function followVersion(entry: { copy: Material; version: number }, source: Material): void {
  if (entry.version !== source.version) entry.copy.needsUpdate = true;
  entry.version = source.version;
}
