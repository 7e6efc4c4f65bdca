// What a stand-in takes from the game's collider. Each has a getter, a setter and a description's field of one name.
import type { Collider, ColliderDesc } from '../rapier.js';
import { solverGroupsOf } from '../switches.js';

const NAMES = [
  'friction',
  'frictionCombineRule',
  'restitution',
  'restitutionCombineRule',
  'collisionGroups',
  'solverGroups',
  'activeEvents',
  'activeHooks',
  'activeCollisionTypes',
  'contactForceEventThreshold',
  'contactSkin',
] as const;
type Name = (typeof NAMES)[number];
type Accessors = Record<Name, () => number> & Record<string, (value: number) => void>;

export class Traits {
  private readonly values = {} as Record<Name, number>;

  constructor(private readonly source: Collider) {
    this.update(() => []);
  }

  describe(desc: ColliderDesc): ColliderDesc {
    return Object.assign(desc, this.values);
  }

  /** Spelled out, because it runs for every wreck in every step, and a loop over names is several times as slow. */
  private isCurrent(): boolean {
    const { values } = this;
    const source = this.source as unknown as Accessors;
    return (
      source.friction() === values.friction &&
      source.frictionCombineRule() === values.frictionCombineRule &&
      source.restitution() === values.restitution &&
      source.restitutionCombineRule() === values.restitutionCombineRule &&
      source.collisionGroups() === values.collisionGroups &&
      source.solverGroups() === values.solverGroups &&
      source.activeEvents() === values.activeEvents &&
      source.activeHooks() === values.activeHooks &&
      source.activeCollisionTypes() === values.activeCollisionTypes &&
      source.contactForceEventThreshold() === values.contactForceEventThreshold &&
      source.contactSkin() === values.contactSkin
    );
  }

  /** Passes on what the game has changed since the last call. */
  update(standIns: () => Iterable<Collider>): void {
    if (this.isCurrent()) return;
    for (const name of NAMES) {
      const value =
        name === 'solverGroups' ? solverGroupsOf(this.source) : (this.source as unknown as Accessors)[name]();
      if (Object.is(value, this.values[name])) continue;
      this.values[name] = value;
      const setter = `set${name[0].toUpperCase()}${name.slice(1)}`;
      for (const collider of standIns()) (collider as unknown as Accessors)[setter](value);
    }
  }
}
