/* tslint:disable */
/* eslint-disable */

export class DirtHandle {
    free(): void;
    [Symbol.dispose](): void;
    amountAt(x: number, y: number, z: number): number;
    cover(): number;
    hash(): bigint;
    constructor(corners: Float32Array | number[], is_along_z: boolean);
    restore(file: Uint8Array | number[]): void;
    /**
     * A row is the point, the radius, the heading's X and Z, the deposit, the wash and the look.
     */
    splash(rows: Float32Array | number[]): void;
    texels(): Uint8Array;
    toBytes(): Uint8Array;
    wash(share: number): void;
}

export class LatticeHandle {
    free(): void;
    [Symbol.dispose](): void;
    chunksChangedSince(earlier: Float32Array | number[]): number;
    /**
     * `kind` is 0 for a blow, 1 for travel and 2 for a load.
     */
    dent(place: Float32Array | number[], kind: number, depth: number): number;
    hash(): bigint;
    /**
     * `table` holds the box, the node counts, the stiffness, the deepest dent, and each zone's box and stiffness.
     */
    constructor(table: Float64Array | number[]);
    nodes(): Uint32Array;
    repair(): void;
    /**
     * Unless it `applies`, it only checks.
     */
    restore(file: Uint8Array | number[], applies: boolean): void;
    sample(x: number, y: number, z: number): Float32Array;
    scratch(place: Float32Array | number[], amount: number): boolean;
    toBytes(): Uint8Array;
}

/**
 * `points` holds all the shapes' points, and `ends` the count of points up to the end of each. The last
 * of them are `parts` and then `obstacles`, which like `holes` are cutouts.
 *
 * The answer opens with the length of the plan, and the plan, which is for the next call. Each block follows: its
 * place in the last build, or else `NONE`, its shape, the lengths of its points and of its indices, the
 * center and the half sizes of its box, and then the points and the indices.
 */
export function buildBlocks(points: Float32Array | number[], ends: Uint32Array | number[], bounds: Float64Array | number[], counts: Uint32Array | number[], nodes: Float32Array | number[], plan: Uint32Array | number[], tolerance: number, max_blocks: number, holes: Float32Array | number[], parts: number, obstacles: number): Uint32Array;

export function outlineOf(points: Float32Array | number[], radius: number): Float32Array;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_dirthandle_free: (a: number, b: number) => void;
    readonly __wbg_latticehandle_free: (a: number, b: number) => void;
    readonly buildBlocks: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number, n: number, o: number, p: number, q: number, r: number) => [number, number, number, number];
    readonly dirthandle_amountAt: (a: number, b: number, c: number, d: number) => number;
    readonly dirthandle_cover: (a: number) => number;
    readonly dirthandle_hash: (a: number) => bigint;
    readonly dirthandle_new: (a: number, b: number, c: number) => number;
    readonly dirthandle_restore: (a: number, b: number, c: number) => [number, number];
    readonly dirthandle_splash: (a: number, b: number, c: number) => void;
    readonly dirthandle_texels: (a: number) => [number, number];
    readonly dirthandle_toBytes: (a: number) => [number, number];
    readonly dirthandle_wash: (a: number, b: number) => void;
    readonly latticehandle_chunksChangedSince: (a: number, b: number, c: number) => number;
    readonly latticehandle_dent: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly latticehandle_hash: (a: number) => bigint;
    readonly latticehandle_new: (a: number, b: number) => [number, number, number];
    readonly latticehandle_nodes: (a: number) => [number, number];
    readonly latticehandle_repair: (a: number) => void;
    readonly latticehandle_restore: (a: number, b: number, c: number, d: number) => [number, number];
    readonly latticehandle_sample: (a: number, b: number, c: number, d: number) => [number, number];
    readonly latticehandle_scratch: (a: number, b: number, c: number, d: number) => number;
    readonly latticehandle_toBytes: (a: number) => [number, number];
    readonly outlineOf: (a: number, b: number, c: number) => [number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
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
