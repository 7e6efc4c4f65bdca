// Makes a copy of the game's material dent, flex and get dirty under `WebGPURenderer`. That renderer turns a classic
// material into a node material by copying its enumerable properties, so one way serves both kinds.
import type { Material } from 'three';
import type { MeshPhysicalNodeMaterial, Node, NodeBuilder } from 'three/webgpu';
import { type NodeKit, nodeKit } from '../../node-kit.js';
import { dentVertex } from './dent.js';
import { type Float, type Inputs, inputsOf, type Vec3 } from './inputs.js';
import { Paint } from './paint.js';
import { flexVertex } from './tire.js';

const MOVES = { dented: dentVertex, flexed: flexVertex };
type Kind = keyof typeof MOVES;
type Step = 'setupDiffuseColor' | 'setupNormal' | 'setupClearcoatNormal' | 'setupVariants' | 'setupLighting';
type Built = MeshPhysicalNodeMaterial;

let graph: Graph | undefined;
let hasWarned = false;

export function addNodes(copy: Material, source: Material, kind: Kind): void {
  if (!nodeKit) {
    Object.assign(copy, { setupPosition: warnOfView });
    return;
  }
  nodeKit.pinPatterns(copy);
  graph ??= new Graph(nodeKit);
  graph.addTo(copy, source as Built, kind);
}

/** Only a node renderer calls it. */
function warnOfView(this: Built, builder: NodeBuilder): Node {
  if (!hasWarned)
    console.warn("Spall: to draw cars with WebGPURenderer, take DestructionView from 'spall/three/webgpu'.");
  hasWarned = true;
  return Object.getPrototypeOf(this).setupPosition.call(this, builder);
}

/** The nodes of all cars. Sharing them lets the renderer build one shader for all materials that are alike. */
class Graph {
  private readonly inputs: Inputs;
  private readonly paint: Paint;
  /** By the game's own position node, or by the graph if there is none. */
  private readonly positions = { dented: new WeakMap<object, Node>(), flexed: new WeakMap<object, Node>() };

  constructor(kit: NodeKit) {
    this.inputs = inputsOf(kit);
    this.paint = new Paint(this.inputs);
  }

  addTo(copy: Material, source: Built, kind: Kind): void {
    const following = (get: () => unknown): PropertyDescriptor => ({ get, enumerable: true, configurable: true });
    const { castShadowPositionNode: forShadows } = source;
    // The renderer takes these two to shadows and override materials.
    Object.defineProperties(copy, {
      positionNode: following(() => this.positionAfter(source.positionNode, kind)),
      castShadowPositionNode: following(() => (forShadows ? this.positionAfter(forShadows, kind) : null)),
    });
    if (!/Normal|Shadow/.test(source.type)) Object.assign(copy, this.paintSteps(source));
  }

  private positionAfter(own: Node | null, kind: Kind): Node {
    const { Fn, positionLocal } = this.inputs;
    const node =
      this.positions[kind].get(own ?? this) ??
      Fn((builder) => {
        if (own) positionLocal.assign(own);
        MOVES[kind](this.inputs, builder);
        return positionLocal;
      })();
    this.positions[kind].set(own ?? this, node);
    return node;
  }

  /** Each takes the place of a step of `NodeMaterial`, and runs it. */
  private paintSteps(source: Built): Record<Step, (this: Built, builder: NodeBuilder) => unknown> {
    const { paint, inputs } = this;
    const { clearcoat, materialEmissive, materialMetalness, materialRoughness, transmission } = inputs;
    const run = <Result>(step: Step, material: Built, builder: NodeBuilder, nodes: object = {}): Result =>
      (source[step] ?? Object.getPrototypeOf(material)[step]).call(
        Object.create(material, Object.getOwnPropertyDescriptors(nodes)),
        builder,
      ) as Result;

    return {
      setupDiffuseColor(builder) {
        // First, since the game's color may read the normal, which reads the folds.
        paint.mark();
        run('setupDiffuseColor', this, builder);
        paint.tint();
      },
      setupNormal(builder) {
        return paint.folded(run('setupNormal', this, builder));
      },
      setupClearcoatNormal(builder) {
        return paint.folded(run('setupClearcoatNormal', this, builder));
      },
      setupVariants(builder) {
        run('setupVariants', this, builder, {
          roughnessNode: paint.roughness(inputs.float((this.roughnessNode ?? materialRoughness) as Float)),
          metalnessNode: paint.metalness(inputs.float((this.metalnessNode ?? materialMetalness) as Float)),
        });
        if (this.useClearcoat) clearcoat.mulAssign(paint.bare.oneMinus().mul(paint.soiled.oneMinus()));
        if (this.useTransmission) transmission.mulAssign(paint.soiled.oneMinus());
      },
      setupLighting(builder) {
        const glow = (this.emissiveNode ?? materialEmissive) as Vec3;
        const nodes = this.isMeshStandardNodeMaterial ? { emissiveNode: paint.glow(inputs.vec3(glow)) } : {};
        return run('setupLighting', this, builder, nodes);
      },
    };
  }
}
