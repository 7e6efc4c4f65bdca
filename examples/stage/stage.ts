// What all pages share: the renderer, camera, lights, panel and loop.
import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'spall';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Level } from './level.js';
import { Meter } from './meter.js';
import { Panel } from './panel.js';
import { createScenery } from './scenery.js';

export interface StageOptions {
  eye: THREE.Vector3Tuple;
  target: THREE.Vector3Tuple;
  /** The radius of the lit floor. */
  reach: number;
  hint: string;
  /** Fills a new level, at the start and after each reset. */
  build(level: Level): void;
}

/** A slow machine slows the game down, rather than falling further behind with each frame. */
const MAX_STEPS_PER_FRAME = 4;
/** The camera's angles are for a window of this shape. A narrower one sees as wide. */
const [FIELD_OF_VIEW, ASPECT] = [32, 16 / 9];

export class Stage {
  readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, ASPECT, 0.1, 200);
  readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
  readonly panel = new Panel();
  readonly scene: THREE.Scene;
  /** Called before each render. */
  readonly overlays = new Set<() => void>();
  level = new Level();
  speed = 1;
  private readonly meter = new Meter();
  private lastTime = 0;
  /** In steps. */
  private owed = 0;

  constructor(private readonly options: StageOptions) {
    const { renderer, camera, controls, panel } = this;
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = THREE.NeutralToneMapping;
    document.body.prepend(renderer.domElement);
    this.scene = createScenery(renderer, options.reach);

    camera.position.set(...options.eye);
    controls.target.set(...options.target);
    Object.assign(controls, { enableDamping: true, maxPolarAngle: 1.55, maxDistance: 4 * options.reach });
    controls.update();
    this.resize();
    addEventListener('resize', () => this.resize());
    panel.say(options.hint);
    this.fill();
  }

  /** With `?paused` in the address, time only passes by `advance`. Tests and pictures use that. */
  start(): void {
    if (new URLSearchParams(location.search).has('paused')) this.advance(1);
    else this.renderer.setAnimationLoop((time) => this.frame(time));
    Object.assign(window, { stage: this });
  }

  addTimeControls(): void {
    this.panel.toggle('Slow motion', false, (isOn) => {
      this.speed = isOn ? 0.12 : 1;
    });
    this.panel.button('Reset', () => this.reset());
  }

  reset(build = this.options.build): void {
    this.level.dispose();
    this.level = new Level();
    this.panel.say(this.options.hint);
    this.fill(build);
  }

  advance(steps: number): void {
    for (let step = 0; step < steps; step++) this.level.step();
    this.render(1);
    this.showStats();
  }

  private fill(build = this.options.build): void {
    this.scene.add(this.level);
    build(this.level);
  }

  private frame(time: number): void {
    const steps = (this.speed * (time - this.lastTime)) / 1000 / this.level.world.timestep;
    this.lastTime = time;
    for (this.owed = Math.min(this.owed + steps, MAX_STEPS_PER_FRAME); this.owed >= 1; this.owed--) this.level.step();
    this.controls.update();
    this.render(this.owed);
    if (this.meter.countFrame(time)) this.showStats();
  }

  private render(alpha: number): void {
    this.level.draw(this.camera, alpha);
    for (const overlay of this.overlays) overlay();
    this.renderer.render(this.scene, this.camera);
  }

  private showStats(): void {
    this.panel.showStats(this.meter.read(this.level.destruction, this.renderer));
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

export async function createStage(options: StageOptions): Promise<Stage> {
  await Promise.all([init(), RAPIER.init()]);
  return new Stage(options);
}
