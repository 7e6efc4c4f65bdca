// A tower crane with a wrecking ball. The ball is a plain Rapier body: Spall needs no code to make it do damage.
import RAPIER from '@dimforge/rapier3d-compat';
import { CylinderGeometry, MathUtils, Mesh, MeshStandardMaterial, SphereGeometry, TorusGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { once } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { Mesher, type Point } from './mesher.js';
import { SITE } from './plan.js';
import { finish } from './surfaces.js';

export const BALL_RADIUS = 1.7;
const [HEIGHT, JIB, BALL_MASS] = [43, 46, 90_000];
/** The driver is better than a real one: the ball is helped toward its target, with this acceleration. */
const [SWING_SPEED, HELP, TROLLEY_SPEED, WINCH_SPEED] = [19, 22, 20, 12];
const [SWING_STEPS, FOLLOW_THROUGH_STEPS, WRENCH_STEPS] = [240, 20, 15];
const [YELLOW, DARK, BALLAST] = [finish('plain', 0xffb81c), finish('plain', 0x23262b), finish('concrete', 0xb9b6ae)];
const UP = new Vector3(0, 1, 0);

const steel = once(() => new MeshStandardMaterial({ color: 0x6a6e78, metalness: 0.8, roughness: 0.38 }));

export class Crane {
  readonly ball: RAPIER.RigidBody;
  private readonly foot = new Vector3(SITE.crane.x, 0, SITE.crane.z);
  /** Where the cable hangs from, and how long it is: now, and as the driver wants them. */
  private readonly hook = { at: new Vector3(), length: 0 };
  private readonly wanted = { at: new Vector3(), length: 0 };
  private swing: { target: Vector3; way: Vector3; steps: number } | undefined;
  private idleSteps = 0;
  private stuckSteps = 0;
  private readonly jib = jibMesh();
  private readonly cable = new Mesh(new CylinderGeometry(0.09, 0.09, 1, 6).translate(0, 0.5, 0), steel());
  private readonly model: Mesh;

  constructor(private readonly level: Level) {
    const { x, z } = this.foot;
    level.place(mastMesh(), x, 0, z);
    level.place(this.jib, x, HEIGHT, z);
    level.place(this.cable, x, HEIGHT, z);
    level.world.createCollider(RAPIER.ColliderDesc.cuboid(1, HEIGHT / 2, 1).setTranslation(x, HEIGHT / 2, z));

    const desc = RAPIER.RigidBodyDesc.dynamic().lockRotations().setSleeping(true);
    this.ball = level.world.createRigidBody(desc.setTranslation(-2, 16, 15));
    level.world.createCollider(RAPIER.ColliderDesc.ball(BALL_RADIUS).setMass(BALL_MASS).setFriction(0.1), this.ball);
    const eye = new TorusGeometry(0.35, 0.13, 8, 16).translate(0, BALL_RADIUS + 0.15, 0);
    this.model = level.place(
      new Mesh(mergeGeometries([new SphereGeometry(BALL_RADIUS, 32, 20), eye]), steel()),
      0,
      0,
      0,
    );
    level.follow(this.ball, this.model);
    this.hangOver(new Vector3().copy(this.ball.translation()));
    Object.assign(this.hook, { at: this.wanted.at.clone(), length: this.wanted.length });
    level.actions.add(() => this.step());
    level.drawings.add(() => this.draw());
  }

  /** Swings the ball through a point, or as near to it as the jib reaches. */
  swingAt(point: Vector3): void {
    const target = this.hangOver(point);
    const way = target.clone().sub(this.ball.translation()).normalize();
    this.swing = { target, way, steps: 0 };
    this.ball.wakeUp();
  }

  /** Starts in the middle of a swing. */
  hurl(from: Vector3, point: Vector3): void {
    this.ball.setTranslation(from, true);
    this.swingAt(point);
    this.hook.at.copy(this.wanted.at);
    this.hook.length = this.hook.at.distanceTo(from);
    this.ball.setLinvel(point.clone().sub(from).setLength(SWING_SPEED), true);
  }

  private hangOver(point: Vector3): Vector3 {
    const reached = point
      .clone()
      .sub(this.foot)
      .setY(0)
      .clampLength(4, JIB - 1)
      .add(this.foot);
    reached.y = MathUtils.clamp(point.y, BALL_RADIUS + 0.2, HEIGHT - 6);
    this.wanted.at.copy(reached).setY(HEIGHT);
    this.wanted.length = HEIGHT - reached.y;
    return reached;
  }

  private step(): void {
    if (this.ball.isSleeping()) return;
    const { hook, wanted, ball } = this;
    const { timestep } = this.level.world;
    hook.at.add(
      wanted.at.clone().sub(hook.at).multiplyScalar(4).clampLength(0, TROLLEY_SPEED).multiplyScalar(timestep),
    );
    hook.length += timestep * MathUtils.clamp(4 * (wanted.length - hook.length), -WINCH_SPEED, WINCH_SPEED);

    const [position, velocity] = [new Vector3().copy(ball.translation()), new Vector3().copy(ball.linvel())];
    const isStuck =
      velocity.length() < 3 && (this.swing !== undefined || position.distanceTo(hook.at) > hook.length + 0.5);
    this.idleSteps = this.swing ? 0 : this.idleSteps + 1;
    if (this.swing) this.help(this.swing, position, velocity);
    // Once the swing is over, the driver steadies the ball.
    else if (this.idleSteps > FOLLOW_THROUGH_STEPS) velocity.multiplyScalar(1 - 1.3 * timestep);

    const down = position.clone().sub(hook.at);
    const slack = hook.length - down.length();
    const fall = this.level.world.gravity.y * timestep * down.normalize().y;
    const excess = velocity.dot(down) + fall - (slack > 0 ? slack / timestep : Math.max(4 * slack, -WINCH_SPEED));
    if (excess > 0) velocity.addScaledVector(down, -excess);
    ball.setLinvel(velocity, false);
    if (isStuck) this.wrench(position, velocity);
    if (this.idleSteps > SWING_STEPS && velocity.length() < 0.25) ball.sleep();
  }

  private help(swing: NonNullable<Crane['swing']>, position: Vector3, velocity: Vector3): void {
    const rest = swing.target.clone().sub(position);
    if (++swing.steps > SWING_STEPS || rest.dot(swing.way) < -BALL_RADIUS) this.swing = undefined;
    const wanted = (rest.dot(swing.way) > 2 ? rest : swing.way.clone()).setLength(SWING_SPEED);
    velocity.add(wanted.sub(velocity).clampLength(0, HELP * this.level.world.timestep));
  }

  /** A slow push breaks nothing, so a ball that is caught in a building is torn through it. */
  private wrench(position: Vector3, direction: Vector3): void {
    if (++this.stuckSteps % WRENCH_STEPS > 0) return;
    this.level.destruction.impact({ position, direction, radius: BALL_RADIUS + 0.9, energy: 250_000, impulse: 30_000 });
  }

  private draw(): void {
    const { hook, foot, cable, model } = this;
    this.jib.rotation.y = Math.atan2(foot.z - hook.at.z, hook.at.x - foot.x);
    const up = hook.at.clone().sub(model.position);
    cable.position.copy(model.position);
    cable.scale.y = up.length();
    model.quaternion.copy(cable.quaternion.setFromUnitVectors(UP, up.normalize()));
  }
}

/** Chords along the corners of a section, with a zigzag between each two. */
function truss(mesher: Mesher, panels: number, corners: number, at: (panel: number, corner: number) => Point): Mesher {
  for (let corner = 0; corner < corners; corner++) {
    const next = (corner + 1) % corners;
    mesher.beam(at(0, corner), at(panels, corner), 0.24, YELLOW);
    for (let panel = 0; panel < panels; panel++) {
      const [from, to] = panel % 2 ? [corner, next] : [next, corner];
      mesher.beam(at(panel, from), at(panel + 1, to), 0.13, YELLOW);
    }
  }
  return mesher;
}

function mastMesh(): Mesh {
  const panels = 22;
  const at = (panel: number, corner: number): Point => [
    [-1, 1, 1, -1][corner],
    (HEIGHT * panel) / panels,
    [-1, -1, 1, 1][corner],
  ];
  return truss(new Mesher(), panels, 4, at).box([3.4, 0.8, 3.4], [0, 0, 0], BALLAST).toMesh();
}

/** It points along +X. */
function jibMesh(): Mesh {
  const [panels, tail, peak] = [36, -13, 7.5];
  const at = (panel: number, corner: number): Point => [
    MathUtils.lerp(tail, JIB, panel / panels),
    corner === 2 ? 1.7 : 0.1,
    [-0.8, 0.8, 0][corner],
  ];
  const mesher = truss(new Mesher(), panels, 3, at);
  for (const x of [-1, 1]) mesher.beam([x, 0, 0], [0, peak, 0], 0.3, YELLOW);
  for (const x of [tail + 1, 0.35 * JIB, 0.75 * JIB]) mesher.beam([0, peak, 0], [x, 1.7, 0], 0.09, DARK);
  mesher.box([3.6, 3, 1.9], [tail + 2, -1.6, 0], BALLAST).box([2.6, 0.8, 2.6], [0, -0.8, 0], DARK);
  return mesher.box([2, 2.1, 1.5], [1, -2.3, 1.8], YELLOW).box([1.7, 1, 1.56], [1.2, -1.5, 1.8], DARK).toMesh();
}
