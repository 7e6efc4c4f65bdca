/* @ts-self-types="./voxel.d.ts" */

export class GridHandle {
    static __wrap(ptr) {
        const obj = Object.create(GridHandle.prototype);
        obj.__wbg_ptr = ptr;
        GridHandleFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        GridHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_gridhandle_free(ptr, 0);
    }
    /**
     * @param {Float64Array | number[]} ray
     * @returns {Float64Array}
     */
    castRay(ray) {
        const ptr0 = passArrayF64ToWasm0(ray, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.gridhandle_castRay(this.__wbg_ptr, ptr0, len0);
        var v2 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v2;
    }
    /**
     * @returns {GridHandle}
     */
    copy() {
        const ret = wasm.gridhandle_copy(this.__wbg_ptr);
        return GridHandle.__wrap(ret);
    }
    /**
     * @param {number} key
     * @returns {number}
     */
    countIn(key) {
        const ret = wasm.gridhandle_countIn(this.__wbg_ptr, key);
        return ret >>> 0;
    }
    /**
     * @returns {number}
     */
    count() {
        const ret = wasm.gridhandle_count(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @returns {Float64Array}
     */
    crumbs() {
        const ret = wasm.gridhandle_crumbs(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} tile
     * @returns {Int32Array}
     */
    detailBoxes(tile) {
        const ret = wasm.gridhandle_detailBoxes(this.__wbg_ptr, tile);
        var v1 = getArrayI32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    dropDoubts() {
        wasm.gridhandle_dropDoubts(this.__wbg_ptr);
    }
    /**
     * @param {Float64Array | number[]} edit
     * @param {boolean} is_anchored
     * @param {MatterHandle} matter
     * @returns {Float64Array}
     */
    edit(edit, is_anchored, matter) {
        _assertClass(matter, MatterHandle);
        const val2 = +is_anchored;
        const ptr0 = passArrayF64ToWasm0(edit, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.gridhandle_edit(this.__wbg_ptr, ptr0, len0, val2, matter.__wbg_ptr);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v3 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v3;
    }
    /**
     * @param {Int32Array | number[]} corners
     * @param {number} index
     */
    fill(corners, index) {
        const val2 = +index;
        const ptr0 = passArray32ToWasm0(corners, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.gridhandle_fill(this.__wbg_ptr, ptr0, len0, val2);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @returns {Int32Array}
     */
    filledBox() {
        const ret = wasm.gridhandle_filledBox(this.__wbg_ptr);
        var v1 = getArrayI32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {boolean} is_anchored
     */
    findStrays(is_anchored) {
        wasm.gridhandle_findStrays(this.__wbg_ptr, is_anchored);
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @returns {number}
     */
    get(x, y, z) {
        const ret = wasm.gridhandle_get(this.__wbg_ptr, x, y, z);
        return ret;
    }
    /**
     * @returns {bigint}
     */
    hash() {
        const ret = wasm.gridhandle_hash(this.__wbg_ptr);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @param {MatterHandle} matter
     * @returns {Float64Array}
     */
    measure(matter) {
        _assertClass(matter, MatterHandle);
        const ret = wasm.gridhandle_measure(this.__wbg_ptr, matter.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @param {number} range
     * @returns {Float64Array}
     */
    nearest(x, y, z, range) {
        const ret = wasm.gridhandle_nearest(this.__wbg_ptr, x, y, z, range);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    constructor(x, y, z) {
        const ret = wasm.gridhandle_new(x, y, z);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        GridHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {Float64Array | number[]} edit
     * @returns {boolean}
     */
    reaches(edit) {
        const ptr0 = passArrayF64ToWasm0(edit, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.gridhandle_reaches(this.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] !== 0;
    }
    /**
     * @param {GridHandle} other
     */
    replace(other) {
        _assertClass(other, GridHandle);
        var ptr0 = other.__destroy_into_raw();
        wasm.gridhandle_replace(this.__wbg_ptr, ptr0);
    }
    /**
     * @param {number} z
     * @param {Uint8Array | number[]} cells
     */
    setLayer(z, cells) {
        const val2 = +z;
        const ptr0 = passArray8ToWasm0(cells, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.gridhandle_setLayer(this.__wbg_ptr, val2, ptr0, len0);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {Uint8Array | number[]} list
     * @param {Int32Array | number[]} placement
     */
    setListed(list, placement) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray8ToWasm0(list, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray32ToWasm0(placement, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.gridhandle_setListed(this.__wbg_ptr, ptr0, len0, ptr1, len1);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @param {number} index
     */
    set(x, y, z, index) {
        const ret = wasm.gridhandle_set(this.__wbg_ptr, x, y, z, index);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @returns {Int32Array}
     */
    size() {
        const ret = wasm.gridhandle_size(this.__wbg_ptr);
        var v1 = getArrayI32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {number} block
     * @returns {Int32Array}
     */
    slabBoxes(block) {
        const ret = wasm.gridhandle_slabBoxes(this.__wbg_ptr, block);
        var v1 = getArrayI32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {boolean} is_anchored
     * @param {number} least
     * @returns {SplitHandle}
     */
    split(is_anchored, least) {
        const ret = wasm.gridhandle_split(this.__wbg_ptr, is_anchored, least);
        return SplitHandle.__wrap(ret);
    }
    /**
     * @param {GridHandle} source
     * @param {Int32Array | number[]} placement
     */
    stamp(source, placement) {
        _assertClass(source, GridHandle);
        const ptr0 = passArray32ToWasm0(placement, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.gridhandle_stamp(this.__wbg_ptr, source.__wbg_ptr, ptr0, len0);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @returns {Uint32Array}
     */
    takeChanged() {
        const ret = wasm.gridhandle_takeChanged(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @returns {Uint32Array}
     */
    tiles() {
        const ret = wasm.gridhandle_tiles(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @returns {Int32Array}
     */
    windowBoxes(x, y, z) {
        const ret = wasm.gridhandle_windowBoxes(this.__wbg_ptr, x, y, z);
        var v1 = getArrayI32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
}
if (Symbol.dispose) GridHandle.prototype[Symbol.dispose] = GridHandle.prototype.free;

/**
 * One voxel's mass and one face's toughness, by palette index.
 */
export class MatterHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        MatterHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_matterhandle_free(ptr, 0);
    }
    /**
     * @param {Float64Array | number[]} masses
     * @param {Float64Array | number[]} toughness
     */
    constructor(masses, toughness) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayF64ToWasm0(masses, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(toughness, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.matterhandle_new(ptr0, len0, ptr1, len1);
        this.__wbg_ptr = ret;
        MatterHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) MatterHandle.prototype[Symbol.dispose] = MatterHandle.prototype.free;

export class MesherHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        MesherHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_mesherhandle_free(ptr, 0);
    }
    /**
     * Where the quads are, until the next call.
     * @param {GridHandle} grid
     * @param {number} key
     * @param {Uint32Array | number[]} clear
     * @returns {Uint32Array}
     */
    mesh(grid, key, clear) {
        _assertClass(grid, GridHandle);
        const val2 = +key;
        const ptr0 = passArray32ToWasm0(clear, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.mesherhandle_mesh(this.__wbg_ptr, grid.__wbg_ptr, val2, ptr0, len0);
        var v3 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v3;
    }
    constructor() {
        const ret = wasm.mesherhandle_new();
        this.__wbg_ptr = ret;
        MesherHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) MesherHandle.prototype[Symbol.dispose] = MesherHandle.prototype.free;

export class ShieldsHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        ShieldsHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_shieldshandle_free(ptr, 0);
    }
    /**
     * `frame` is the center, the rotation and the voxel's size.
     * @param {GridHandle} piece
     * @param {MatterHandle} matter
     * @param {Float64Array | number[]} frame
     * @param {number} energy
     * @param {number} reach
     */
    add(piece, matter, frame, energy, reach) {
        _assertClass(piece, GridHandle);
        _assertClass(matter, MatterHandle);
        const val2 = +energy;
        const val3 = +reach;
        const ptr0 = passArrayF64ToWasm0(frame, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.shieldshandle_add(this.__wbg_ptr, piece.__wbg_ptr, matter.__wbg_ptr, ptr0, len0, val2, val3);
    }
    constructor() {
        const ret = wasm.shieldshandle_new();
        this.__wbg_ptr = ret;
        ShieldsHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {number} index
     * @param {GridHandle} piece
     * @param {MatterHandle} matter
     * @param {Float64Array | number[]} edit
     * @returns {Uint32Array}
     */
    shadowOn(index, piece, matter, edit) {
        _assertClass(piece, GridHandle);
        _assertClass(matter, MatterHandle);
        const val2 = +index;
        const ptr0 = passArrayF64ToWasm0(edit, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.shieldshandle_shadowOn(this.__wbg_ptr, val2, piece.__wbg_ptr, matter.__wbg_ptr, ptr0, len0);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v3 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v3;
    }
}
if (Symbol.dispose) ShieldsHandle.prototype[Symbol.dispose] = ShieldsHandle.prototype.free;

export class SplitHandle {
    static __wrap(ptr) {
        const obj = Object.create(SplitHandle.prototype);
        obj.__wbg_ptr = ptr;
        SplitHandleFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        SplitHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_splithandle_free(ptr, 0);
    }
    /**
     * @returns {Float64Array}
     */
    summary() {
        const ret = wasm.splithandle_summary(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @returns {GridHandle | undefined}
     */
    takeRegion() {
        const ret = wasm.splithandle_takeRegion(this.__wbg_ptr);
        return ret === 0 ? undefined : GridHandle.__wrap(ret);
    }
}
if (Symbol.dispose) SplitHandle.prototype[Symbol.dispose] = SplitHandle.prototype.free;

/**
 * A shape's state on its way into a file, or out of one.
 */
export class StateHandle {
    static __wrap(ptr) {
        const obj = Object.create(StateHandle.prototype);
        obj.__wbg_ptr = ptr;
        StateHandleFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        StateHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_statehandle_free(ptr, 0);
    }
    /**
     * @param {Float64Array | number[]} numbers
     * @param {GridHandle} piece
     */
    add(numbers, piece) {
        _assertClass(piece, GridHandle);
        const ptr0 = passArrayF64ToWasm0(numbers, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.statehandle_add(this.__wbg_ptr, ptr0, len0, piece.__wbg_ptr);
    }
    /**
     * @param {Float64Array | number[]} numbers
     */
    constructor(numbers) {
        const ptr0 = passArrayF64ToWasm0(numbers, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.statehandle_new(ptr0, len0);
        this.__wbg_ptr = ret;
        StateHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * Those of the piece that was taken last, or before that the shape's.
     * @returns {Float64Array}
     */
    numbers() {
        const ret = wasm.statehandle_numbers(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {GridHandle} original
     * @param {Uint8Array | number[]} file
     * @returns {StateHandle}
     */
    static read(original, file) {
        _assertClass(original, GridHandle);
        const ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.statehandle_read(original.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return StateHandle.__wrap(ret[0]);
    }
    /**
     * From the last to the first.
     * @returns {GridHandle | undefined}
     */
    takePiece() {
        const ret = wasm.statehandle_takePiece(this.__wbg_ptr);
        return ret === 0 ? undefined : GridHandle.__wrap(ret);
    }
    /**
     * @param {GridHandle} original
     * @returns {Uint8Array}
     */
    write(original) {
        _assertClass(original, GridHandle);
        const ret = wasm.statehandle_write(this.__wbg_ptr, original.__wbg_ptr);
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
}
if (Symbol.dispose) StateHandle.prototype[Symbol.dispose] = StateHandle.prototype.free;
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
            throw new Error(getStringFromWasm0(arg0, arg1));
        },
        __wbindgen_generic_0000000000000001: function(arg0, arg1) {
            // Cast intrinsic for `Ref(String) -> Externref`.
            const ret = getStringFromWasm0(arg0, arg1);
            return ret;
        },
        __wbindgen_init_externref_table: function() {
            const table = wasm.__wbindgen_externrefs;
            table.set(0, undefined);
            table.set(1024, undefined);
            table.set(1025, null);
            table.set(1026, true);
            table.set(1027, false);
        },
    };
    return {
        __proto__: null,
        "./voxel_bg.js": import0,
    };
}

const GridHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_gridhandle_free(ptr, 1));
const MatterHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_matterhandle_free(ptr, 1));
const MesherHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_mesherhandle_free(ptr, 1));
const ShieldsHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_shieldshandle_free(ptr, 1));
const SplitHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_splithandle_free(ptr, 1));
const StateHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_statehandle_free(ptr, 1));

function _assertClass(instance, klass) {
    if (!(instance instanceof klass)) {
        throw new Error(`expected instance of ${klass.name}`);
    }
}

function getArrayF64FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getFloat64ArrayMemory0().subarray(ptr / 8, ptr / 8 + len);
}

function getArrayI32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getInt32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayU32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayU8FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}

let cachedFloat64ArrayMemory0 = null;
function getFloat64ArrayMemory0() {
    if (cachedFloat64ArrayMemory0 === null || cachedFloat64ArrayMemory0.byteLength === 0) {
        cachedFloat64ArrayMemory0 = new Float64Array(wasm.memory.buffer);
    }
    return cachedFloat64ArrayMemory0;
}

let cachedInt32ArrayMemory0 = null;
function getInt32ArrayMemory0() {
    if (cachedInt32ArrayMemory0 === null || cachedInt32ArrayMemory0.byteLength === 0) {
        cachedInt32ArrayMemory0 = new Int32Array(wasm.memory.buffer);
    }
    return cachedInt32ArrayMemory0;
}

function getStringFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}

let cachedUint32ArrayMemory0 = null;
function getUint32ArrayMemory0() {
    if (cachedUint32ArrayMemory0 === null || cachedUint32ArrayMemory0.byteLength === 0) {
        cachedUint32ArrayMemory0 = new Uint32Array(wasm.memory.buffer);
    }
    return cachedUint32ArrayMemory0;
}

let cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
    }
    return cachedUint8ArrayMemory0;
}

function passArray32ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 4, 4) >>> 0;
    getUint32ArrayMemory0().set(arg, ptr / 4);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArray8ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 1, 1) >>> 0;
    getUint8ArrayMemory0().set(arg, ptr / 1);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArrayF64ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 8, 8) >>> 0;
    getFloat64ArrayMemory0().set(arg, ptr / 8);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function takeFromExternrefTable0(idx) {
    const value = wasm.__wbindgen_externrefs.get(idx);
    wasm.__externref_table_dealloc(idx);
    return value;
}

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
const MAX_SAFARI_DECODE_BYTES = 2146435072;
let numBytesDecoded = 0;
function decodeText(bytes) {
    numBytesDecoded += bytes.length;
    if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
        cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
        cachedTextDecoder.decode();
        numBytesDecoded = bytes.length;
    }
    return cachedTextDecoder.decode(bytes);
}

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
function __wbg_finalize_init(instance, module) {
    wasmInstance = instance;
    wasm = instance.exports;
    wasmModule = module;
    cachedFloat64ArrayMemory0 = null;
    cachedInt32ArrayMemory0 = null;
    cachedUint32ArrayMemory0 = null;
    cachedUint8ArrayMemory0 = null;
    wasm.__wbindgen_start();
    return wasm;
}

async function __wbg_load(module, imports) {
    if (typeof Response === 'function' && module instanceof Response) {
        if (!module.ok) {
            throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
        }

        if (typeof WebAssembly.instantiateStreaming === 'function') {
            try {
                return await WebAssembly.instantiateStreaming(module, imports);
            } catch (e) {
                const validResponse = expectedResponseType(module.type);

                if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                    console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                } else { throw e; }
            }
        }

        const bytes = await module.arrayBuffer();
        return await WebAssembly.instantiate(bytes, imports);
    } else {
        const instance = await WebAssembly.instantiate(module, imports);

        if (instance instanceof WebAssembly.Instance) {
            return { instance, module };
        } else {
            return instance;
        }
    }

    function expectedResponseType(type) {
        switch (type) {
            case 'basic': case 'cors': case 'default': return true;
        }
        return false;
    }
}

function initSync(module) {
    if (wasm !== undefined) return wasm;


    if (module !== undefined) {
        if (Object.getPrototypeOf(module) === Object.prototype) {
            ({module} = module)
        } else {
            console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
        }
    }

    const imports = __wbg_get_imports();
    if (!(module instanceof WebAssembly.Module)) {
        module = new WebAssembly.Module(module);
    }
    const instance = new WebAssembly.Instance(module, imports);
    return __wbg_finalize_init(instance, module);
}

let __wbg_init_promise;
async function __wbg_init(module_or_path) {
    if (wasm !== undefined) return wasm;
    if (__wbg_init_promise === undefined) {
        __wbg_init_promise = __wbg_init_once(module_or_path);
        __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
    }
    return __wbg_init_promise;
}

async function __wbg_init_once(module_or_path) {

    if (module_or_path !== undefined) {
        if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
            ({module_or_path} = module_or_path)
        } else {
            console.warn('using deprecated parameters for the initialization function; pass a single object instead')
        }
    }

    if (module_or_path === undefined) {
        module_or_path = undefined;
    }
    const imports = __wbg_get_imports();

    if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
        module_or_path = fetch(module_or_path);
    }

    const { instance, module } = await __wbg_load(await module_or_path, imports);

    return __wbg_finalize_init(instance, module);
}

export { initSync, __wbg_init as default };
