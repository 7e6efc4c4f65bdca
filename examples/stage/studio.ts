// What any game has before it adds Spall: a renderer, a camera, lights, controls and a loop.
import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Panel } from './panel.js';
import { createScenery, fitScenery } from './scenery.js';

export interface StudioOptions {
  eye: THREE.Vector3Tuple;
  target: THREE.Vector3Tuple;
  /** The radius of the lit floor. */
  reach: number;
  hint: string;
  lens?: { fov: number; near: number; far: number };
  /** In place of the studio's lamps and floor. */
  scenery?: typeof createScenery;
}

const STEP_MS = 1000 / 60;
/** A slow machine slows the game down, rather than falling further behind with each frame. */
const MAX_STEPS_PER_FRAME = 4;
/** The camera's angles are for a window of this shape. A narrower one sees as wide. */
const [FIELD_OF_VIEW, ASPECT] = [32, 16 / 9];

/** A world with the floor in it. */
export function createWorld(): RAPIER.World {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(300, 1, 300).setTranslation(0, -1, 0).setFriction(0.8));
  return world;
}

export class Studio {
  readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, ASPECT, 0.1, 200);
  readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
  readonly panel = new Panel();
  readonly scene: THREE.Scene;
  readonly isPaused = new URLSearchParams(location.search).has('paused');
  speed = 1;
  private game = { step(): void {}, draw(_alpha: number): void {} };
  private lastTime = 0;
  /** In steps. */
  private owed = 0;

  constructor({ eye, target, reach, hint, lens, scenery = createScenery }: StudioOptions) {
    const { renderer, camera, controls } = this;
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = THREE.NeutralToneMapping;
    document.body.prepend(renderer.domElement);
    this.scene = scenery(renderer, reach);

    Object.assign(camera, lens).position.set(...eye);
    controls.target.set(...target);
    Object.assign(controls, { enableDamping: true, maxPolarAngle: 1.55, maxDistance: 4 * reach });
    controls.update();
    this.resize();
    addEventListener('resize', () => this.resize());
    this.panel.say(hint);
  }

  /**
   * Calls `step` sixty times a second, and `draw` before each render, with how far the next step is along.
   * With `?paused` in the address, time passes only by `advance`. Tests and pictures use that.
   */
  loop(step: () => void, draw: (alpha: number) => void): void {
    this.game = { step, draw };
    if (this.isPaused) step();
    else this.renderer.setAnimationLoop((time) => this.frame(time));
    this.camera.updateMatrixWorld();
    Object.assign(window, { stage: this });
  }

  /** Moves the camera and the lamps to suit something of this size, which stands at the origin. */
  lookAtModel(size: THREE.Vector3): void {
    const { camera, controls } = this;
    const side = Math.max(...size);
    fitScenery(this.scene, 2.4 * side);
    controls.target.set(0, 0.45 * size.y, 0);
    controls.maxDistance = 10 * side;
    camera.position.set(0.6, 0.65, 3.3).multiplyScalar(side).add(controls.target);
    Object.assign(camera, { near: 0.05 * side, far: 100 * side }).updateProjectionMatrix();
    controls.update();
    camera.updateMatrixWorld();
  }

  advance(steps: number): void {
    for (let step = 0; step < steps; step++) this.game.step();
  }

  render(alpha = 1): void {
    this.game.draw(alpha);
    this.renderer.render(this.scene, this.camera);
  }

  protected frame(time: number): void {
    this.owed = Math.min(this.owed + (this.speed * (time - this.lastTime)) / STEP_MS, MAX_STEPS_PER_FRAME);
    this.lastTime = time;
    this.advance(Math.floor(this.owed));
    this.owed %= 1;
    this.controls.update();
    this.render(this.owed);
  }

  private resize(): void {
    const { renderer, camera } = this;
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.zoom = Math.min(1, camera.aspect / ASPECT);
    camera.updateProjectionMatrix();
  }
}
