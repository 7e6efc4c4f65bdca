import { BufferAttribute, BufferGeometry, Color, DoubleSide, Mesh, MeshLambertMaterial, type Object3D } from 'three';
import { blend, compose, identityPose } from '../../base/pose.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Instance } from '../../structure/instance.js';
import type { Piece } from '../../structure/piece.js';
import { freeMesh } from '../../three/free-mesh.js';
import type { Drawing } from './drawing.js';
import { instancesOf } from './structures.js';

/** From no load to the limit. The scale is by the square root, so that light loads can be told apart. */
const RAMP = [0x1b3fb0, 0x19a7d6, 0x35c759, 0xf5d327, 0xf0241a].map((hex) => new Color(hex));
/** Reading the loads takes a while, so it waits one step for each so many chunks. */
const CHUNKS_PER_STEP = 500;

const [scratch, pose] = [new Color(), identityPose()];

function colorOf(usage: number): Color {
  const along = Math.sqrt(Math.min(1, usage)) * (RAMP.length - 1);
  const step = Math.min(Math.floor(along), RAMP.length - 2);
  return scratch.lerpColors(RAMP[step], RAMP[step + 1], along - step);
}

/** A colored skin over one piece. */
class Skin extends Mesh {
  /** The piece's leaves when it was made, and where each one's vertices end. */
  readonly leaves: Uint32Array;
  private readonly ends: number[] = [];

  constructor({ entity, leaves }: Piece, material: MeshLambertMaterial) {
    super(new BufferGeometry(), material);
    this.leaves = leaves;
    const corners: number[] = [];
    for (const leaf of leaves) {
      const { positions, indices } = entity.asset.mesh(entity.asset.leaves[leaf]);
      for (const at of indices) corners.push(positions[3 * at], positions[3 * at + 1], positions[3 * at + 2]);
      this.ends.push(corners.length / 3);
    }
    this.geometry.setAttribute('position', new BufferAttribute(Float32Array.from(corners), 3));
    this.geometry.setAttribute('color', new BufferAttribute(new Float32Array(corners.length), 3));
    this.scale.copy(entity.plan.scale);
    this.name = 'show stress';
    this.receiveShadow = true;
  }

  paint(usages: Float32Array): void {
    const colors = this.geometry.getAttribute('color');
    let vertex = 0;
    for (const [at, leaf] of this.leaves.entries()) {
      // A slight mottle keeps the chunks apart.
      const { r, g, b } = colorOf(usages[leaf]).multiplyScalar(0.8 + 0.2 * ((leaf * 0.618) % 1));
      while (vertex < this.ends[at]) colors.setXYZ(vertex++, r, g, b);
    }
    colors.needsUpdate = true;
  }

  override raycast(): void {}
}

interface Shown {
  readonly asset: Instance['asset'];
  readonly skins: Map<Piece, Skin>;
  readonly usages: Float32Array;
  /** The step, and the solver's count of answers, at which the usages were read. */
  readAt: number;
  answers: number;
}

/** Colors each chunk of each structure that carries loads by its worst bond. */
export class HeatMap implements Drawing {
  private readonly shown = new Map<Instance, Shown>();
  private readonly material = new MeshLambertMaterial({
    vertexColors: true,
    flatShading: true,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
  });

  constructor(
    private readonly view: Object3D,
    private readonly runtime: Runtime,
  ) {}

  private hide(instance: Instance): void {
    for (const skin of this.shown.get(instance)?.skins.values() ?? []) freeMesh(skin);
    this.shown.delete(instance);
  }

  update(alpha: number): void {
    for (const [instance, { asset, usages }] of this.shown) {
      // A cut makes new chunks.
      const isCut = instance.asset !== asset || (!instance.isDisposed && asset.leaves.length !== usages.length);
      if (instance.isDisposed || isCut) this.hide(instance);
    }
    for (const instance of instancesOf(this.runtime)) {
      const { plan, asset } = instance;
      if (!plan.hasStress) continue;
      const usages = (): Float32Array => new Float32Array(asset.leaves.length);
      const shown = this.shown.get(instance) ?? {
        asset,
        skins: new Map(),
        usages: usages(),
        readAt: -Infinity,
        answers: -1,
      };
      this.shown.set(instance, shown);
      this.draw(instance, shown, alpha);
    }
  }

  private draw(instance: Instance, shown: Shown, alpha: number): void {
    const { skins, usages } = shown;
    const hasNews = this.read(instance, shown);
    for (const [piece, skin] of skins) {
      if (!piece.isRemoved && piece.leaves === skin.leaves && piece.island.hasBonds) continue;
      skins.delete(piece);
      freeMesh(skin);
    }
    for (const piece of instance.pieces) {
      if (!piece.island.hasBonds) continue;
      const known = skins.get(piece);
      const skin = known ?? new Skin(piece, this.material);
      if (!known) this.view.add(skin);
      skins.set(piece, skin);
      if (hasNews || !known) skin.paint(usages);
      const { body, offset } = piece;
      const isMoving = body.movedAt === this.runtime.physics.step;
      compose(isMoving ? blend(body.previous, body.pose, alpha, pose) : body.pose, offset, pose);
      skin.position.copy(pose.position);
      skin.quaternion.set(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    }
  }

  /** Gives each chunk the usage of its worst bond. Returns whether it did. */
  private read(instance: Instance, shown: Shown): boolean {
    const [{ stress }, { step }, { usages }] = [instance.system.graph, this.runtime.physics, shown];
    if (step - shown.readAt < usages.length / CHUNKS_PER_STEP) return false;
    const { answers } = stress.counts();
    if (answers === shown.answers && !stress.isBusy) return false;
    [shown.readAt, shown.answers] = [step, answers];
    usages.fill(0);
    for (const { leaf, otherInstance, otherLeaf, usage } of stress.loads(instance).rows) {
      usages[leaf] = Math.max(usages[leaf], usage);
      if (otherInstance === instance.index) usages[otherLeaf] = Math.max(usages[otherLeaf], usage);
    }
    return true;
  }

  dispose(): void {
    for (const instance of this.shown.keys()) this.hide(instance);
    this.material.dispose();
  }
}
