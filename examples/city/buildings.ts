// A building is a stack of stories, each a destructible of its own. Spall bonds fixed objects where they touch.
import type { Destructible } from 'spall';
import { Group, InstancedMesh, Matrix4, Mesh, type MeshStandardMaterial } from 'three';
import type { Level } from '../stage/level.js';
import type { Story } from './blueprint.js';
import { DESIGNS, type Design, type DesignName } from './designs.js';
import type { Lot } from './plan.js';
import { cityMaterial } from './surfaces.js';

export interface Floor {
  story: Story;
  entity: Destructible;
  /** Spall hides this when the story first breaks, and draws its pieces. */
  original: Mesh;
}

const GONE = new Matrix4().makeScale(0, 0, 0);

/** Returns each building's floors, from the ground up. */
export function erect(level: Level, lots: Lot[]): Floor[][] {
  const originals = Object.assign(new Group(), { visible: false });
  const copies = new Map<DesignName, number>();
  const buildings = lots.map((lot) => {
    const { ground, story, roof, substance, stress, maxBodies = 48, variants }: Design = DESIGNS[lot.design];
    const copy = copies.get(lot.design) ?? 0;
    copies.set(lot.design, copy + 1);
    const [stories, tint] = variants[copy % variants.length];
    const stack: Story[] = [ground(), ...new Array(stories).fill(story?.()), roof()];
    let y = 0;
    return stack.map((story, floor) => {
      const original = level.place(new Mesh(story.whole, cityMaterial(tint)), lot.x, y, lot.z, lot.turn);
      originals.add(original);
      y += story.height;
      const entity = level.view.breakable(original, {
        id: `${lot.id}/${floor}`,
        fracture: story.asset,
        body: 'fixed',
        anchor: floor === 0 ? { below: 0.01 } : { parts: [] },
        substance,
        stress,
        maxBodies,
        crumbleParticles: { spacing: 0.42, lifetime: 2.5 },
      });
      return { story, entity, original };
    });
  });
  drawWholeFloors(level, buildings.flat());
  return buildings;
}

/** The originals are in no scene. All whole copies of a story are one draw call, and follow their `visible`. */
function drawWholeFloors(level: Level, floors: Floor[]): void {
  for (const story of new Set(floors.map((floor) => floor.story))) {
    const originals = floors.filter((floor) => floor.story === story).map((floor) => floor.original);
    const mesh = level.place(new InstancedMesh(story.whole, cityMaterial(), originals.length), 0, 0, 0);
    for (const [index, { matrixWorld, material }] of originals.entries()) {
      mesh.setMatrixAt(index, matrixWorld);
      mesh.setColorAt(index, (material as MeshStandardMaterial).color);
    }
    const whole = new Map(originals.entries());
    level.drawings.add(() => {
      for (const [index, original] of whole) {
        if (original.visible || !whole.delete(index)) continue;
        mesh.setMatrixAt(index, GONE);
        mesh.instanceMatrix.needsUpdate = true;
      }
    });
  }
}
