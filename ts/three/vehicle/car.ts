import {
  type Box3,
  Group,
  type Matrix4,
  type Mesh,
  type Object3D,
  type Quaternion,
  type Texture,
  Vector2,
  Vector3,
} from 'three';
import type { Deformable } from '../../vehicle/deformable.js';
import { visibleMeshes } from '../to-mesh-data.js';
import { NO_SLOT, type Tenant } from './atlas-slots.js';
import { DentField } from './dent-field.js';
import { bakeMesh } from './dented-mesh.js';
import { DirtTexture } from './dirt-texture.js';
import type { FineGeometries } from './fine-geometries.js';
import type { Panel } from './panels.js';
import { type Bodywork, StandIn } from './stand-in.js';

/** The longest edge that a panel keeps, in cells. It is no simple fraction, so that no modeled edge is on the limit. */
const EDGE_IN_CELLS = 0.5713;
/** Nor is any edge split below this share of the model's diagonal, which bounds the triangles added. */
const MIN_EDGE_SHARE = 0.0097;

const STALE = -1;

export interface Shape {
  model: Object3D;
  /** From the model to the body. */
  placement: Matrix4;
  panels: Panel[];
  bounds: Box3;
}

/** Something more that is drawn of a car. */
export interface Attachment {
  /** Whether it hides any of the model. */
  readonly isInUse: boolean;
  update(alpha: number): void;
  /** Meshes in the body's space, for those that it hides. */
  bake(): Mesh[];
  dispose(): void;
}

/** Draws one deformable body: by the game's own meshes, or by stand-ins while it is dirty or has a slot in the atlas. */
export class Car implements Tenant {
  readonly group = new Group();
  readonly field: DentField;
  readonly dirt: DirtTexture;
  readonly bodywork: Bodywork;
  attachment: Attachment | undefined;
  /** Gives the wheels' nodes back. */
  releaseWheels: (() => void) | undefined;
  isDisposed = false;
  showsDirt = false;
  slot = NO_SLOT;
  distance = 0;
  /** Whether its lattice fits in a slot. */
  fits = true;
  private isActive = false;
  /** As they were at the last update. */
  private revision = STALE;
  private drawnSlot = NO_SLOT;
  private isMarked = false;
  private readonly openings = new Map<Mesh, number[]>();
  private readonly standIns: StandIn[];
  private readonly atlas: { value: Texture | null } = { value: null };
  private readonly hasSlot = { value: false };
  private readonly corner = new Vector2();

  constructor(
    readonly target: Deformable,
    readonly shape: Shape,
    geometries: FineGeometries,
  ) {
    const field = new DentField(target);
    this.dirt = new DirtTexture(target.dirt);
    const uniforms = {
      ...this.dirt.uniforms,
      spallHasSlot: this.hasSlot,
      spallAtlas: this.atlas,
      spallCorner: { value: this.corner },
      spallResolution: { value: field.counts },
      spallBodyToGrid: { value: field.toGrid },
      spallIsAlongZ: { value: target.plan.lengthAxis === 'z' },
    };
    const maxEdge = Math.max(
      EDGE_IN_CELLS * Math.cbrt(field.cell.x * field.cell.y * field.cell.z),
      MIN_EDGE_SHARE * shape.bounds.getSize(new Vector3()).length(),
    );
    this.field = field;
    this.bodywork = { field, uniforms, geometries, maxEdge, openings: this.openings };
    this.standIns = shape.panels.map((panel) => new StandIn(panel, this.bodywork));
    this.group.name = `Spall ${target.id}`;
    this.group.visible = false;
    this.group.add(...this.standIns.map(({ mesh }) => mesh));
  }

  get wantsSlot(): boolean {
    return this.fits && this.target.isDamaged;
  }

  get version(): number {
    return this.target.version;
  }

  readFrom(texture: Texture, [x, y]: [number, number]): void {
    this.atlas.value = texture;
    this.corner.set(x, y);
  }

  /** A model that the game has taken out of the scene is not drawn. */
  get isInScene(): boolean {
    return rootOf(this.shape.model) === rootOf(this.group);
  }

  /** The dents that are drawn. */
  get drawnField(): DentField | undefined {
    return this.hasSlot.value ? this.field : undefined;
  }

  setOpenings(windows: readonly { mesh: Mesh; triangles: readonly number[] }[]): void {
    this.openings.clear();
    for (const { mesh, triangles } of windows)
      this.openings.set(mesh, (this.openings.get(mesh) ?? []).concat(triangles));
  }

  /** For a change that its body knows nothing of. */
  invalidate(): void {
    this.revision = STALE;
  }

  /** `root` is that of the view. */
  update(alpha = 1, root = rootOf(this.group)): void {
    if (this.revision !== this.target.revision || this.drawnSlot !== this.slot) this.redraw(alpha);
    const isActive = this.isMarked && rootOf(this.shape.model) === root;
    if (isActive === this.isActive) return;
    this.isActive = this.group.visible = isActive;
    this.redraw(alpha);
    for (const standIn of this.standIns) standIn.setActive(isActive);
  }

  private redraw(alpha: number): void {
    this.dirt.refresh();
    this.hasSlot.value = this.slot !== NO_SLOT;
    if (!this.target.isDisposed) this.attachment?.update(alpha);
    const hasLooseParts = this.attachment?.isInUse === true;
    this.isMarked = this.hasSlot.value || this.dirt.isDirty || this.openings.size > 0 || hasLooseParts;
    // Picking reads the field, which no upload has brought up to date.
    if (this.isActive && !this.hasSlot.value && !this.target.isDisposed) this.field.refresh();
    this.showsDirt = this.isActive && this.dirt.isDirty;
    // Loose parts follow the model in every frame.
    this.revision = hasLooseParts ? STALE : this.target.revision;
    this.drawnSlot = this.slot;
  }

  /** The model's visible meshes, wheels and all, in the body's space, in a group at the body's pose. */
  bake(): Group {
    const { model, placement } = this.shape;
    const standInOf = new Map(this.standIns.map((standIn) => [standIn.panel.mesh, standIn]));
    this.field.refresh();
    model.updateWorldMatrix(true, true);
    const baked = new Group();
    for (const mesh of this.attachment?.bake() ?? []) baked.add(mesh);
    for (const { mesh, matrix } of visibleMeshes(model, placement.clone())) {
      const standIn = standInOf.get(mesh);
      baked.add(standIn ? standIn.bake(matrix) : bakeMesh(mesh, matrix));
    }
    const { body, system } = this.target;
    body.refresh(system.runtime.physics.step);
    baked.name = model.name;
    baked.position.copy(body.pose.position);
    baked.quaternion.copy(body.pose.rotation as Quaternion);
    baked.updateMatrixWorld();
    return baked;
  }

  dispose(): void {
    this.isDisposed = true;
    this.attachment?.dispose();
    this.releaseWheels?.();
    this.dirt.dispose();
    this.group.removeFromParent();
    for (const standIn of this.standIns) standIn.dispose();
  }
}

export function rootOf(node: Object3D): Object3D {
  return node.parent ? rootOf(node.parent) : node;
}
