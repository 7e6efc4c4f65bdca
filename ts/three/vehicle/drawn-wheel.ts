import { Matrix3, type Object3D, Vector3, Vector4 } from 'three';
import { rotate } from '../../base/pose.js';
import { copy, type Vec3, vec } from '../../base/vector.js';
import { type Mount, Tire } from '../../vehicle/tires/tire.js';
import type { Wheel, Wheelset } from '../../vehicle/wheels/wheels.js';
import type { Car } from './car.js';
import { StandIn } from './stand-in.js';
import type { WheelShape } from './wheel-shapes.js';

/** The longest edge that a tire keeps, in radii. It is no simple fraction, so that no modeled edge is on the limit. */
const EDGE_IN_RADII = 0.2371;
const DOWN = vec(0, -1, 0);
const scratch = new Vector3();

/** Draws one wheel: by the game's own meshes while it is round and clean, and else by stand-ins. */
export class DrawnWheel implements Mount {
  readonly tire: Tire;
  readonly radius: number;
  readonly rimRadius: number;
  readonly standIns: StandIn[];
  isActive = false;
  private readonly node: Object3D;
  /** In the node's space. */
  private readonly hub: Vector3;
  private readonly axle: Vector3;
  private readonly frame = new Matrix3();
  private readonly flex = new Vector4();

  constructor(
    private readonly car: Car,
    wheels: Wheelset,
    wheel: Wheel,
    shape: WheelShape,
  ) {
    const { radius, rimRadius, width, hub, axle } = shape;
    const toNode = shape.placements[0].clone().invert();
    this.node = shape.nodes[0];
    this.hub = hub.clone().applyMatrix4(toNode);
    this.axle = axle.clone().transformDirection(toNode);
    this.radius = radius;
    this.rimRadius = rimRadius;
    this.tire = new Tire(wheels, wheel, this);
    const uniforms = {
      ...car.bodywork.uniforms,
      spallHub: { value: hub },
      spallTireSize: { value: new Vector3(radius, rimRadius / radius, width / (2 * radius)) },
      spallTireFrame: { value: this.frame },
      spallFlex: { value: this.flex },
      spallProfile: { value: this.tire.fan.profile },
    };
    const bodywork = { uniforms, geometries: car.bodywork.geometries, maxEdge: EDGE_IN_RADII * radius, reach: radius };
    this.standIns = shape.meshes.map((panel) => new StandIn(panel, bodywork));
  }

  locate(hub: Vec3, axle: Vec3, down: Vec3): void {
    const { node } = this;
    node.updateWorldMatrix(true, false);
    const { matrixWorld } = node;
    copy(scratch.copy(this.hub).applyMatrix4(matrixWorld), hub);
    copy(scratch.copy(this.axle).transformDirection(matrixWorld), axle);
    rotate(this.car.target.body.pose.rotation, DOWN, down);
  }

  /** Returns whether the stand-ins draw it. */
  update(isInScene: boolean): boolean {
    const { weight, drop, sink, fan, frame } = this.tire;
    const isActive = isInScene && (weight > 0 || this.car.dirt.isDirty);
    if (isActive !== this.isActive) for (const standIn of this.standIns) standIn.setActive(isActive);
    this.isActive = isActive;
    if (weight === 0 && this.flex.x === 0) return isActive;
    const { ahead, down, axle } = frame;
    this.flex.set(weight * weight * (3 - 2 * weight), drop, sink, fan.tilt);
    this.frame.set(ahead.x, down.x, axle.x, ahead.y, down.y, axle.y, ahead.z, down.z, axle.z);
    return isActive;
  }

  dispose(): void {
    for (const standIn of this.standIns) standIn.dispose();
  }
}
