import { type Frustum, Group, Sphere } from 'three';
import { unrotate } from '../../base/pose.js';
import { vec } from '../../base/vector.js';
import { ControllerReader } from '../../physics/vehicle-controller.js';
import { TireSystem } from '../../vehicle/tires/system.js';
import type { Wheel, Wheelset } from '../../vehicle/wheels/wheels.js';
import type { Car } from './car.js';
import { DrawnWheel } from './drawn-wheel.js';
import { isShown } from './panels.js';
import { WheelAnimator } from './wheel-animator.js';
import type { WheelShape } from './wheel-shapes.js';

/** A car that is slower than this, in m/s, has its wheels posed only so often, in seconds. */
const [STILL_SPEED, STILL_INTERVAL] = [0.01, 0.25];
const [sphere, velocity] = [new Sphere(), vec()];

/** The drawn wheels of one car. */
export class RunningGear {
  readonly group = new Group();
  private readonly drawn: DrawnWheel[] = [];
  private readonly animators: WheelAnimator[] = [];
  private readonly groups: Group[] = [];
  private readonly tires: TireSystem;
  /** From the body's origin to the far side of any wheel. */
  private readonly reach: number;
  private animatedAt: number;
  /** As they were when the wheels were last drawn. */
  private flexVersion = -1;
  private showsDirt = false;

  constructor(
    readonly car: Car,
    private readonly wheels: Wheelset,
    shapes: ReadonlyMap<Wheel, WheelShape>,
    animate: boolean,
  ) {
    const { source, system } = wheels;
    this.tires = system.runtime.system(TireSystem);
    this.animatedAt = this.tires.time;
    this.reach = Math.max(0, ...[...shapes.values()].map(({ hub, radius }) => hub.length() + radius));
    this.group.name = `Spall ${car.target.id} wheels`;
    for (const [wheel, shape] of shapes) {
      const drawn = new DrawnWheel(car, wheels, wheel, shape);
      const group = new Group().add(...drawn.standIns.map(({ mesh }) => mesh));
      group.visible = false;
      this.drawn.push(drawn);
      this.groups.push(group);
      this.group.add(group);
      this.tires.add(drawn.tire);
      if (animate && source instanceof ControllerReader)
        this.animators.push(new WheelAnimator(wheels, source, wheel, shape));
    }
  }

  /** Before the tires are ranked. */
  noteIfSeen(frustum: Frustum, time: number): void {
    const { target, shape } = this.car;
    const { x, y, z } = target.body.pose.position;
    sphere.center.set(x, y, z);
    sphere.radius = this.reach;
    if (frustum.intersectsSphere(sphere) && isShown(shape.model)) this.wheels.seenAt = time;
  }

  /** Before the tires' rays are cast. */
  animate(time: number): void {
    const { wheels, animators } = this;
    const seconds = time - this.animatedAt;
    const mayWait = seconds < STILL_INTERVAL && !wheels.player && wheels.isSlowerThan(STILL_SPEED);
    if (seconds === 0 || mayWait || animators.length === 0) return;
    this.animatedAt = time;
    const { rotation } = wheels.car.body.pose;
    const { linear, angular } = wheels.motion.after;
    const yaw = unrotate(rotation, angular, velocity).y;
    unrotate(rotation, linear, velocity);
    for (const animator of animators) animator.update(seconds, velocity, yaw);
  }

  update(): void {
    const { drawn, groups, car, wheels } = this;
    const { showsDirt } = car;
    if (showsDirt === this.showsDirt && wheels.flexVersion === this.flexVersion) return;
    this.showsDirt = showsDirt;
    this.flexVersion = wheels.flexVersion;
    const { isInScene } = car;
    for (let index = 0; index < drawn.length; index++) groups[index].visible = drawn[index].update(isInScene);
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const animator of this.animators) animator.dispose();
    for (const drawn of this.drawn) {
      this.tires.remove(drawn.tire);
      drawn.dispose();
    }
  }
}
