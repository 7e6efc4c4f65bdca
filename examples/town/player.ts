import { castVoxelRay, type VoxelCharacter, voxelCharacter } from 'spall/voxel';
import { type Camera, Euler, MathUtils, Vector3 } from 'three';
import { ahead, held, leftward } from '../stage/keys.js';
import type { Level } from '../stage/level.js';
import type { Truck } from './truck.js';

const [HEIGHT, EYE_HEIGHT] = [1.75, 1.62];
const [WALK, RUN, JUMP] = [4.5, 8, 5];
/** How far the camera keeps behind the truck, if nothing is in the way. */
const CHASE = 8;
const UP = new Vector3(0, 1, 0);

/** On foot, in first person, or at the wheel, seen from behind. */
export class Player {
  readonly gaze = new Euler(0, 0, 0, 'YXZ');
  /** After the last step, and before it. */
  readonly eye = new Vector3();
  private readonly lastEye = new Vector3();
  private character: VoxelCharacter | undefined;

  constructor(
    private readonly level: Level,
    private readonly truck: Truck,
    feet: Vector3,
  ) {
    this.standAt(feet);
    level.actions.add(() => this.step());
  }

  get isDriving(): boolean {
    return !this.character;
  }

  get direction(): Vector3 {
    return new Vector3(0, 0, -1).applyEuler(this.gaze);
  }

  lookAt(point: Vector3): void {
    const { x, y, z } = point.clone().sub(this.eye);
    this.gaze.set(Math.atan2(y, Math.hypot(x, z)), Math.atan2(-x, -z), 0);
  }

  turn(right: number, down: number): void {
    this.gaze.y -= right;
    this.gaze.x = MathUtils.clamp(this.gaze.x - down, -1.55, 1.55);
  }

  standAt(feet: Vector3): void {
    this.character ??= voxelCharacter(this.level.destruction, { height: HEIGHT, stepHeight: 0.55 });
    this.character.teleport(feet);
    this.lastEye.copy(this.eye.copy(feet).addScaledVector(UP, EYE_HEIGHT));
  }

  /** Gets out on top of the truck, where no wall can be in the way. */
  toggleDriving(): void {
    if (this.character) {
      this.character.dispose();
      this.character = undefined;
      this.gaze.x = -0.25;
    } else {
      Object.assign(this.truck.controls, { throttle: 0, steering: 0 });
      this.standAt(new Vector3(0, 2.3, 0).add(this.truck.body.translation()));
    }
  }

  private step(): void {
    const { character, truck, gaze } = this;
    if (!character) {
      Object.assign(truck.controls, { throttle: ahead(), steering: leftward() });
      const { x, z } = truck.forward;
      const lag = Math.atan2(-x, -z) - gaze.y;
      gaze.y += 0.04 * Math.atan2(Math.sin(lag), Math.cos(lag));
      return;
    }
    const way = new Vector3(-leftward(), 0, -ahead()).applyAxisAngle(UP, gaze.y);
    character.move(way.setLength(held('ShiftLeft', 'ShiftRight') ? RUN : WALK));
    if (held('Space') && character.isGrounded) character.jump(JUMP);
    const { x, y, z } = character.position;
    this.lastEye.copy(this.eye);
    // The eye takes a step more slowly than the feet do.
    this.eye.set(x, MathUtils.lerp(this.eye.y, y + EYE_HEIGHT, 0.4), z);
  }

  aim(camera: Camera, alpha: number): void {
    camera.quaternion.setFromEuler(this.gaze);
    if (!this.isDriving) camera.position.lerpVectors(this.lastEye, this.eye, alpha);
    else {
      const origin = camera.position.copy(this.truck.frame.position).addScaledVector(UP, 2.4);
      const direction = this.direction.negate();
      const hit = castVoxelRay(this.level.destruction, { origin, direction, maxDistance: CHASE });
      origin.addScaledVector(direction, (hit?.distance ?? CHASE) - 0.3);
    }
  }
}
