/* tslint:disable */
/* eslint-disable */

export class GridHandle {
    free(): void;
    [Symbol.dispose](): void;
    castRay(ray: Float64Array | number[]): Float64Array;
    copy(): GridHandle;
    countIn(key: number): number;
    count(): number;
    crumbs(): Float64Array;
    detailBoxes(tile: number): Int32Array;
    dropDoubts(): void;
    edit(edit: Float64Array | number[], is_anchored: boolean, matter: MatterHandle): Float64Array;
    fill(corners: Int32Array | number[], index: number): void;
    filledBox(): Int32Array;
    findStrays(is_anchored: boolean): void;
    get(x: number, y: number, z: number): number;
    hash(): bigint;
    measure(matter: MatterHandle): Float64Array;
    nearest(x: number, y: number, z: number, range: number): Float64Array;
    constructor(x: number, y: number, z: number);
    reaches(edit: Float64Array | number[]): boolean;
    replace(other: GridHandle): void;
    setLayer(z: number, cells: Uint8Array | number[]): void;
    setListed(list: Uint8Array | number[], placement: Int32Array | number[]): void;
    set(x: number, y: number, z: number, index: number): void;
    size(): Int32Array;
    slabBoxes(block: number): Int32Array;
    split(is_anchored: boolean, least: number): SplitHandle;
    stamp(source: GridHandle, placement: Int32Array | number[]): void;
    takeChanged(): Uint32Array;
    tiles(): Uint32Array;
    windowBoxes(x: number, y: number, z: number): Int32Array;
}

/**
 * One voxel's mass and one face's toughness, by palette index.
 */
export class MatterHandle {
    free(): void;
    [Symbol.dispose](): void;
    constructor(masses: Float64Array | number[], toughness: Float64Array | number[]);
}

export class MesherHandle {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Where the quads are, until the next call.
     */
    mesh(grid: GridHandle, key: number, clear: Uint32Array | number[]): Uint32Array;
    constructor();
}

export class ShieldsHandle {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `frame` is the center, the rotation and the voxel's size.
     */
    add(piece: GridHandle, matter: MatterHandle, frame: Float64Array | number[], energy: number, reach: number): void;
    constructor();
    shadowOn(index: number, piece: GridHandle, matter: MatterHandle, edit: Float64Array | number[]): Uint32Array;
}

export class SplitHandle {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    summary(): Float64Array;
    takeRegion(): GridHandle | undefined;
}

/**
 * A shape's state on its way into a file, or out of one.
 */
export class StateHandle {
    free(): void;
    [Symbol.dispose](): void;
    add(numbers: Float64Array | number[], piece: GridHandle): void;
    constructor(numbers: Float64Array | number[]);
    /**
     * Those of the piece that was taken last, or before that the shape's.
     */
    numbers(): Float64Array;
    static read(original: GridHandle, file: Uint8Array | number[]): StateHandle;
    /**
     * From the last to the first.
     */
    takePiece(): GridHandle | undefined;
    write(original: GridHandle): Uint8Array;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_gridhandle_free: (a: number, b: number) => void;
    readonly __wbg_matterhandle_free: (a: number, b: number) => void;
    readonly __wbg_mesherhandle_free: (a: number, b: number) => void;
    readonly __wbg_shieldshandle_free: (a: number, b: number) => void;
    readonly __wbg_splithandle_free: (a: number, b: number) => void;
    readonly __wbg_statehandle_free: (a: number, b: number) => void;
    readonly gridhandle_castRay: (a: number, b: number, c: number) => [number, number];
    readonly gridhandle_copy: (a: number) => number;
    readonly gridhandle_count: (a: number) => number;
    readonly gridhandle_countIn: (a: number, b: number) => number;
    readonly gridhandle_crumbs: (a: number) => [number, number];
    readonly gridhandle_detailBoxes: (a: number, b: number) => [number, number];
    readonly gridhandle_dropDoubts: (a: number) => void;
    readonly gridhandle_edit: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly gridhandle_fill: (a: number, b: number, c: number, d: number) => [number, number];
    readonly gridhandle_filledBox: (a: number) => [number, number];
    readonly gridhandle_findStrays: (a: number, b: number) => void;
    readonly gridhandle_get: (a: number, b: number, c: number, d: number) => number;
    readonly gridhandle_hash: (a: number) => bigint;
    readonly gridhandle_measure: (a: number, b: number) => [number, number];
    readonly gridhandle_nearest: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly gridhandle_new: (a: number, b: number, c: number) => [number, number, number];
    readonly gridhandle_reaches: (a: number, b: number, c: number) => [number, number, number];
    readonly gridhandle_replace: (a: number, b: number) => void;
    readonly gridhandle_set: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly gridhandle_setLayer: (a: number, b: number, c: number, d: number) => [number, number];
    readonly gridhandle_setListed: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly gridhandle_size: (a: number) => [number, number];
    readonly gridhandle_slabBoxes: (a: number, b: number) => [number, number];
    readonly gridhandle_split: (a: number, b: number, c: number) => number;
    readonly gridhandle_stamp: (a: number, b: number, c: number, d: number) => [number, number];
    readonly gridhandle_takeChanged: (a: number) => [number, number];
    readonly gridhandle_tiles: (a: number) => [number, number];
    readonly gridhandle_windowBoxes: (a: number, b: number, c: number, d: number) => [number, number];
    readonly matterhandle_new: (a: number, b: number, c: number, d: number) => number;
    readonly mesherhandle_mesh: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly mesherhandle_new: () => number;
    readonly shieldshandle_add: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly shieldshandle_new: () => number;
    readonly shieldshandle_shadowOn: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly splithandle_summary: (a: number) => [number, number];
    readonly splithandle_takeRegion: (a: number) => number;
    readonly statehandle_add: (a: number, b: number, c: number, d: number) => void;
    readonly statehandle_new: (a: number, b: number) => number;
    readonly statehandle_numbers: (a: number) => [number, number];
    readonly statehandle_read: (a: number, b: number, c: number) => [number, number, number];
    readonly statehandle_takePiece: (a: number) => number;
    readonly statehandle_write: (a: number, b: number) => [number, number];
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
