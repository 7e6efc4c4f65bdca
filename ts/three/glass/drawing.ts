import {
  BufferGeometry,
  type Camera,
  DoubleSide,
  Float32BufferAttribute,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  type Quaternion,
} from 'three';
import { blend, compose, identityPose, type Pose, toLocal, toWorld } from '../../base/pose.js';
import type { Vec3 } from '../../base/vector.js';
import { ParticleSystem } from '../../debris/particles/system.js';
import type { Destruction } from '../../destruction.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Damage } from '../../glass/damage.js';
import type { Mount, Pane } from '../../glass/pane.js';
import type { Sheet } from '../../glass/sheet.js';
import { GlassSystem } from '../../glass/system.js';
import { Runtime } from '../../runtime/runtime.js';
import type { Feature } from '../features.js';
import { freeMesh } from '../free-mesh.js';
import { hide } from '../hiding.js';
import { cracksOf, type Warp } from './cracks.js';
import { ShardMesh } from './shard-mesh.js';

export interface PaneLook {
  /** Of the whole pane. Default: clear glass. */
  material?: Material;
  /** The game's own object, which draws it until it breaks. */
  original?: Object3D;
  /** Something else draws it, and hides it when it breaks. */
  isDrawnElsewhere?: boolean;
  /** Whether teeth of glass stay in its frame. Default true. */
  teeth?: boolean;
  /** From a point in its body's space to where a dent has moved it. */
  warp?: Warp;
}

interface Drawn {
  readonly look: PaneLook;
  surface?: Mesh;
  cracks?: Mesh;
  /** What was last drawn. */
  damage?: Damage;
  mount?: Mount;
  show?: () => void;
}

const CLEAR = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
const scratch = identityPose();

/** Draws the panes that were bound to it, and the shards of all. */
export class GlassDrawing implements Feature {
  private readonly runtime: Runtime;
  private readonly glass: GlassSystem;
  private readonly drawn = new Map<Pane, Drawn>();
  private readonly shards: ShardMesh;
  private readonly scope: Scope;
  /** Whether this frame has drawn the cracks of a pane that is drawn elsewhere. */
  private hasSketched = false;
  private readonly clear = new MeshStandardMaterial({
    ...CLEAR,
    name: 'glass',
    color: 0xa9d6d6,
    opacity: 0.25,
    roughness: 0.04,
    metalness: 0.6,
  });
  private readonly cracked = new MeshStandardMaterial({
    name: 'cracks',
    transparent: true,
    depthWrite: false,
    vertexColors: true,
    roughness: 0.3,
    emissive: 0x303636,
    polygonOffset: true,
    polygonOffsetFactor: -2,
    polygonOffsetUnits: -8,
  });

  constructor(
    private readonly view: Object3D,
    destruction: Destruction,
  ) {
    this.runtime = Runtime.of(destruction);
    this.glass = this.runtime.system(GlassSystem);
    this.shards = new ShardMesh(view);
    this.scope = this.runtime.profiler.scope('view.glass');
  }

  add(options: Parameters<GlassSystem['add']>[0], look: PaneLook): Pane {
    const pane = this.glass.add(options);
    this.bind(pane, look);
    return pane;
  }

  holds(pane: Pane): boolean {
    return this.glass.panes.has(pane);
  }

  bind(pane: Pane, look: PaneLook): void {
    this.release(pane);
    this.drawn.set(pane, { look });
  }

  /** For when its `warp` has changed. */
  redraw(pane: Pane): void {
    const drawn = this.drawn.get(pane);
    if (drawn) drawn.damage = undefined;
  }

  update(_camera: Camera, alpha: number): void {
    const { runtime } = this;
    this.scope.begin();
    this.hasSketched = false;
    for (const [pane, drawn] of this.drawn) {
      if (pane.isDisposed) this.release(pane);
      else this.updatePane(pane, drawn, alpha);
    }
    this.shards.draw(this.glass.shards, runtime.system(ParticleSystem).lagAt(alpha));
    this.scope.end();
  }

  private updatePane(pane: Pane, drawn: Drawn, alpha: number): void {
    const isChanged = drawn.damage !== pane.committed && this.takesTurn(pane, drawn);
    if (isChanged) this.showDamage(pane, drawn);
    const { body, offset } = pane.mount;
    if (!(drawn.surface ?? drawn.cracks) || (!isChanged && drawn.mount === pane.mount && body.movedAt < 0)) return;
    drawn.mount = pane.mount;
    const isMoving = body.movedAt === this.runtime.physics.step && alpha < 1;
    const pose = compose(isMoving ? blend(body.previous, body.pose, alpha, scratch) : body.pose, offset, scratch);
    if (drawn.surface) placeAt(drawn.surface, pose);
    if (drawn.cracks) placeAt(drawn.cracks, pose);
  }

  /** A pile-up cracks many windows at once, and a web takes a millisecond or more. So they take a frame each. */
  private takesTurn(pane: Pane, { look, cracks }: Drawn): boolean {
    if (!look.isDrawnElsewhere || pane.state === 'intact') return true;
    if (cracks && pane.state === 'broken' && cracks.userData.isWeb) cracks.visible = false;
    const isFree = !this.hasSketched;
    this.hasSketched = true;
    return isFree;
  }

  private showDamage(pane: Pane, drawn: Drawn): void {
    const { original, warp, teeth = true, material = this.clear, isDrawnElsewhere } = drawn.look;
    const isBroken = pane.state === 'broken';
    drawn.damage = pane.committed;
    if (!(isBroken || isDrawnElsewhere || original))
      drawn.surface ??= this.addMesh('pane', surfaceOf(pane.plan.sheet), material);
    if (drawn.surface) drawn.surface.visible = !isBroken;
    drawn.show?.();
    drawn.show = isBroken && original ? hide([original]) : undefined;
    freeMesh(drawn.cracks);
    drawn.cracks = undefined;
    if (pane.state === 'intact' || (isBroken && !teeth)) return;
    const { offset } = pane.mount;
    const inPane = warp && ((point: Vec3): Vec3 => toLocal(offset, warp(toWorld(offset, point))));
    drawn.cracks = this.addMesh('cracks', cracksOf(pane, inPane), this.cracked);
    // Over its own pane, whose center may be the nearer.
    drawn.cracks.renderOrder = (original?.renderOrder ?? 0) + 1;
    drawn.cracks.raycast = () => {};
    drawn.cracks.userData.isWeb = !isBroken;
  }

  private addMesh(name: string, geometry: BufferGeometry, material: Material): Mesh {
    const mesh = Object.assign(new Mesh(geometry, material), { name, matrixWorldAutoUpdate: false });
    this.view.add(mesh);
    return mesh;
  }

  private release(pane: Pane): void {
    const drawn = this.drawn.get(pane);
    this.drawn.delete(pane);
    freeMesh(drawn?.surface);
    freeMesh(drawn?.cracks);
    drawn?.show?.();
  }

  dispose(): void {
    for (const pane of this.drawn.keys()) this.release(pane);
    this.shards.dispose();
    this.clear.dispose();
    this.cracked.dispose();
  }
}

function placeAt(mesh: Mesh, { position, rotation }: Pose): void {
  mesh.matrixWorld.compose(mesh.position.copy(position), mesh.quaternion.copy(rotation as Quaternion), mesh.scale);
}

function surfaceOf(sheet: Sheet): BufferGeometry {
  const [positions, indices]: number[][] = [[], []];
  const indexOf = new Map<string, number>();
  for (const { corners, heights } of sheet.facets) {
    for (const [corner, point] of corners.entries()) {
      const { x, y, z } = sheet.place(point, heights[corner]);
      const index = indexOf.get(point.join()) ?? positions.push(x, y, z) / 3 - 1;
      indexOf.set(point.join(), index);
      indices.push(index);
    }
  }
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setIndex(indices).computeVertexNormals();
  return geometry;
}
