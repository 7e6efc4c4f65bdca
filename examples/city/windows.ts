// A thousand windows are two draw calls and no colliders. One becomes a pane of Spall's at the moment that it breaks.
import { type Entity, type GlassPane, glassPane } from 'spall';
import { bindGlass } from 'spall/three';
import { Color, InstancedMesh, Matrix4, MeshStandardMaterial, PlaneGeometry, Quaternion, Vector3 } from 'three';
import { once } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { hash } from '../stage/noise.js';
import type { Opening } from './blueprint.js';
import type { Floor } from './buildings.js';
import { texture } from './surfaces.js';

interface Window {
  mesh: InstancedMesh;
  index: number;
  position: Vector3;
  rotation: Quaternion;
  size: [number, number];
  isBroken: boolean;
}

/** Of windows that break together, this many burst into shards, one in each step. */
const MAX_WAITING = 10;
const SHARD_SECONDS = 3;
const [UP, GONE] = [new Vector3(0, 1, 0), new Matrix4().makeScale(0, 0, 0)];

type Bars = (u: number, v: number) => boolean;
const rim = (u: number, v: number, x: number, y: number): boolean => Math.min(u, 1 - u) < x || Math.min(v, 1 - v) < y;

function glazing(isBar: Bars, bar: number[], glass: (u: number, v: number) => number[]): () => MeshStandardMaterial {
  return once(() => {
    const gloss = texture(32, 32, (u, v) => (isBar(u, v) ? [0, 0.7, 0] : [0, 0.08, 1]));
    const map = texture(32, 32, (u, v) => (isBar(u, v) ? bar : glass(u, v)));
    return new MeshStandardMaterial({ map, roughnessMap: gloss, metalnessMap: gloss, roughness: 1, metalness: 0.9 });
  });
}

const MATERIALS: Record<Opening['kind'], () => MeshStandardMaterial> = {
  sash: glazing(
    (u, v) => rim(u, v, 0.06, 0.05) || Math.abs(u - 0.5) < 0.03 || Math.abs(v - 0.66) < 0.02,
    [0.8, 0.78, 0.72],
    (_, v) => [0.1 + 0.16 * v, 0.14 + 0.2 * v, 0.19 + 0.24 * v],
  ),
  ribbon: glazing(
    (u, v) => rim(u, v, 0.03, 0.03) || Math.abs(u - 0.33) < 0.015,
    [0.06, 0.07, 0.08],
    (_, v) => [0.2 + 0.14 * v, 0.34 + 0.17 * v, 0.44 + 0.2 * v],
  ),
  shop: once(() => {
    const isBar: Bars = (u, v) => rim(u, v, 0.03, 0.03) || v < 0.14;
    const goods = (u: number, v: number): number => ((4 * v) % 1 < 0.55 && v < 0.75 ? hash(11 * u, 4 * v) : 0.9);
    const emissiveMap = texture(32, 32, (u, v) => (isBar(u, v) ? 0 : 0.15 + 0.85 * v * goods(u, v)));
    return new MeshStandardMaterial({ color: 0x1a1d20, roughness: 0.1, emissive: 0xffbe78, emissiveMap });
  }),
};

export class Windows {
  private readonly ofFloor = new Map<Entity, { all: Window[]; byPart: Map<string, Window[]>; center: Vector3 }>();
  private readonly waiting: { window: Window; direction: Vector3 }[] = [];
  private readonly bursting: { pane: GlassPane; until: number }[] = [];
  private steps = 0;

  constructor(
    private readonly level: Level,
    floors: Floor[],
  ) {
    const all = floors.flatMap(({ story }) => story.openings);
    const meshes = Object.entries(MATERIALS).map(([kind, material]) => {
      const mesh = new InstancedMesh(new PlaneGeometry(), material(), all.filter((one) => one.kind === kind).length);
      level.add(Object.assign(mesh, { count: 0, receiveShadow: true, frustumCulled: false }));
      return [kind, mesh] as const;
    });
    for (const floor of floors) this.glaze(floor, Object.fromEntries(meshes));

    level.destruction.on('break', ({ entity, parts }) => {
      const byPart = this.ofFloor.get(entity)?.byPart;
      // A piece's ID is its block's, a slash and a number.
      for (const part of byPart ? parts : []) {
        for (const window of byPart?.get(part.split('/', 1)[0]) ?? []) this.break(window);
      }
    });
    level.actions.add(() => this.step());
  }

  /** Breaks those that a blast or a missile reaches. */
  breakNear(point: Vector3, radius: number, direction?: Vector3): void {
    for (const { all, center } of this.ofFloor.values()) {
      if (point.distanceTo(center) > radius + 10) continue;
      for (const window of all) {
        if (window.position.distanceTo(point) < radius + window.size[0] / 2) this.break(window, direction);
      }
    }
  }

  private glaze({ entity, original, story }: Floor, meshes: Record<string, InstancedMesh>): void {
    const byPart = new Map<string, Window[]>();
    const all = story.openings.map(({ center, size, turn, kind, frame }): Window => {
      const mesh = meshes[kind];
      const position = original.localToWorld(new Vector3(...center));
      const rotation = new Quaternion().setFromAxisAngle(UP, turn + original.rotation.y);
      const window = { mesh, index: mesh.count++, position, rotation, size, isBroken: false };
      mesh.setMatrixAt(window.index, new Matrix4().compose(position, rotation, new Vector3(...size, 1)));
      mesh.setColorAt(window.index, new Color().setScalar(0.65 + 0.55 * hash(window.index, 1)));
      for (const part of frame) byPart.set(part, [...(byPart.get(part) ?? []), window]);
      return window;
    });
    this.ofFloor.set(entity, { all, byPart, center: original.position.clone() });
  }

  private break(window: Window, direction?: Vector3): void {
    if (window.isBroken) return;
    window.isBroken = true;
    window.mesh.setMatrixAt(window.index, GONE);
    window.mesh.instanceMatrix.needsUpdate = true;
    if (this.waiting.length >= MAX_WAITING) return;
    this.waiting.push({ window, direction: direction ?? new Vector3(0, 0, 1).applyQuaternion(window.rotation) });
  }

  private step(): void {
    this.steps++;
    if (this.bursting[0]?.until <= this.steps) this.bursting.shift()?.pane.dispose();
    const next = this.waiting.shift();
    if (!next) return;
    const { position, rotation, size } = next.window;
    const look = { spokes: 8, rings: 3, thickness: 0.02, shardLifetime: SHARD_SECONDS, color: 0xbfe3f2 };
    const pane = glassPane(this.level.destruction, { position, rotation, size, collider: false, ...look });
    bindGlass(this.level.view, pane, { teeth: false });
    pane.shatter({ position, direction: next.direction });
    this.bursting.push({ pane, until: this.steps + 60 * SHARD_SECONDS });
  }
}
