/* tslint:disable */
/* eslint-disable */

export class AssemblyHandle {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `collider` holds the points of all the part's hulls, and `ends` the count of points up to the end of each.
     */
    add(id: string, input: MeshInput, density: number | null | undefined, collider: Float32Array | number[], ends: Uint32Array | number[]): void;
    finish(gap: number | null | undefined, levels: Float64Array | number[], seed: number): AssetHandle;
    constructor(interior_material: number);
}

export class AssetHandle {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    attributeName(index: number): string;
    /**
     * For each bond: its two leaves, area, centroid and normal.
     */
    bonds(): Float64Array;
    /**
     * For each leaf that is a brick: the leaf, its material, and a 4 × 4 matrix that makes it of a unit cube.
     */
    bricks(): Float32Array;
    /**
     * For each chunk: parent or -1, depth, volume, centroid, bounds, and the inertia's xx, yy, zz, xy, yz and zx.
     */
    chunks(first: number): Float64Array;
    defaultOptions(): string;
    finishCut(cut: CutHandle): boolean;
    fork(x: number, y: number, z: number): AssetHandle;
    static fracture(input: MeshInput, levels: Float64Array | number[], seed: number): AssetHandle;
    static fromBytes(file: Uint8Array | number[]): AssetHandle;
    hash(): bigint;
    hullSpans(chunk: number): Uint32Array;
    /**
     * The IDs of the chunks from `first` on, with a NUL between them.
     */
    ids(first: number): string;
    interiorMaterial(): number;
    isAuthored(): boolean;
    /**
     * Of each attribute.
     */
    itemSizes(): Uint32Array;
    /**
     * For each leaf, or for none: density, bond health, and 1 if it is anchored. 0 stands for no value.
     */
    leafDefaults(): Float64Array;
    /**
     * Those of `leaves` whose chunks a blade may have gone through.
     */
    leavesInSweep(leaves: Uint32Array | number[], planes: Float64Array | number[]): Uint32Array;
    leaves(): Uint32Array;
    /**
     * For each leaf: the leaf that it is named after, the one that it was cut from, and 1 if it has been cut.
     */
    lineage(): Uint32Array;
    /**
     * `shape` is the size, and then each opening's x, y, width and height.
     */
    static masonry(rows: number, columns: number, is_staggered: boolean, shape: Float64Array | number[]): AssetHandle;
    /**
     * Of `leaves` together: volume, centroid, principal inertia, its frame, and the bounds' center and radius.
     * Returns the row's address in words. It is good until the next call.
     */
    measure(leaves: Uint32Array | number[], x: number, y: number, z: number, density: number): number;
    mergedHullSpans(chunk: number): Uint32Array;
    meshSpans(): Uint32Array;
    /**
     * The leaf and its distance. `query` is a point and then a scale.
     */
    nearestLeaf(leaves: Uint32Array | number[], query: Float64Array | number[]): Float64Array;
    outerHullSpans(): Uint32Array;
    readyForCuts(): AssetHandle;
    /**
     * The fields of `Repairs`, in order.
     */
    repairs(): Uint32Array;
    setDefaultOptions(json: string): void;
    setLeafDefaults(table: Float64Array | number[]): void;
    takeCuts(file: Uint8Array | number[]): Uint8Array | undefined;
    tiles(most_leaves: number): Uint32Array;
    toBytes(): Uint8Array;
    withCuts(checkpoint: Uint8Array | number[], has_sites: boolean): Uint8Array;
}

export class CutHandle {
    free(): void;
    [Symbol.dispose](): void;
    advance(asset: AssetHandle, budget: number): number;
    isDone(): boolean;
    /**
     * `hit` is its style, point, normal, radius, least size, pieces and seed.
     */
    constructor(asset: AssetHandle, leaves: Uint32Array | number[], hit: Float64Array | number[]);
}

export class GraphHandle {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `strength` is bond health or 0, joules, and joules for each square meter.
     */
    addInstance(asset: AssetHandle, scale: Float64Array | number[], strength: Float64Array | number[], is_held: boolean): number;
    /**
     * `row` has a position, a rotation, gravity, the heaviness, and the fields of `Material` in order.
     */
    bear(instance: number, asset: AssetHandle, row: Float64Array | number[]): void;
    checkpoint(instance: number, asset: AssetHandle, stance: Float64Array | number[]): Uint8Array;
    /**
     * Nodes, bonds, and bonds visited.
     */
    counts(): Float64Array;
    damageLeaves(instance: number, leaves: Uint32Array | number[], health: number): Float64Array;
    grow(instance: number, asset: AssetHandle): Uint32Array;
    hasStressWork(): boolean;
    hash(instance: number): bigint;
    hitPointsTaken(instance: number): number;
    /**
     * `places` has for each of the two: its instance, position and rotation.
     */
    link(first: AssetHandle, second: AssetHandle, places: Float64Array | number[], first_leaf: number, gap: number): number;
    /**
     * For each: its leaf, the other instance and leaf or -1 twice, its centroid, its health and its full health.
     */
    liveBonds(instance: number): Float64Array;
    /**
     * 1 if it has converged. Then for each bond, the fields of `Load` in order, with -1 twice for the foundation.
     */
    loads(instance: number): Float64Array;
    constructor();
    /**
     * `load` is a force and a moment.
     */
    press(instance: number, leaf: number, load: Float64Array | number[], is_blow: boolean): void;
    reachAround(instance: number, leaves: Uint32Array | number[], x: number, y: number, z: number): void;
    /**
     * `query` is a point, a scale and a radius.
     */
    reachLeaves(asset: AssetHandle, leaves: Uint32Array | number[], query: Float64Array | number[]): void;
    reach(instance: number, leaves: Uint32Array | number[], x: number, y: number, z: number, radius: number): void;
    removeInstance(instance: number): void;
    removeLeaves(instance: number, leaves: Uint32Array | number[]): void;
    /**
     * With no `peers`, it only checks. Returns a count, that many missing leaves, and the stance.
     */
    restore(instance: number, asset: AssetHandle, body_type: number, file: Uint8Array | number[], peers: Uint32Array | number[]): Float64Array;
    setAnchors(instance: number, asset: AssetHandle, leaves: Uint32Array | number[]): void;
    sever(instance: number, asset: AssetHandle, leaves: Uint32Array | number[], planes: Float64Array | number[]): Float64Array;
    shatter(instance: number): void;
    solveStress(budget: number): number;
    spin(instance: number, leaf: number, x: number, y: number, z: number): void;
    /**
     * 1 if a search is still to end. Then for each split: a count, and that many pairs of instance and leaf.
     */
    splitIslands(budget: number, drops_unreached: boolean): Uint32Array;
    /**
     * Work done and answers found, ever.
     */
    stressCounts(): Float64Array;
    /**
     * A row of damage for each instance that was reached.
     */
    strike(joules: number): Float64Array;
    /**
     * For each instance, the fields of `Strain` in order.
     */
    wearOverloaded(seconds: number, rate: number): Float64Array;
    /**
     * `rule` has the fields of `HitPointRule` in order. `touched` is a leaf at a distance of 0, if there is one.
     * Returns a row of damage, and then the leaves that the threshold reached.
     */
    wound(instance: number, asset: AssetHandle, points: number, rule: Float64Array | number[], touched: number): Float64Array;
}

export class JoineryHandle {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `pose` is a position and then a unit quaternion.
     */
    add(source: AssetHandle, prefix: string, pose: Float64Array | number[], first_material: number): void;
    finish(gap: number): AssetHandle;
    /**
     * Only the attributes of `example` count.
     */
    constructor(example: MeshInput, interior_material: number);
}

/**
 * A mesh on its way in. The call that takes it frees it.
 */
export class MeshInput {
    free(): void;
    [Symbol.dispose](): void;
    addAttribute(name: string, item_size: number, values: Float32Array | number[]): void;
    /**
     * Each array's length is a multiple of three. With no indices, each three vertices are a triangle.
     */
    constructor(positions: Float32Array | number[], indices: Uint32Array | number[] | null | undefined, groups: Uint32Array | number[]);
    /**
     * `open_shells` is 0 for auto, 1 to fill and 2 to thicken.
     */
    setRepair(open_shells: number, thickness: number | null | undefined, keep_shells_apart: boolean): void;
}

export class Sliced {
    free(): void;
    [Symbol.dispose](): void;
    meshSpans(): Uint32Array;
    /**
     * `plane` is a normal and then a point.
     */
    constructor(input: MeshInput, plane: Float64Array | number[]);
    /**
     * For each piece, 1 if it is in front of the plane.
     */
    sides(): Uint32Array;
}

/**
 * The start and end in `file` of each entry's three fields.
 */
export function readSave(file: Uint8Array | number[]): Uint32Array;

export function setProgressListener(listener?: { report(share: number): void } | null): void;

/**
 * `fields` are the entries' three fields one after another, and `lengths` has the length of each.
 */
export function writeSave(fields: Uint8Array | number[], lengths: Uint32Array | number[]): Uint8Array;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_assemblyhandle_free: (a: number, b: number) => void;
    readonly __wbg_assethandle_free: (a: number, b: number) => void;
    readonly __wbg_cuthandle_free: (a: number, b: number) => void;
    readonly __wbg_graphhandle_free: (a: number, b: number) => void;
    readonly __wbg_joineryhandle_free: (a: number, b: number) => void;
    readonly __wbg_meshinput_free: (a: number, b: number) => void;
    readonly __wbg_sliced_free: (a: number, b: number) => void;
    readonly assemblyhandle_add: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number) => [number, number];
    readonly assemblyhandle_finish: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly assemblyhandle_new: (a: number) => number;
    readonly assethandle_attributeName: (a: number, b: number) => [number, number];
    readonly assethandle_bonds: (a: number) => [number, number];
    readonly assethandle_bricks: (a: number) => [number, number];
    readonly assethandle_chunks: (a: number, b: number) => [number, number];
    readonly assethandle_defaultOptions: (a: number) => [number, number];
    readonly assethandle_finishCut: (a: number, b: number) => number;
    readonly assethandle_fork: (a: number, b: number, c: number, d: number) => number;
    readonly assethandle_fracture: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly assethandle_fromBytes: (a: number, b: number) => [number, number, number];
    readonly assethandle_hash: (a: number) => bigint;
    readonly assethandle_hullSpans: (a: number, b: number) => [number, number];
    readonly assethandle_ids: (a: number, b: number) => [number, number];
    readonly assethandle_interiorMaterial: (a: number) => number;
    readonly assethandle_isAuthored: (a: number) => number;
    readonly assethandle_itemSizes: (a: number) => [number, number];
    readonly assethandle_leafDefaults: (a: number) => [number, number];
    readonly assethandle_leaves: (a: number) => [number, number];
    readonly assethandle_leavesInSweep: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly assethandle_lineage: (a: number) => [number, number];
    readonly assethandle_masonry: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly assethandle_measure: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly assethandle_mergedHullSpans: (a: number, b: number) => [number, number];
    readonly assethandle_meshSpans: (a: number) => [number, number];
    readonly assethandle_nearestLeaf: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly assethandle_outerHullSpans: (a: number) => [number, number];
    readonly assethandle_readyForCuts: (a: number) => number;
    readonly assethandle_repairs: (a: number) => [number, number];
    readonly assethandle_setDefaultOptions: (a: number, b: number, c: number) => void;
    readonly assethandle_setLeafDefaults: (a: number, b: number, c: number) => void;
    readonly assethandle_takeCuts: (a: number, b: number, c: number) => [number, number, number, number];
    readonly assethandle_tiles: (a: number, b: number) => [number, number];
    readonly assethandle_toBytes: (a: number) => [number, number, number, number];
    readonly assethandle_withCuts: (a: number, b: number, c: number, d: number) => [number, number];
    readonly cuthandle_advance: (a: number, b: number, c: number) => number;
    readonly cuthandle_isDone: (a: number) => number;
    readonly cuthandle_new: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly graphhandle_addInstance: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly graphhandle_bear: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly graphhandle_checkpoint: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly graphhandle_counts: (a: number) => [number, number];
    readonly graphhandle_damageLeaves: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly graphhandle_grow: (a: number, b: number, c: number) => [number, number];
    readonly graphhandle_hasStressWork: (a: number) => number;
    readonly graphhandle_hash: (a: number, b: number) => bigint;
    readonly graphhandle_hitPointsTaken: (a: number, b: number) => number;
    readonly graphhandle_link: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly graphhandle_liveBonds: (a: number, b: number) => [number, number];
    readonly graphhandle_loads: (a: number, b: number) => [number, number];
    readonly graphhandle_new: () => number;
    readonly graphhandle_press: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly graphhandle_reach: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly graphhandle_reachAround: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly graphhandle_reachLeaves: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly graphhandle_removeInstance: (a: number, b: number) => void;
    readonly graphhandle_removeLeaves: (a: number, b: number, c: number, d: number) => void;
    readonly graphhandle_restore: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number, number];
    readonly graphhandle_setAnchors: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly graphhandle_sever: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly graphhandle_shatter: (a: number, b: number) => void;
    readonly graphhandle_solveStress: (a: number, b: number) => number;
    readonly graphhandle_spin: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly graphhandle_splitIslands: (a: number, b: number, c: number) => [number, number];
    readonly graphhandle_stressCounts: (a: number) => [number, number];
    readonly graphhandle_strike: (a: number, b: number) => [number, number];
    readonly graphhandle_wearOverloaded: (a: number, b: number, c: number) => [number, number];
    readonly graphhandle_wound: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly joineryhandle_add: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly joineryhandle_finish: (a: number, b: number) => number;
    readonly joineryhandle_new: (a: number, b: number) => number;
    readonly meshinput_addAttribute: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly meshinput_new: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly meshinput_setRepair: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly readSave: (a: number, b: number) => [number, number, number, number];
    readonly setProgressListener: (a: number) => void;
    readonly sliced_meshSpans: (a: number) => [number, number];
    readonly sliced_new: (a: number, b: number, c: number) => [number, number, number];
    readonly sliced_sides: (a: number) => [number, number];
    readonly writeSave: (a: number, b: number, c: number, d: number) => [number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
