// Two thousand windows are three draw calls and no colliders. One becomes a pane of Spall's at the moment that it breaks.
import type RAPIER from '@dimforge/rapier3d-compat';
import { type Entity, type GlassPane, glassPane } from 'spall';
import { bindGlass } from 'spall/three';
import { Color, InstancedMesh, Matrix4, PlaneGeometry, Quaternion, Vector3 } from 'three';
import type { Level } from '../stage/level.js';
import { hash } from '../stage/noise.js';
import type { Floor } from './buildings.js';
import { GLAZING } from './glazing.js';

interface Window {
  mesh: InstancedMesh;
  index: number;
  /** Its place among all the windows. */
  number: number;
  /** From a unit square to the world. */
  matrix: Matrix4;
  sides: readonly [number, number];
  isBroken: boolean;
}

interface Glazed {
  floor: Floor;
  byBlock: Map<string, Window[]>;
}

/** So many pieces that come away at once are a falling story, whose windows go with it for a while. */
const STORY_PIECES = 80;
/** Of windows that break together, this many burst into shards, in turn. */
const [MAX_WAITING, STEPS_APART] = [4, 6];
/** Tempered glass would add a thousand grains, which are too small to see from here. */
const SHARDS = { type: 'laminated', spokes: 6, rings: 2, thickness: 0.03, shardLifetime: 2, color: 0xcfeaf6 } as const;
const [ONE, GONE] = [new Vector3(1, 1, 1), new Matrix4().makeScale(0, 0, 0)];
const [position, rotation, size] = [new Vector3(), new Quaternion(), new Vector3()];

const matrixOf = (body: RAPIER.RigidBody, out: Matrix4): Matrix4 =>
  out.compose(position.copy(body.translation()), rotation.copy(body.rotation()), ONE);

export class Windows {
  private readonly glazed = new Map<Entity, Glazed>();
  private readonly all: Window[] = [];
  /** Three numbers for each, in one array, since a moving ball looks at all of them in every step. */
  private readonly centers: number[] = [];
  private readonly riders = new Map<Window, { body: RAPIER.RigidBody; local: Matrix4; until: number }>();
  private readonly waiting: { window: Window; direction?: Vector3 }[] = [];
  private readonly bursting: { pane: GlassPane; until: number }[] = [];
  private steps = 0;

  constructor(
    private readonly level: Level,
    floors: Floor[],
  ) {
    const all = floors.flatMap(({ story }) => story.openings);
    const meshes = Object.entries(GLAZING).map(([kind, material]) => {
      const mesh = new InstancedMesh(new PlaneGeometry(), material(), all.filter((one) => one.kind === kind).length);
      level.add(Object.assign(mesh, { count: 0, receiveShadow: true, frustumCulled: false }));
      return [kind, mesh] as const;
    });
    for (const floor of floors) this.glaze(floor, Object.fromEntries(meshes));
    level.destruction.on('break', ({ entity, parts }) => this.loseFrames(this.glazed.get(entity), parts));
    level.actions.add(() => this.step());
    level.drawings.add(() => this.carry());
  }

  /** Breaks those that a blast or a missile reaches. */
  breakNear(point: Vector3, radius: number, direction?: Vector3): void {
    const { centers, all } = this;
    const { x, y, z } = point;
    const most = (radius + 1) ** 2;
    for (let at = 0; at < centers.length; at += 3) {
      const squared = (centers[at] - x) ** 2 + (centers[at + 1] - y) ** 2 + (centers[at + 2] - z) ** 2;
      if (squared < most) this.break(all[at / 3], direction);
    }
  }

  private glaze(floor: Floor, meshes: Record<string, InstancedMesh>): void {
    const byBlock = new Map<string, Window[]>();
    for (const { center, size: sides, turn, kind, frame } of floor.story.openings) {
      const mesh = meshes[kind];
      const matrix = new Matrix4()
        .makeRotationY(turn)
        .scale(size.set(...sides, 1))
        .setPosition(...center);
      const window = {
        mesh,
        index: mesh.count++,
        number: this.all.length,
        matrix: matrix.premultiply(floor.original.matrixWorld),
        sides,
        isBroken: false,
      };
      this.all.push(window);
      this.place(window);
      mesh.setColorAt(window.index, new Color().setScalar(0.65 + 0.55 * hash(window.index, 1)));
      for (const block of frame) byBlock.set(block, [...(byBlock.get(block) ?? []), window]);
    }
    this.glazed.set(floor.entity, { floor, byBlock });
  }

  private loseFrames(glazed: Glazed | undefined, parts: readonly string[]): void {
    if (!glazed) return;
    const handles = parts.length < STORY_PIECES ? {} : glazed.floor.entity.state().parts;
    for (const part of parts) {
      // A piece's ID is its block's, a slash and a number.
      for (const window of glazed.byBlock.get(part.split('/', 1)[0]) ?? []) {
        if (handles[part] === undefined) this.break(window);
        else if (!window.isBroken) this.ride(window, this.level.world.getRigidBody(handles[part]));
      }
    }
  }

  private ride(window: Window, body: RAPIER.RigidBody): void {
    const known = this.riders.get(window);
    if (known?.body === body) return;
    const local = matrixOf(body, new Matrix4()).invert().multiply(window.matrix);
    // A frame that parts lets go of its glass.
    if (known) this.break(window);
    else this.riders.set(window, { body, local, until: this.steps + 20 + 170 * hash(window.index, 2) });
  }

  private carry(): void {
    for (const [window, { body, local }] of this.riders) {
      if (body.isValid()) {
        matrixOf(body, window.matrix).multiply(local);
        this.place(window);
      } else this.break(window);
    }
  }

  private place(window: Window): void {
    draw(window, window.matrix);
    position.setFromMatrixPosition(window.matrix).toArray(this.centers, 3 * window.number);
  }

  private break(window: Window, direction?: Vector3): void {
    if (window.isBroken) return;
    window.isBroken = true;
    this.riders.delete(window);
    draw(window, GONE);
    if (this.waiting.length < MAX_WAITING) this.waiting.push({ window, direction });
  }

  private step(): void {
    if (++this.steps % STEPS_APART > 0) return;
    for (const [window, { until }] of this.riders) if (until <= this.steps) this.break(window);
    if (this.bursting[0]?.until <= this.steps) this.bursting.shift()?.pane.dispose();
    const next = this.waiting.shift();
    if (next) this.burst(next.window, next.direction);
  }

  private burst({ matrix, sides }: Window, direction?: Vector3): void {
    matrix.decompose(position, rotation, size);
    const pane = glassPane(this.level.destruction, {
      position,
      rotation,
      size: sides,
      collider: false,
      ...SHARDS,
    });
    bindGlass(this.level.view, pane, { teeth: false });
    pane.shatter({ position, direction: direction ?? new Vector3().setFromMatrixColumn(matrix, 2) });
    this.bursting.push({ pane, until: this.steps + 60 * SHARDS.shardLifetime });
  }
}

function draw({ mesh, index }: Window, matrix: Matrix4): void {
  mesh.setMatrixAt(index, matrix);
  mesh.instanceMatrix.needsUpdate = true;
}
