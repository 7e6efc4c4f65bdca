import { type Camera, Frustum, Matrix4, type Object3D } from 'three';
import type { Destruction } from '../../destruction.js';
import type { Scope } from '../../diagnostics/profiler.js';
import { FeedbackSystem } from '../../feedback/system.js';
import { Runtime } from '../../runtime/runtime.js';
import type { Settings } from '../../settings/definitions.js';
import { TireSystem } from '../../vehicle/tires/system.js';
import type { Feature } from '../features.js';
import type { RunningGear } from './running-gear.js';

/** What is on screen is noted for each ranking, and this many times within `tires.onScreenTolerance`. */
const LOOKS = 4;
const [frustum, projection] = [new Frustum(), new Matrix4()];

/** The wheels that one view draws. */
export class TireView implements Feature {
  private readonly gears = new Set<RunningGear>();
  private readonly tires: TireSystem;
  private readonly scope: Scope;
  private readonly settings: Readonly<Settings>;
  private lookedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly view: Object3D,
    destruction: Destruction,
  ) {
    const runtime = Runtime.of(destruction);
    this.settings = runtime.settings;
    this.tires = runtime.system(TireSystem);
    // Without it, the wheels' cues make no particles.
    runtime.system(FeedbackSystem);
    this.scope = runtime.profiler.scope('tires.view');
  }

  add(gear: RunningGear): void {
    gear.car.releaseWheels = () => this.remove(gear);
    this.gears.add(gear);
    this.view.add(gear.group);
  }

  update(camera: Camera): void {
    this.scope.begin();
    const { time, isRankingDue } = this.tires;
    for (const gear of this.gears) gear.animate(time);
    if (isRankingDue || time - this.lookedAt >= this.settings['tires.onScreenTolerance'] / LOOKS)
      this.look(camera, time);
    this.tires.update();
    for (const gear of this.gears) gear.update();
    this.scope.end();
  }

  private look(camera: Camera, time: number): void {
    this.lookedAt = time;
    projection.copy(camera.matrixWorld).invert().premultiply(camera.projectionMatrix);
    frustum.setFromProjectionMatrix(projection, camera.coordinateSystem, camera.reversedDepth);
    for (const gear of this.gears) gear.noteIfSeen(frustum, time);
  }

  private remove(gear: RunningGear): void {
    if (this.gears.delete(gear)) gear.dispose();
  }

  dispose(): void {
    for (const gear of this.gears) this.remove(gear);
  }
}
