/* tslint:disable */
/* eslint-disable */

export class GridHandle {
    free(): void;
    [Symbol.dispose](): void;
    copy(): GridHandle;
    countIn(key: number): number;
    count(): number;
    fill(corners: Int32Array | number[], index: number): void;
    filledBox(): Int32Array;
    get(x: number, y: number, z: number): number;
    constructor(x: number, y: number, z: number);
    setLayer(z: number, cells: Uint8Array | number[]): void;
    setListed(list: Uint8Array | number[], placement: Int32Array | number[]): void;
    set(x: number, y: number, z: number, index: number): void;
    size(): Int32Array;
    stamp(source: GridHandle, placement: Int32Array | number[]): void;
    takeChanged(): Uint32Array;
    tiles(): Uint32Array;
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

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_gridhandle_free: (a: number, b: number) => void;
    readonly __wbg_mesherhandle_free: (a: number, b: number) => void;
    readonly gridhandle_copy: (a: number) => number;
    readonly gridhandle_count: (a: number) => number;
    readonly gridhandle_countIn: (a: number, b: number) => number;
    readonly gridhandle_fill: (a: number, b: number, c: number, d: number) => [number, number];
    readonly gridhandle_filledBox: (a: number) => [number, number];
    readonly gridhandle_get: (a: number, b: number, c: number, d: number) => number;
    readonly gridhandle_new: (a: number, b: number, c: number) => [number, number, number];
    readonly gridhandle_set: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly gridhandle_setLayer: (a: number, b: number, c: number, d: number) => [number, number];
    readonly gridhandle_setListed: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly gridhandle_size: (a: number) => [number, number];
    readonly gridhandle_stamp: (a: number, b: number, c: number, d: number) => [number, number];
    readonly gridhandle_takeChanged: (a: number) => [number, number];
    readonly gridhandle_tiles: (a: number) => [number, number];
    readonly mesherhandle_mesh: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly mesherhandle_new: () => number;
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
