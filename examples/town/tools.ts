import RAPIER from '@dimforge/rapier3d-compat';
import { castVoxelRay } from 'spall/voxel';
import * as THREE from 'three';
import type { Level } from '../stage/level.js';
import type { Player } from './player.js';

export const TOOLS = ['Hammer', 'Cutter', 'Bomb'] as const;
export type Tool = (typeof TOOLS)[number];

const HAMMER = { reach: 5, radius: 0.55, energy: 4000, impulse: 200 };
const CUTTER = { reach: 40, radius: 0.24, depth: 0.6 };
const BOMB = { speed: 15, fuseSteps: 70, radius: 2.7, energy: 600_000, impulse: 60_000 };
/** Between two uses, while the button is held. */
const REST_STEPS: Record<Tool, number> = { Hammer: 22, Cutter: 2, Bomb: 35 };

const paint = (color: number, metalness = 0): THREE.Material =>
  new THREE.MeshStandardMaterial({ color, metalness, roughness: 0.45 });
const [WOOD, STEEL, BLACK, YELLOW] = [paint(0x9a6c3f), paint(0x8d97a3, 0.8), paint(0x24262b), paint(0xf0b21c)];
const HOT = new THREE.MeshBasicMaterial({ color: 0xffd08a, toneMapped: false });

/** Each box is its material, its size and its center, in centimeters. */
function boxes(...list: [THREE.Material, THREE.Vector3Tuple, THREE.Vector3Tuple][]): THREE.Group {
  const meshes = list.map(
    ([material, size, center]) =>
      new THREE.Mesh(new THREE.BoxGeometry(...size).translate(...center).scale(0.01, 0.01, 0.01), material),
  );
  return new THREE.Group().add(...meshes);
}

const MODELS: Record<Tool, () => THREE.Group> = {
  Hammer: () =>
    boxes([WOOD, [1.5, 34, 1.5], [0, 0, 0]], [STEEL, [4.5, 4.5, 11], [0, 15, 0]], [BLACK, [2, 10, 2], [0, -4, 0]]),
  Cutter: () =>
    boxes(
      [YELLOW, [4, 4, 15], [0, 7, 0]],
      [BLACK, [3, 10, 4], [0, 1, 4]],
      [STEEL, [2, 2, 10], [0, 7, -11]],
      [HOT, [1, 1, 2], [0, 7, -17]],
    ),
  Bomb: () =>
    boxes(
      [BLACK, [9, 6, 6], [0, 5, 0]],
      [BLACK, [6, 9, 6], [0, 5, 0]],
      [BLACK, [6, 6, 9], [0, 5, 0]],
      [WOOD, [1, 3, 1], [0, 10, 0]],
      [HOT, [1.4, 1.4, 1.4], [0, 12, 0]],
    ),
};

/** What the player holds, and what it does. */
export class Tools {
  /** The button is down. */
  isHeld = false;
  private isDue = false;
  private rest = 0;
  private readonly hand = new THREE.Group();
  private readonly models = TOOLS.map((tool) => MODELS[tool]());
  private readonly beam = new THREE.Mesh(new THREE.BoxGeometry(0.008, 0.008, 1).translate(0, 0, 0.5), HOT);
  private readonly burn = new THREE.Vector3();
  /** Always in the scene, since adding a light compiles every material again. */
  private readonly flash = new THREE.PointLight(0xffa550, 0);

  constructor(
    private readonly level: Level,
    private readonly player: Player,
    private readonly chosen: () => Tool,
  ) {
    level.add(this.hand.add(...this.models), this.beam, this.flash);
    level.actions.add(() => this.step());
  }

  /** A click counts even if it ends before the next step. */
  press(): void {
    this.isHeld = true;
    this.isDue = true;
  }

  private step(): void {
    this.flash.intensity *= 0.8;
    if (--this.rest > 0 || !(this.isHeld || this.isDue)) return;
    this.isDue = false;
    if (this.player.isDriving) return;
    const tool = this.chosen();
    this.rest = REST_STEPS[tool];
    const { eye, direction } = this.player;
    if (tool === 'Hammer') this.strike(eye, direction);
    else if (tool === 'Cutter') this.cut(eye, direction);
    else this.throwBomb(eye, direction);
  }

  private strike(origin: THREE.Vector3, direction: THREE.Vector3): void {
    const { destruction } = this.level;
    const { reach, ...blow } = HAMMER;
    const hit = castVoxelRay(destruction, { origin, direction, maxDistance: reach });
    if (hit) destruction.impact({ position: hit.position, direction, ...blow });
  }

  /** A carve takes no notice of substance, so this goes through steel. */
  private cut(origin: THREE.Vector3, direction: THREE.Vector3): void {
    const hit = castVoxelRay(this.level.destruction, { origin, direction, maxDistance: CUTTER.reach });
    this.burn.copy(origin).addScaledVector(direction, hit?.distance ?? CUTTER.reach);
    if (!hit) return;
    hit.shape.carve({
      from: hit.position,
      to: this.burn.clone().addScaledVector(direction, CUTTER.depth),
      radius: CUTTER.radius,
    });
    this.flash.position.copy(this.burn).addScaledVector(direction, -0.4);
    this.flash.intensity = 6;
  }

  private throwBomb(origin: THREE.Vector3, direction: THREE.Vector3): void {
    const { level } = this;
    const start = origin.clone().addScaledVector(direction, 0.5);
    const velocity = direction.clone().multiplyScalar(BOMB.speed);
    const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(start.x, start.y, start.z).setCcdEnabled(true);
    const body = level.world.createRigidBody(
      desc.setLinvel(velocity.x, velocity.y + 2, velocity.z).setAngularDamping(12),
    );
    level.world.createCollider(RAPIER.ColliderDesc.ball(0.13).setMass(1).setFriction(1), body);
    const model = MODELS.Bomb();
    for (const part of model.children) part.position.y = -0.05;
    model.scale.setScalar(3);
    const remove = level.follow(body, model);
    let fuse = BOMB.fuseSteps;
    const burn = (): void => {
      if (--fuse > 0) return;
      const position = body.translation();
      level.actions.delete(burn);
      remove();
      for (const part of model.children) (part as THREE.Mesh).geometry.dispose();
      level.destruction.impact({ position, radius: BOMB.radius, energy: BOMB.energy, impulse: BOMB.impulse });
      this.flash.position.copy(position).y += 0.5;
      this.flash.intensity = 400;
    };
    level.actions.add(burn);
  }

  draw(camera: THREE.Camera): void {
    const { hand, beam } = this;
    const tool = this.chosen();
    const swing = Math.max(0, this.rest / REST_STEPS[tool]) ** 2;
    for (const [index, model] of this.models.entries())
      model.visible = TOOLS[index] === tool && !(tool === 'Bomb' && swing > 0.1);
    hand.visible = !this.player.isDriving;
    hand.position.copy(camera.position);
    hand.quaternion.copy(camera.quaternion);
    hand.translateX(0.3).translateY(-0.25).translateZ(-0.5).rotateY(0.12);
    if (tool === 'Hammer') hand.rotateX(-0.25 - 1.1 * swing);
    beam.visible = hand.visible && tool === 'Cutter' && this.rest > 0;
    beam.position.set(0, 0.07, -0.18).applyQuaternion(hand.quaternion).add(hand.position);
    beam.scale.z = beam.position.distanceTo(this.burn);
    beam.lookAt(this.burn);
  }
}
