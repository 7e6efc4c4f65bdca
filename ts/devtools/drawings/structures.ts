import { Color } from 'three';
import { vecAt } from '../../base/vector.js';
import { forEachEdge, stateOf } from '../../physics/outlines.js';
import type { Collider } from '../../physics/rapier.js';
import type { Runtime } from '../../runtime/runtime.js';
import { Instance } from '../../structure/instance.js';
import type { Pen } from './lines.js';

const [SOUND, FAILING, BETWEEN_OBJECTS, ANCHOR] = [0x3dffa0, 0xff3b30, 0x3aa0ff, 0xffd23c].map((hex) => new Color(hex));
const BY_STATE = { fixed: new Color(0x35d0ff), awake: new Color(0xffa024), asleep: new Color(0xa58cff) };

export function instancesOf({ entities }: Runtime): Instance[] {
  return entities.all().filter((entity) => entity instanceof Instance);
}

/** A line for each bond, between its chunks. Anchors, and bonds between objects, get a mark. */
export function drawSupport(runtime: Runtime, pen: Pen): void {
  const color = new Color();
  for (const instance of instancesOf(runtime)) {
    for (const { b, other, position, from, to, health, fullHealth } of instance.bonds()) {
      const special = b === null ? ANCHOR : other && BETWEEN_OBJECTS;
      pen.line(from, to, special ?? color.lerpColors(FAILING, SOUND, (health / fullHealth) ** 4));
      if (special) pen.mark(position, 0.2 * instance.typical.width, special);
    }
  }
}

/** Every collider that is Spall's or was lent to it. */
export function drawHulls({ physics }: Runtime, pen: Pen): void {
  for (const [state, color] of Object.entries(BY_STATE)) {
    const isWanted = (collider: Collider): boolean => physics.owners.has(collider) && stateOf(collider) === state;
    forEachEdge(physics.world, isWanted, (ends, at) => pen.line(vecAt(ends, at), vecAt(ends, at + 3), color));
  }
}
