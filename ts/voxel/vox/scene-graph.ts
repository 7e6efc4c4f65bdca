import { describe } from '../../base/check.js';
import { chain, type Placement, shifted, type Triple, triple } from '../../kernel/voxel/placement.js';
import { type ChunkReader, checkLimit, type Dictionary, malformed } from './chunk-reader.js';

const MAX_INSTANCES = 100_000;
const MAX_NODES = 400_000;
const MAX_DEPTH = 512;
const IN_PLACE = /* @__PURE__ */ shifted([0, 0, 0]);

/** A transform, a group or a shape. */
interface SceneNode {
  name: string | undefined;
  hidden: boolean;
  children: ArrayLike<number> & Iterable<number>;
  layer?: number;
  placement?: Placement;
  model?: number;
}

/** A model where the graph puts it, in the file's own axes. */
export interface Leaf {
  model: number;
  name: string;
  hidden: boolean;
  placement: Placement;
}

/** How much there is under a node, were shared nodes written out. */
interface Extent {
  leaves: number;
  nodes: number;
  depth: number;
}

const isHidden = (attributes: Dictionary): boolean => attributes.get('_hidden')?.[0] === '1';

/** Reads all the keyframes of an animation, and keeps the earliest. */
function firstFrame<T extends { attributes: Dictionary }>(count: number, read: () => T): T | undefined {
  let [first, firstTime]: [T | undefined, number] = [undefined, Infinity];
  for (let index = 0; index < count; index++) {
    const frame = read();
    const time = Number(frame.attributes.get('_f')) || 0;
    if (!first || time < firstTime) [first, firstTime] = [frame, time];
  }
  return first;
}

function readPlacement(chunk: ChunkReader, frame: Dictionary): Placement {
  const [turn, move] = [frame.get('_r') || '4', frame.get('_t') || '0 0 0'];
  const bits = Number(turn);
  const [first, second] = [bits & 3, (bits >> 2) & 3];
  if (!Number.isInteger(bits) || first === 3 || second === 3 || first === second) {
    throw chunk.fault(`has the rotation ${describe(turn)}, which is no rotation`);
  }
  const shift = move.trim().split(/\s+/).map(Number);
  if (shift.length !== 3 || !shift.every((value) => Math.abs(value) < 2 ** 31)) {
    throw chunk.fault(`has the translation ${describe(move)}, which is not three numbers`);
  }
  const axis: Triple = [first, second, 3 - first - second];
  return { axis, sign: triple((row) => (bits & (16 << row) ? -1 : 1)), shift: triple((i) => Math.trunc(shift[i])) };
}

function readBody(chunk: ChunkReader): Omit<SceneNode, 'name' | 'hidden'> {
  if (chunk.id === 'nGRP') {
    const length = chunk.count('children', 4);
    checkLimit('nodes', length, MAX_NODES);
    return { children: Int32Array.from({ length }, () => chunk.integer()) };
  }
  if (chunk.id === 'nSHP') {
    const read = () => ({ model: chunk.integer(), attributes: chunk.dictionary() });
    return { children: [], model: firstFrame(chunk.count('models', 8), read)?.model };
  }
  const [child, _reserved, layer] = [chunk.integer(), chunk.integer(), chunk.integer()];
  const frame = firstFrame(chunk.count('frames', 4), () => ({ attributes: chunk.dictionary() }));
  return { children: [child], layer, placement: frame && readPlacement(chunk, frame.attributes) };
}

/** The nodes and layers of a file. Nodes may come in any order, and have several parents. */
export class SceneGraph {
  private readonly nodes = new Map<number, SceneNode>();
  private readonly hiddenLayers = new Set<number>();

  get isEmpty(): boolean {
    return this.nodes.size === 0;
  }

  readNode(chunk: ChunkReader): void {
    const [id, attributes] = [chunk.integer(), chunk.dictionary()];
    if (this.nodes.has(id)) throw chunk.fault(`is the second node with the ID ${id}`);
    this.nodes.set(id, { name: attributes.get('_name'), hidden: isHidden(attributes), ...readBody(chunk) });
    checkLimit('nodes', this.nodes.size, MAX_NODES);
  }

  readLayer(chunk: ChunkReader): void {
    const id = chunk.integer();
    // -1 is how a node says that it is in no layer.
    if (isHidden(chunk.dictionary()) && id >= 0) this.hiddenLayers.add(id);
    checkLimit('hidden layers', this.hiddenLayers.size, MAX_NODES);
  }

  leaves(modelCount: number): Leaf[] {
    const root = this.nodes.has(0) ? 0 : (this.nodes.keys().next().value as number);
    this.measure(root, 1, modelCount, new Map());
    const leaves: Leaf[] = [];
    this.collect(root, { name: '', hidden: false, placement: IN_PLACE }, leaves);
    return leaves;
  }

  /** Checks the graph in time that follows its size: a few shared groups can stand for billions of instances. */
  private measure(id: number, depth: number, modelCount: number, known: Map<number, Extent | 'open'>): Extent {
    const [node, before] = [this.nodes.get(id), known.get(id)];
    if (!node) throw malformed(`The .vox file's scene names node ${id}, which is not in the file.`);
    if (before === 'open') throw malformed(`Node ${id} of the .vox file's scene contains itself.`);
    checkLimit('levels of nodes', depth + (before?.depth ?? 0), MAX_DEPTH);
    if (before) return before;
    if (node.model !== undefined && !(node.model >= 0 && node.model < modelCount)) {
      throw malformed(`The .vox file's scene names model ${node.model}, but the file has ${modelCount}.`);
    }
    known.set(id, 'open');
    const extent = { leaves: node.model === undefined ? 0 : 1, nodes: 1, depth: 0 };
    for (const child of node.children) {
      const below = this.measure(child, depth + 1, modelCount, known);
      extent.leaves += below.leaves;
      extent.nodes += below.nodes;
      extent.depth = Math.max(extent.depth, below.depth + 1);
    }
    checkLimit('instances', extent.leaves, MAX_INSTANCES);
    checkLimit('nodes', extent.nodes, MAX_NODES);
    known.set(id, extent);
    return extent;
  }

  private collect(id: number, parent: Omit<Leaf, 'model'>, leaves: Leaf[]): void {
    const { name, hidden, layer = -1, placement, model, children } = this.nodes.get(id) as SceneNode;
    const here = {
      name: name || parent.name,
      hidden: parent.hidden || hidden || this.hiddenLayers.has(layer),
      placement: placement ? chain(parent.placement, placement) : parent.placement,
    };
    if (model !== undefined) leaves.push({ model, ...here });
    for (const child of children) this.collect(child, here, leaves);
  }
}
