// Settles what holds new instances, once the game has had the chance to build the rest of its world.
import { type Box, boxAround, overlap } from '../base/box.js';
import { toWorld } from '../base/pose.js';
import { multiply, type Vec3, vec } from '../base/vector.js';
import type { KernelGraph } from '../kernel/graph.js';
import { Scenery } from '../physics/scenery.js';
import type { Runtime } from '../runtime/runtime.js';
import { anchoredLeaves, BASE_SHARE, lowestLeaves, reachesBelow } from './anchors.js';
import type { Instance } from './instance.js';

/** Small things must be nearer than the setting to touch: within this share of a chunk's width. */
const GAP_SHARE = 0.1;

export class Supports {
  private readonly waiting = new Set<Instance>();
  /** The fixed instances that have been settled, each with its bounds in the world. */
  private readonly fixed = new Map<Instance, Box>();
  private scenery: Scenery | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly graph: KernelGraph,
  ) {}

  add(instance: Instance): void {
    if (instance.footing) this.waiting.add(instance);
  }

  remove(instance: Instance): void {
    this.waiting.delete(instance);
    this.fixed.delete(instance);
    for (const neighbor of instance.neighbors) neighbor.neighbors.delete(instance);
  }

  settle(): void {
    if (this.waiting.size === 0) return;
    const newcomers = [...this.waiting];
    this.waiting.clear();
    for (const instance of newcomers) {
      const { anchor, supportDepth } = instance.plan;
      if (anchor?.world)
        this.hold(instance, anchoredLeaves(instance.asset, anchor, supportDepth, this.onWorld(instance)));
      if (instance.body.type === 'fixed') this.link(instance);
    }
    const reviewed = new Set<Instance>();
    for (const instance of newcomers) {
      if (instance.neighbors.size > 0 && !reviewed.has(instance)) this.review(structureOf(instance, reviewed));
    }
    this.scenery = undefined;
  }

  /** The instance has new leaves from `first` on. Of those in `anchored`, the ones that meet its anchor's rule stay so. */
  regrow(instance: Instance, first: number, anchored: Uint32Array | undefined): void {
    const heirs = anchored?.filter((leaf) => leaf >= first);
    if (anchored && heirs?.length) {
      const kept = anchored.filter((leaf) => leaf < first);
      this.graph.setAnchors(instance, Uint32Array.of(...kept, ...this.heldOf(instance, heirs)));
    }
    for (const other of instance.neighbors) {
      this.graph.link(other, instance, Math.min(this.gapFor(instance), this.gapFor(other)), first);
    }
  }

  private heldOf(instance: Instance, heirs: Uint32Array): Uint32Array {
    const { asset, home, plan } = instance;
    const { below, world, parts } = plan.anchor ?? {};
    const touching = world ? this.onWorld(instance, new Set(heirs)) : undefined;
    this.scenery = undefined;
    const isLow = below === undefined ? undefined : reachesBelow(asset, below);
    const held = heirs.filter((leaf) => (isLow?.(leaf) ?? true) && (touching?.has(leaf) ?? true));
    const hasRule = isLow || touching || parts || asset.defaults.leaves[heirs[0]]?.isAnchored;
    return hasRule ? held : lowestLeaves(asset, home, plan.scale, heirs);
  }

  private hold(instance: Instance, leaves: Uint32Array): void {
    this.graph.setAnchors(instance, leaves);
    instance.footing = leaves.length > 0 ? 'firm' : 'none';
  }

  private gapFor({ typical }: Instance): number {
    return Math.min(this.runtime.settings['structure.touchGap'], GAP_SHARE * typical.width);
  }

  gapBetween(a: Instance, b: Instance): number {
    return Math.min(this.gapFor(a), this.gapFor(b));
  }

  private link(instance: Instance): void {
    const [box, gap] = [worldBox(instance), this.gapFor(instance)];
    this.fixed.forEach((otherBox, other) => {
      if (!overlap(box, otherBox, gap) || !this.graph.link(other, instance, this.gapBetween(other, instance))) return;
      instance.neighbors.add(other);
      other.neighbors.add(instance);
    });
    this.fixed.set(instance, box);
  }

  /**
   * In a structure, an object with no anchor is held only where it touches the world. If that would leave the whole
   * structure with nothing, the lowest such objects go on standing on their lowest chunks.
   */
  private review(structure: Instance[]): void {
    for (const instance of structure.filter(({ footing }) => footing === 'assumed')) {
      const touching = this.onWorld(instance);
      if (touching.size > 0) this.hold(instance, Uint32Array.from(touching).sort());
    }
    const isHeld = structure.some(({ footing }) => footing === 'firm');
    const assumed = structure.filter(({ footing }) => footing === 'assumed');
    const floor = assumed.reduce((lowest, one) => Math.min(lowest, (this.fixed.get(one) as Box).min.y), Infinity);
    for (const instance of assumed) {
      const { min, max } = this.fixed.get(instance) as Box;
      if (isHeld || min.y > floor + BASE_SHARE * (max.y - min.y)) this.hold(instance, new Uint32Array());
    }
  }

  /** The standing leaves that touch the game's fixed colliders. */
  private onWorld(instance: Instance, among?: ReadonlySet<number>): Set<number> {
    const { home, hulls } = instance;
    this.scenery ??= Scenery.of(this.runtime.physics);
    const near = this.scenery
      .withGap(this.gapFor(instance))
      .touchingBox(localBox(instance, instance.asset.leaves.keys()), home);
    const touching = new Set<number>();
    for (const { leaves, island } of near.isEmpty ? [] : instance.pieces) {
      const nearTile = near.touchingBox(localBox(instance, leaves), home);
      for (const leaf of island.isStanding && !nearTile.isEmpty ? leaves : []) {
        if (among && !among.has(leaf)) continue;
        const nearLeaf = nearTile.touchingBox(localBox(instance, [leaf]), home);
        if (nearLeaf.isEmpty) continue;
        if (hulls.cover(Uint32Array.of(leaf)).some((hull) => nearLeaf.touchesHull(hull, home))) touching.add(leaf);
      }
    }
    return touching;
  }
}

/** The instances that are joined to `start` and still stand. They are added to `seen`. */
function structureOf(start: Instance, seen: Set<Instance>): Instance[] {
  const structure = [start];
  seen.add(start);
  for (const member of structure) {
    for (const neighbor of member.neighbors) {
      if (seen.has(neighbor)) continue;
      seen.add(neighbor);
      if ([...neighbor.pieces].some((piece) => piece.island.isStanding)) structure.push(neighbor);
    }
  }
  return structure;
}

function localBox({ asset, plan }: Instance, leaves: Iterable<number>): Box {
  const { min, max } = boxAround(Array.from(leaves, (leaf) => asset.leaf(leaf)).flatMap(({ min, max }) => [min, max]));
  return boxAround([multiply(min, plan.scale), multiply(max, plan.scale)]);
}

function worldBox(instance: Instance): Box {
  const { min, max } = localBox(instance, instance.asset.leaves.keys());
  const corner = (_: unknown, bits: number): Vec3 =>
    toWorld(instance.home, vec((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z));
  return boxAround(Array.from({ length: 8 }, corner));
}
