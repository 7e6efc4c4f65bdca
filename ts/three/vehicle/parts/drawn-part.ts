import { DataTexture, FloatType, Group, Matrix4, type Mesh, Quaternion, RGBAFormat, Vector2, Vector3 } from 'three';
import { centerOf, sizeOf } from '../../../base/box.js';
import { blend, copyPose, identityPose, type Pose } from '../../../base/pose.js';
import { spreadDents } from '../../../vehicle/parts/kept-dents.js';
import type { Part, PartShape } from '../../../vehicle/parts/part.js';
import { shrink } from '../../fading.js';
import { hide } from '../../hiding.js';
import type { Car } from '../car.js';
import { DentField } from '../dent-field.js';
import { isShown, isUnder } from '../panels.js';
import { type Bodywork, StandIn } from '../stand-in.js';
import type { ModelPart } from './find-parts.js';

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const [placement, scratch] = [new Matrix4(), identityPose()];

function matrixOf(pose: Pose, size = 1): Matrix4 {
  return placement.compose(
    position.copy(pose.position),
    rotation.copy(pose.rotation as Quaternion),
    scale.setScalar(size),
  );
}

/** Draws a part that is not quite in its place. The game's nodes are hidden meanwhile, and never moved. */
export class DrawnPart {
  readonly group = new Group();
  /** The dents that it took with it. */
  field: DentField | undefined;
  private standIns: StandIn[] = [];
  /** What it is drawn for: being ajar, or its shape once it has left. */
  private look: 'ajar' | 'gone' | PartShape | undefined;
  private show: (() => void) | undefined;
  private texture: DataTexture | undefined;

  constructor(
    private readonly car: Car,
    private readonly part: Part,
    private readonly model: ModelPart,
  ) {}

  get isDrawn(): boolean {
    return this.standIns.length > 0;
  }

  /** `carToWorld` is where the model is drawn, so that a door stays on it however the game moves that. */
  update(carToWorld: Matrix4, alpha: number): void {
    const { part, car } = this;
    const { away } = part;
    const look = part.isOnBody ? part.ajar && 'ajar' : (away?.body.opacity && part.shape) || 'gone';
    if (look !== this.look) this.dress(look);
    if (!this.isDrawn) return;
    if (away && part.state === 'torn') {
      const { body } = away;
      const isMoving = body.movedAt === car.target.system.runtime.physics.step;
      const pose = isMoving ? blend(body.previous, body.pose, alpha, scratch) : copyPose(body.pose, scratch);
      matrixOf(pose, body.opacity < 1 ? shrink(pose, body.opacity, this.measure()) : 1);
      this.group.visible = true;
    } else {
      matrixOf(this.poseOnCar()).premultiply(carToWorld);
      this.group.visible = car.isInScene && isShown(this.model.nodes[0].parent ?? car.shape.model);
    }
    for (const standIn of this.standIns) {
      standIn.mesh.matrixWorld.multiplyMatrices(placement, standIn.panel.toBody);
    }
  }

  /** In the body's space. A torn part is no longer the car's. */
  bake(): Mesh[] {
    if (this.part.state === 'torn') return [];
    const shown = this.standIns.filter(({ mesh }) => mesh.visible);
    return shown.map((standIn) => standIn.bake(matrixOf(this.poseOnCar()).clone().multiply(standIn.panel.toBody)));
  }

  private poseOnCar(): Pose {
    return this.part.away?.poseOnCar() ?? this.part.ajar ?? identityPose();
  }

  private measure(): Parameters<typeof shrink>[2] {
    const { x, y, z } = sizeOf(this.part.plan.box);
    return { centroid: centerOf(this.part.plan.box), volume: Math.min(x, y, z) ** 3 };
  }

  private dress(look: DrawnPart['look']): void {
    this.undress();
    this.look = look;
    if (!look) return;
    const { nodes, panels } = this.model;
    this.show = hide(nodes);
    if (look === 'gone') return;
    const bodywork = look === 'ajar' ? this.car.bodywork : this.bodyworkOf(look);
    this.standIns = panels.map(
      (panel) =>
        new StandIn(
          panel,
          bodywork,
          nodes.find((node) => isUnder(panel.mesh, node)),
        ),
    );
    this.group.add(...this.standIns.map(({ mesh }) => mesh));
  }

  /** Its dents are its own now, so it needs no slot in the atlas. */
  private bodyworkOf({ dents }: PartShape): Bodywork {
    const { bodywork, target } = this.car;
    const { plan } = target;
    const isWheel = this.part.kind === 'wheel';
    const nodes = spreadDents(plan, isWheel ? { ...dents, values: new Float32Array() } : dents);
    const field = new DentField({ plan, version: 0, readNodes: () => nodes });
    field.refresh();
    this.field = field;
    this.texture = new DataTexture(nodes, plan.counts[0] * plan.counts[2], plan.counts[1], RGBAFormat, FloatType);
    this.texture.needsUpdate = true;
    const own = {
      spallAtlas: { value: this.texture },
      spallCorner: { value: new Vector2() },
      spallHasSlot: { value: true },
    };
    return {
      ...bodywork,
      field,
      uniforms: { ...bodywork.uniforms, ...own },
      maxEdge: isWheel ? Infinity : bodywork.maxEdge,
    };
  }

  undress(): void {
    for (const standIn of this.standIns.splice(0)) standIn.dispose();
    this.group.clear();
    this.texture?.dispose();
    this.show?.();
    this.show = this.texture = this.field = this.look = undefined;
  }
}
