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

interface Copy {
  copy: Material;
  /** Of its source. */
  version: number;
}

/** A pass that swaps a mesh's material and puts it back must not have the copies compiled in every frame. */
const SPARE_COPIES = 2;

const never = (): boolean => false;
const nothing = (): void => {};
const reach = new Sphere();
/** Only copies of these are drawn. */
const [plainDepth, plainDistance] = [new MeshDepthMaterial(), new MeshDistanceMaterial()];
/** What is assigned to it is dropped, since a walk over the scene does the same to the game's mesh. */
const following = (get: () => unknown): PropertyDescriptor => ({ get, set: nothing, enumerable: true });

/**
 * Draws one of the game's meshes, dented. It inherits from that mesh, and so has its place in the world, its shadows,
 * its skeleton and its morphs with no copying. Only the geometry and the materials are its own, and those are looked
 * up when the renderer asks, so that a mesh that is not drawn costs nothing.
 */
export class StandIn {
  readonly mesh: Mesh;
  private readonly uniforms: Uniforms;
  private readonly copies = new Map<Material, Copy>();
  private readonly bounds = new Sphere();
  /** The most that a meter of the body can be in the mesh's space. */
  private readonly unit: number;
  private lease: Lease | undefined;
  private leasedFor: BufferGeometry | undefined;
  private opened: { geometry: BufferGeometry; triangles: readonly number[] } | undefined;
  private readonly list: Material[] = [];
  private picked: { mesh: Mesh; version: number; geometry: BufferGeometry; materials: Material[] } | undefined;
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
    const isPlain = !('boundingSphere' in original);
    const own = {
      id,
      uuid,
      name: `Spall ${original.name}`.trim(),
      parent: null,
      children: [],
      userData: {},
      layers: Object.create(Layers.prototype, { mask: following(() => original.layers.mask) }),
      _listeners: undefined,
      // For the node shaders, which all cars share.
      spallUniforms: this.uniforms,
      ...(root && { matrixWorld: new Matrix4() }),
      // The game's mesh keeps the matrices that they share up to date.
      updateMatrixWorld: nothing,
      updateWorldMatrix: nothing,
      raycast: (raycaster: Raycaster, hits: Intersection[]) => this.raycast(raycaster, hits),
      // These have bounds of their own, which know nothing of dents.
      ...(!isPlain && { frustumCulled: false }),
    };
    this.mesh = Object.create(original, {
      ...Object.getOwnPropertyDescriptors(own),
      ...(isPlain && { boundingSphere: following(() => this.boundingSphere()) }),
      visible: following(() => isShown(original, root)),
      geometry: following(() => this.geometry()),
      material: following(() => this.dress(original.material)),
      customDepthMaterial: following(() => this.dress(original.customDepthMaterial ?? plainDepth)),
      customDistanceMaterial: following(() => this.dress(original.customDistanceMaterial ?? plainDistance)),
    });
    // Subdividing takes long, so it is done while the game loads.
    this.refine();
  }

  /** Hides the game's mesh from cameras and rays. `visible` would hide its children too, which may be wheels. */
  setActive(isActive: boolean): void {
    if (isActive === this.isActive) return;
    this.isActive = isActive;
    const { layers } = this.panel.mesh;
    if (isActive) layers.test = never;
    else Reflect.deleteProperty(layers, 'test');
  }

  private geometry(): BufferGeometry {
    const original = this.panel.mesh;
    if (original.geometry !== this.leasedFor) this.refine();
    const triangles = this.bodywork.openings?.get(original);
    if (triangles !== this.opened?.triangles) this.open(triangles);
    return this.opened?.geometry ?? (this.lease as Lease).geometry;
  }

  private boundingSphere(): Sphere {
    const { bounds, bodywork } = this;
    bounds.copy(this.geometry().boundingSphere as Sphere);
    bounds.radius += this.unit * (bodywork.field?.deepest ?? bodywork.reach ?? 0);
    return bounds;
  }

  /** The copy of one of the game's materials, or of each in a list. */
  private dress<T extends Material | Material[]>(source: T): T {
    if (!Array.isArray(source)) return this.copyOf(source) as T;
    const { list } = this;
    list.length = source.length;
    for (let index = 0; index < list.length; index++) list[index] = source[index] && this.copyOf(source[index]);
    return list as T;
  }

  private copyOf(source: Material): Material {
    const entry = this.copies.get(source) ?? this.addCopy(source);
    if (entry.version !== source.version) entry.copy.needsUpdate = true;
    entry.version = source.version;
    return entry.copy;
  }

  private addCopy(source: Material): Copy {
    const { material, customDepthMaterial = plainDepth, customDistanceMaterial = plainDistance } = this.panel.mesh;
    const worn = [material, customDepthMaterial, customDistanceMaterial].flat();
    const unused = [...this.copies].filter(([other]) => !worn.includes(other));
    for (const [other, { copy }] of unused.slice(0, -SPARE_COPIES)) {
      copy.dispose();
      this.copies.delete(other);
    }
    const kind = this.bodywork.field ? 'dented' : 'flexed';
    const entry = { copy: carMaterial(source, this.uniforms, kind), version: source.version };
    this.copies.set(source, entry);
    return entry;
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
    if (isPlain && !raycaster.ray.intersectsSphere(reach.copy(this.boundingSphere()).applyMatrix4(matrixWorld))) return;
    const isPosed = !isPlain || original.morphTargetInfluences !== undefined;
    const [geometry, materials] = [this.geometry(), [original.material].flat()];
    const { picked } = this;
    const isStale =
      picked?.version !== version ||
      picked.geometry !== geometry ||
      materials.some((one, at) => one !== picked.materials[at]);
    if (!this.picked || isStale || isPosed)
      this.picked = { mesh: this.bake(new Matrix4()), version, geometry, materials };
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
