import type { RapierContext } from '@react-three/rapier';
import type { Object3D } from 'three';
import type { RigidBody } from '../physics/rapier.js';
import type { BodyState } from './physics-link.js';
import type { Bodies, Slot } from './slot.js';

/** A `<RigidBody>` gets its colliders a render after it mounts. So a slot is looked at this often after its own. */
const CLOSE_LOOKS = 20;
/** And this many of all are looked at each time, in turn, for children that load late. */
const LOOKS_IN_TURN = 16;

/** A provider's `<Breakable>`s. Nothing tells when what is below one changes, so they are looked at. */
export class Slots {
  private readonly all = new Set<Slot>();
  private readonly closeLooks = new Map<Slot, number>();
  /** Those whose floor may have no colliders yet. One long frame would drop them through it. */
  private readonly arriving = new Set<Slot>();
  /** Their bodies' own gravity scales, during a step. */
  private readonly floating = new Map<RigidBody, number>();
  private turn = this.all.values();

  constructor(private readonly states: RapierContext['rigidBodyStates']) {}

  /** Whether any has only just been rendered. */
  get areSettling(): boolean {
    return this.closeLooks.size > 0;
  }

  add(slot: Slot): void {
    this.all.add(slot);
    this.arriving.add(slot);
    this.watch(slot);
    // With no body to wait for, its ref is set before its parents' effects run.
    if (!mayHaveBody(slot.owner.node)) slot.look(() => new Map(), true);
  }

  watch(slot: Slot): void {
    this.closeLooks.set(slot, CLOSE_LOOKS);
  }

  letFall(slot: Slot): void {
    this.arriving.delete(slot);
  }

  /** For Rapier's step alone, so that no piece inherits it. */
  suspendGravity(): void {
    for (const slot of this.arriving) for (const rigid of slot.bodies) this.floating.set(rigid, rigid.gravityScale());
    for (const rigid of this.floating.keys()) rigid.setGravityScale(0, false);
  }

  restoreGravity(): void {
    for (const [rigid, scale] of this.floating) rigid.setGravityScale(scale, false);
    this.floating.clear();
  }

  remove(slot: Slot): void {
    this.all.delete(slot);
    this.arriving.delete(slot);
    this.closeLooks.delete(slot);
    slot.release();
  }

  lookAtNew(): void {
    const bodies = this.bodies();
    for (const [slot, left] of this.closeLooks) {
      if (left > 1) this.closeLooks.set(slot, left - 1);
      else this.closeLooks.delete(slot);
      slot.look(bodies, true);
    }
  }

  lookInTurn(): void {
    const bodies = this.bodies();
    for (let left = Math.min(LOOKS_IN_TURN, this.all.size); left > 0; left--) {
      let next = this.turn.next();
      if (next.done) {
        this.turn = this.all.values();
        next = this.turn.next();
      }
      next.value?.look(bodies, false);
    }
  }

  /** Listed when first asked for. */
  private bodies(): Bodies {
    let byObject: Map<Object3D, BodyState> | undefined;
    return () => (byObject ??= new Map(Array.from(this.states.values(), (state) => [state.object, state])));
  }
}

/** A `<RigidBody>` renders a bare `Object3D`, and makes its body only after its children's effects. */
function mayHaveBody(node: Object3D): boolean {
  let isFound = node.getObjectByProperty('type', 'Object3D') !== undefined;
  node.traverseAncestors(({ type }) => {
    isFound ||= type === 'Object3D';
  });
  return isFound;
}
