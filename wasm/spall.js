/* @ts-self-types="./spall.d.ts" */

export class AssemblyHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        AssemblyHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_assemblyhandle_free(ptr, 0);
    }
    /**
     * `collider` holds the points of all the part's hulls, and `ends` the count of points up to the end of each.
     * @param {string} id
     * @param {MeshInput} input
     * @param {number | null | undefined} density
     * @param {Float32Array | number[]} collider
     * @param {Uint32Array | number[]} ends
     */
    add(id, input, density, collider, ends) {
        const val5 = +(isLikeNone(density) ? 0 : density);
        let ptr0, len0, ptr1, ptr2, len2, ptr3, len3;
        try {
            ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            _assertClass(input, MeshInput);
            ptr1 = input.__destroy_into_raw();
            ptr2 = passArrayF32ToWasm0(collider, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
            ptr3 = passArray32ToWasm0(ends, wasm.__wbindgen_malloc);
            len3 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr3) { wasm.__wbindgen_free(ptr3, len3 * 4, 4); }
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 4, 4); }
            if (ptr1) wasm.__wbg_meshinput_free(ptr1, 1);
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.assemblyhandle_add(this.__wbg_ptr, ptr0, len0, ptr1, !isLikeNone(density), val5, ptr2, len2, ptr3, len3);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {number | null | undefined} gap
     * @param {Float64Array | number[]} levels
     * @param {number} seed
     * @returns {AssetHandle}
     */
    finish(gap, levels, seed) {
        const val2 = +(isLikeNone(gap) ? 0 : gap);
        const val3 = +seed;
        let ptr, ptr0, len0;
        try {
            ptr = this.__destroy_into_raw();
            ptr0 = passArrayF64ToWasm0(levels, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            if (ptr) wasm.__wbg_assemblyhandle_free(ptr, 1);
            throw e;
        }
        const ret = wasm.assemblyhandle_finish(ptr, !isLikeNone(gap), val2, ptr0, len0, val3);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return AssetHandle.__wrap(ret[0]);
    }
    /**
     * @param {number} interior_material
     */
    constructor(interior_material) {
        const ret = wasm.assemblyhandle_new(interior_material);
        this.__wbg_ptr = ret;
        AssemblyHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) AssemblyHandle.prototype[Symbol.dispose] = AssemblyHandle.prototype.free;

export class AssetHandle {
    static __wrap(ptr) {
        const obj = Object.create(AssetHandle.prototype);
        obj.__wbg_ptr = ptr;
        AssetHandleFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        AssetHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_assethandle_free(ptr, 0);
    }
    /**
     * @param {number} index
     * @returns {string}
     */
    attributeName(index) {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.assethandle_attributeName(this.__wbg_ptr, index);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * For each bond: its two leaves, area, centroid and normal.
     * @returns {Float64Array}
     */
    bonds() {
        const ret = wasm.assethandle_bonds(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * For each leaf that is a brick: the leaf, its material, and a 4 × 4 matrix that makes it of a unit cube.
     * @returns {Float32Array}
     */
    bricks() {
        const ret = wasm.assethandle_bricks(this.__wbg_ptr);
        var v1 = getArrayF32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * For each chunk: parent or -1, depth, volume, centroid, bounds, and the inertia's xx, yy, zz, xy, yz and zx.
     * @param {number} first
     * @returns {Float64Array}
     */
    chunks(first) {
        const ret = wasm.assethandle_chunks(this.__wbg_ptr, first);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @returns {string}
     */
    defaultOptions() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.assethandle_defaultOptions(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * @param {CutHandle} cut
     * @returns {boolean}
     */
    finishCut(cut) {
        _assertClass(cut, CutHandle);
        var ptr0 = cut.__destroy_into_raw();
        const ret = wasm.assethandle_finishCut(this.__wbg_ptr, ptr0);
        return ret !== 0;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @returns {AssetHandle}
     */
    fork(x, y, z) {
        const ret = wasm.assethandle_fork(this.__wbg_ptr, x, y, z);
        return AssetHandle.__wrap(ret);
    }
    /**
     * @param {MeshInput} input
     * @param {Float64Array | number[]} levels
     * @param {number} seed
     * @returns {AssetHandle}
     */
    static fracture(input, levels, seed) {
        const val3 = +seed;
        let ptr0, ptr1, len1;
        try {
            _assertClass(input, MeshInput);
            ptr0 = input.__destroy_into_raw();
            ptr1 = passArrayF64ToWasm0(levels, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) wasm.__wbg_meshinput_free(ptr0, 1);
            throw e;
        }
        const ret = wasm.assethandle_fracture(ptr0, ptr1, len1, val3);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return AssetHandle.__wrap(ret[0]);
    }
    /**
     * @param {Uint8Array | number[]} file
     * @returns {AssetHandle}
     */
    static fromBytes(file) {
        const ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.assethandle_fromBytes(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return AssetHandle.__wrap(ret[0]);
    }
    /**
     * @returns {bigint}
     */
    hash() {
        const ret = wasm.assethandle_hash(this.__wbg_ptr);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @param {number} chunk
     * @returns {Uint32Array}
     */
    hullSpans(chunk) {
        const ret = wasm.assethandle_hullSpans(this.__wbg_ptr, chunk);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * The IDs of the chunks from `first` on, with a NUL between them.
     * @param {number} first
     * @returns {string}
     */
    ids(first) {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.assethandle_ids(this.__wbg_ptr, first);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * @returns {number}
     */
    interiorMaterial() {
        const ret = wasm.assethandle_interiorMaterial(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @returns {boolean}
     */
    isAuthored() {
        const ret = wasm.assethandle_isAuthored(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * Of each attribute.
     * @returns {Uint32Array}
     */
    itemSizes() {
        const ret = wasm.assethandle_itemSizes(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * For each leaf, or for none: density, bond health, and 1 if it is anchored. 0 stands for no value.
     * @returns {Float64Array}
     */
    leafDefaults() {
        const ret = wasm.assethandle_leafDefaults(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * Those of `leaves` whose chunks a blade may have gone through.
     * @param {Uint32Array | number[]} leaves
     * @param {Float64Array | number[]} planes
     * @returns {Uint32Array}
     */
    leavesInSweep(leaves, planes) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(planes, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        const ret = wasm.assethandle_leavesInSweep(this.__wbg_ptr, ptr0, len0, ptr1, len1);
        var v3 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v3;
    }
    /**
     * @returns {Uint32Array}
     */
    leaves() {
        const ret = wasm.assethandle_leaves(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * For each leaf: the leaf that it is named after, the one that it was cut from, and 1 if it has been cut.
     * @returns {Uint32Array}
     */
    lineage() {
        const ret = wasm.assethandle_lineage(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * `shape` is the size, and then each opening's x, y, width and height.
     * @param {number} rows
     * @param {number} columns
     * @param {boolean} is_staggered
     * @param {Float64Array | number[]} shape
     * @returns {AssetHandle}
     */
    static masonry(rows, columns, is_staggered, shape) {
        const val2 = +rows;
        const val3 = +columns;
        const val4 = +is_staggered;
        const ptr0 = passArrayF64ToWasm0(shape, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.assethandle_masonry(val2, val3, val4, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return AssetHandle.__wrap(ret[0]);
    }
    /**
     * Of `leaves` together: volume, centroid, principal inertia, its frame, and the bounds' center and radius.
     * Returns the row's address in words. It is good until the next call.
     * @param {Uint32Array | number[]} leaves
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @param {number} density
     * @returns {number}
     */
    measure(leaves, x, y, z, density) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +z;
        const val5 = +density;
        const ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.assethandle_measure(this.__wbg_ptr, ptr0, len0, val2, val3, val4, val5);
        return ret >>> 0;
    }
    /**
     * @param {number} chunk
     * @returns {Uint32Array}
     */
    mergedHullSpans(chunk) {
        const ret = wasm.assethandle_mergedHullSpans(this.__wbg_ptr, chunk);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @returns {Uint32Array}
     */
    meshSpans() {
        const ret = wasm.assethandle_meshSpans(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * The leaf and its distance. `query` is a point and then a scale.
     * @param {Uint32Array | number[]} leaves
     * @param {Float64Array | number[]} query
     * @returns {Float64Array}
     */
    nearestLeaf(leaves, query) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(query, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        const ret = wasm.assethandle_nearestLeaf(this.__wbg_ptr, ptr0, len0, ptr1, len1);
        var v3 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v3;
    }
    /**
     * @returns {Uint32Array}
     */
    outerHullSpans() {
        const ret = wasm.assethandle_outerHullSpans(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @returns {AssetHandle}
     */
    readyForCuts() {
        const ret = wasm.assethandle_readyForCuts(this.__wbg_ptr);
        return AssetHandle.__wrap(ret);
    }
    /**
     * The fields of `Repairs`, in order.
     * @returns {Uint32Array}
     */
    repairs() {
        const ret = wasm.assethandle_repairs(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {string} json
     */
    setDefaultOptions(json) {
        const ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.assethandle_setDefaultOptions(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {Float64Array | number[]} table
     */
    setLeafDefaults(table) {
        const ptr0 = passArrayF64ToWasm0(table, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.assethandle_setLeafDefaults(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {Uint8Array | number[]} file
     * @returns {Uint8Array | undefined}
     */
    takeCuts(file) {
        const ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.assethandle_takeCuts(this.__wbg_ptr, ptr0, len0);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        let v2;
        if (ret[0] !== 0) {
            v2 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v2;
    }
    /**
     * @param {number} most_leaves
     * @returns {Uint32Array}
     */
    tiles(most_leaves) {
        const ret = wasm.assethandle_tiles(this.__wbg_ptr, most_leaves);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @returns {Uint8Array}
     */
    toBytes() {
        const ret = wasm.assethandle_toBytes(this.__wbg_ptr);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
    /**
     * @param {Uint8Array | number[]} checkpoint
     * @param {boolean} has_sites
     * @returns {Uint8Array}
     */
    withCuts(checkpoint, has_sites) {
        const val2 = +has_sites;
        const ptr0 = passArray8ToWasm0(checkpoint, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.assethandle_withCuts(this.__wbg_ptr, ptr0, len0, val2);
        var v3 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v3;
    }
}
if (Symbol.dispose) AssetHandle.prototype[Symbol.dispose] = AssetHandle.prototype.free;

export class CutHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        CutHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_cuthandle_free(ptr, 0);
    }
    /**
     * @param {AssetHandle} asset
     * @param {number} budget
     * @returns {number}
     */
    advance(asset, budget) {
        _assertClass(asset, AssetHandle);
        const ret = wasm.cuthandle_advance(this.__wbg_ptr, asset.__wbg_ptr, budget);
        return ret >>> 0;
    }
    /**
     * @returns {boolean}
     */
    isDone() {
        const ret = wasm.cuthandle_isDone(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * `hit` is its style, point, normal, radius, least size, pieces and seed.
     * @param {AssetHandle} asset
     * @param {Uint32Array | number[]} leaves
     * @param {Float64Array | number[]} hit
     */
    constructor(asset, leaves, hit) {
        _assertClass(asset, AssetHandle);
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(hit, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        const ret = wasm.cuthandle_new(asset.__wbg_ptr, ptr0, len0, ptr1, len1);
        this.__wbg_ptr = ret;
        CutHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) CutHandle.prototype[Symbol.dispose] = CutHandle.prototype.free;

export class GraphHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        GraphHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_graphhandle_free(ptr, 0);
    }
    /**
     * `strength` is bond health or 0, joules, and joules for each square meter.
     * @param {AssetHandle} asset
     * @param {Float64Array | number[]} scale
     * @param {Float64Array | number[]} strength
     * @param {boolean} is_held
     * @returns {number}
     */
    addInstance(asset, scale, strength, is_held) {
        _assertClass(asset, AssetHandle);
        const val3 = +is_held;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayF64ToWasm0(scale, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(strength, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.graphhandle_addInstance(this.__wbg_ptr, asset.__wbg_ptr, ptr0, len0, ptr1, len1, val3);
        return ret >>> 0;
    }
    /**
     * `row` has a position, a rotation, gravity, the heaviness, and the fields of `Material` in order.
     * @param {number} instance
     * @param {AssetHandle} asset
     * @param {Float64Array | number[]} row
     */
    bear(instance, asset, row) {
        _assertClass(asset, AssetHandle);
        const val2 = +instance;
        const ptr0 = passArrayF64ToWasm0(row, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.graphhandle_bear(this.__wbg_ptr, val2, asset.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {number} instance
     * @param {AssetHandle} asset
     * @param {Float64Array | number[]} stance
     * @returns {Uint8Array}
     */
    checkpoint(instance, asset, stance) {
        _assertClass(asset, AssetHandle);
        const val2 = +instance;
        const ptr0 = passArrayF64ToWasm0(stance, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.graphhandle_checkpoint(this.__wbg_ptr, val2, asset.__wbg_ptr, ptr0, len0);
        var v3 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v3;
    }
    /**
     * Nodes, bonds, and bonds visited.
     * @returns {Float64Array}
     */
    counts() {
        const ret = wasm.graphhandle_counts(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} instance
     * @param {Uint32Array | number[]} leaves
     * @param {number} health
     * @returns {Float64Array}
     */
    damageLeaves(instance, leaves, health) {
        const val2 = +instance;
        const val3 = +health;
        const ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.graphhandle_damageLeaves(this.__wbg_ptr, val2, ptr0, len0, val3);
        var v4 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v4;
    }
    /**
     * @param {number} instance
     * @param {AssetHandle} asset
     * @returns {Uint32Array}
     */
    grow(instance, asset) {
        _assertClass(asset, AssetHandle);
        const ret = wasm.graphhandle_grow(this.__wbg_ptr, instance, asset.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @returns {boolean}
     */
    hasStressWork() {
        const ret = wasm.graphhandle_hasStressWork(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * @param {number} instance
     * @returns {bigint}
     */
    hash(instance) {
        const ret = wasm.graphhandle_hash(this.__wbg_ptr, instance);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @param {number} instance
     * @returns {number}
     */
    hitPointsTaken(instance) {
        const ret = wasm.graphhandle_hitPointsTaken(this.__wbg_ptr, instance);
        return ret;
    }
    /**
     * `places` has for each of the two: its instance, position and rotation.
     * @param {AssetHandle} first
     * @param {AssetHandle} second
     * @param {Float64Array | number[]} places
     * @param {number} first_leaf
     * @param {number} gap
     * @returns {number}
     */
    link(first, second, places, first_leaf, gap) {
        _assertClass(first, AssetHandle);
        _assertClass(second, AssetHandle);
        const val2 = +first_leaf;
        const val3 = +gap;
        const ptr0 = passArrayF64ToWasm0(places, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.graphhandle_link(this.__wbg_ptr, first.__wbg_ptr, second.__wbg_ptr, ptr0, len0, val2, val3);
        return ret >>> 0;
    }
    /**
     * For each: its leaf, the other instance and leaf or -1 twice, its centroid, its health and its full health.
     * @param {number} instance
     * @returns {Float64Array}
     */
    liveBonds(instance) {
        const ret = wasm.graphhandle_liveBonds(this.__wbg_ptr, instance);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * 1 if it has converged. Then for each bond, the fields of `Load` in order, with -1 twice for the foundation.
     * @param {number} instance
     * @returns {Float64Array}
     */
    loads(instance) {
        const ret = wasm.graphhandle_loads(this.__wbg_ptr, instance);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    constructor() {
        const ret = wasm.graphhandle_new();
        this.__wbg_ptr = ret;
        GraphHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * `load` is a force and a moment.
     * @param {number} instance
     * @param {number} leaf
     * @param {Float64Array | number[]} load
     * @param {boolean} is_blow
     */
    press(instance, leaf, load, is_blow) {
        const val2 = +instance;
        const val3 = +leaf;
        const val4 = +is_blow;
        const ptr0 = passArrayF64ToWasm0(load, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.graphhandle_press(this.__wbg_ptr, val2, val3, ptr0, len0, val4);
    }
    /**
     * @param {number} instance
     * @param {Uint32Array | number[]} leaves
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    reachAround(instance, leaves, x, y, z) {
        const val2 = +instance;
        const val3 = +x;
        const val4 = +y;
        const val5 = +z;
        const ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.graphhandle_reachAround(this.__wbg_ptr, val2, ptr0, len0, val3, val4, val5);
    }
    /**
     * `query` is a point, a scale and a radius.
     * @param {AssetHandle} asset
     * @param {Uint32Array | number[]} leaves
     * @param {Float64Array | number[]} query
     */
    reachLeaves(asset, leaves, query) {
        _assertClass(asset, AssetHandle);
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(query, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        wasm.graphhandle_reachLeaves(this.__wbg_ptr, asset.__wbg_ptr, ptr0, len0, ptr1, len1);
    }
    /**
     * @param {number} instance
     * @param {Uint32Array | number[]} leaves
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @param {number} radius
     */
    reach(instance, leaves, x, y, z, radius) {
        const val2 = +instance;
        const val3 = +x;
        const val4 = +y;
        const val5 = +z;
        const val6 = +radius;
        const ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.graphhandle_reach(this.__wbg_ptr, val2, ptr0, len0, val3, val4, val5, val6);
    }
    /**
     * @param {number} instance
     */
    removeInstance(instance) {
        wasm.graphhandle_removeInstance(this.__wbg_ptr, instance);
    }
    /**
     * @param {number} instance
     * @param {Uint32Array | number[]} leaves
     */
    removeLeaves(instance, leaves) {
        const val2 = +instance;
        const ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.graphhandle_removeLeaves(this.__wbg_ptr, val2, ptr0, len0);
    }
    /**
     * With no `peers`, it only checks. Returns a count, that many missing leaves, and the stance.
     * @param {number} instance
     * @param {AssetHandle} asset
     * @param {number} body_type
     * @param {Uint8Array | number[]} file
     * @param {Uint32Array | number[]} peers
     * @returns {Float64Array}
     */
    restore(instance, asset, body_type, file, peers) {
        _assertClass(asset, AssetHandle);
        const val3 = +instance;
        const val4 = +body_type;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray32ToWasm0(peers, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.graphhandle_restore(this.__wbg_ptr, val3, asset.__wbg_ptr, val4, ptr0, len0, ptr1, len1);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v5 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v5;
    }
    /**
     * @param {number} instance
     * @param {AssetHandle} asset
     * @param {Uint32Array | number[]} leaves
     */
    setAnchors(instance, asset, leaves) {
        _assertClass(asset, AssetHandle);
        const val2 = +instance;
        const ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.graphhandle_setAnchors(this.__wbg_ptr, val2, asset.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {number} instance
     * @param {AssetHandle} asset
     * @param {Uint32Array | number[]} leaves
     * @param {Float64Array | number[]} planes
     * @returns {Float64Array}
     */
    sever(instance, asset, leaves, planes) {
        _assertClass(asset, AssetHandle);
        const val3 = +instance;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray32ToWasm0(leaves, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(planes, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        const ret = wasm.graphhandle_sever(this.__wbg_ptr, val3, asset.__wbg_ptr, ptr0, len0, ptr1, len1);
        var v4 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v4;
    }
    /**
     * @param {number} instance
     */
    shatter(instance) {
        wasm.graphhandle_shatter(this.__wbg_ptr, instance);
    }
    /**
     * @param {number} budget
     * @returns {number}
     */
    solveStress(budget) {
        const ret = wasm.graphhandle_solveStress(this.__wbg_ptr, budget);
        return ret >>> 0;
    }
    /**
     * @param {number} instance
     * @param {number} leaf
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    spin(instance, leaf, x, y, z) {
        wasm.graphhandle_spin(this.__wbg_ptr, instance, leaf, x, y, z);
    }
    /**
     * 1 if a search is still to end. Then for each split: a count, and that many pairs of instance and leaf.
     * @param {number} budget
     * @param {boolean} drops_unreached
     * @returns {Uint32Array}
     */
    splitIslands(budget, drops_unreached) {
        const ret = wasm.graphhandle_splitIslands(this.__wbg_ptr, budget, drops_unreached);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * Work done and answers found, ever.
     * @returns {Float64Array}
     */
    stressCounts() {
        const ret = wasm.graphhandle_stressCounts(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * A row of damage for each instance that was reached.
     * @param {number} joules
     * @returns {Float64Array}
     */
    strike(joules) {
        const ret = wasm.graphhandle_strike(this.__wbg_ptr, joules);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * For each instance, the fields of `Strain` in order.
     * @param {number} seconds
     * @param {number} rate
     * @returns {Float64Array}
     */
    wearOverloaded(seconds, rate) {
        const ret = wasm.graphhandle_wearOverloaded(this.__wbg_ptr, seconds, rate);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * `rule` has the fields of `HitPointRule` in order. `touched` is a leaf at a distance of 0, if there is one.
     * Returns a row of damage, and then the leaves that the threshold reached.
     * @param {number} instance
     * @param {AssetHandle} asset
     * @param {number} points
     * @param {Float64Array | number[]} rule
     * @param {number} touched
     * @returns {Float64Array}
     */
    wound(instance, asset, points, rule, touched) {
        _assertClass(asset, AssetHandle);
        const val2 = +instance;
        const val3 = +points;
        const val4 = +touched;
        const ptr0 = passArrayF64ToWasm0(rule, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.graphhandle_wound(this.__wbg_ptr, val2, asset.__wbg_ptr, val3, ptr0, len0, val4);
        var v5 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v5;
    }
}
if (Symbol.dispose) GraphHandle.prototype[Symbol.dispose] = GraphHandle.prototype.free;

export class JoineryHandle {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        JoineryHandleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_joineryhandle_free(ptr, 0);
    }
    /**
     * `pose` is a position and then a unit quaternion.
     * @param {AssetHandle} source
     * @param {string} prefix
     * @param {Float64Array | number[]} pose
     * @param {number} first_material
     */
    add(source, prefix, pose, first_material) {
        _assertClass(source, AssetHandle);
        const val3 = +first_material;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(prefix, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(pose, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.joineryhandle_add(this.__wbg_ptr, source.__wbg_ptr, ptr0, len0, ptr1, len1, val3);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {number} gap
     * @returns {AssetHandle}
     */
    finish(gap) {
        const val1 = +gap;
        const ptr = this.__destroy_into_raw();
        const ret = wasm.joineryhandle_finish(ptr, val1);
        return AssetHandle.__wrap(ret);
    }
    /**
     * Only the attributes of `example` count.
     * @param {MeshInput} example
     * @param {number} interior_material
     */
    constructor(example, interior_material) {
        const val2 = +interior_material;
        _assertClass(example, MeshInput);
        var ptr0 = example.__destroy_into_raw();
        const ret = wasm.joineryhandle_new(ptr0, val2);
        this.__wbg_ptr = ret;
        JoineryHandleFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) JoineryHandle.prototype[Symbol.dispose] = JoineryHandle.prototype.free;

/**
 * A mesh on its way in. The call that takes it frees it.
 */
export class MeshInput {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        MeshInputFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_meshinput_free(ptr, 0);
    }
    /**
     * @param {string} name
     * @param {number} item_size
     * @param {Float32Array | number[]} values
     */
    addAttribute(name, item_size, values) {
        const val3 = +item_size;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF32ToWasm0(values, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        wasm.meshinput_addAttribute(this.__wbg_ptr, ptr0, len0, val3, ptr1, len1);
    }
    /**
     * Each array's length is a multiple of three. With no indices, each three vertices are a triangle.
     * @param {Float32Array | number[]} positions
     * @param {Uint32Array | number[] | null | undefined} indices
     * @param {Uint32Array | number[]} groups
     */
    constructor(positions, indices, groups) {
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passArrayF32ToWasm0(positions, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(indices) ? 0 : passArray32ToWasm0(indices, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passArray32ToWasm0(groups, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 4, 4); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        const ret = wasm.meshinput_new(ptr0, len0, ptr1, len1, ptr2, len2);
        this.__wbg_ptr = ret;
        MeshInputFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * `open_shells` is 0 for auto, 1 to fill and 2 to thicken.
     * @param {number} open_shells
     * @param {number | null | undefined} thickness
     * @param {boolean} keep_shells_apart
     */
    setRepair(open_shells, thickness, keep_shells_apart) {
        wasm.meshinput_setRepair(this.__wbg_ptr, open_shells, !isLikeNone(thickness), isLikeNone(thickness) ? 0 : thickness, keep_shells_apart);
    }
}
if (Symbol.dispose) MeshInput.prototype[Symbol.dispose] = MeshInput.prototype.free;

export class Sliced {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        SlicedFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_sliced_free(ptr, 0);
    }
    /**
     * @returns {Uint32Array}
     */
    meshSpans() {
        const ret = wasm.sliced_meshSpans(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * `plane` is a normal and then a point.
     * @param {MeshInput} input
     * @param {Float64Array | number[]} plane
     */
    constructor(input, plane) {
        let ptr0, ptr1, len1;
        try {
            _assertClass(input, MeshInput);
            ptr0 = input.__destroy_into_raw();
            ptr1 = passArrayF64ToWasm0(plane, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) wasm.__wbg_meshinput_free(ptr0, 1);
            throw e;
        }
        const ret = wasm.sliced_new(ptr0, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        SlicedFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * For each piece, 1 if it is in front of the plane.
     * @returns {Uint32Array}
     */
    sides() {
        const ret = wasm.sliced_sides(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
}
if (Symbol.dispose) Sliced.prototype[Symbol.dispose] = Sliced.prototype.free;

/**
 * The start and end in `file` of each entry's three fields.
 * @param {Uint8Array | number[]} file
 * @returns {Uint32Array}
 */
export function readSave(file) {
    const ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.readSave(ptr0, len0);
    if (ret[3]) {
        throw takeFromExternrefTable0(ret[2]);
    }
    var v2 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
    wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
    return v2;
}

/**
 * @param {{ report(share: number): void } | null} [listener]
 */
export function setProgressListener(listener) {
    wasm.setProgressListener(isLikeNone(listener) ? 0 : addToExternrefTable0(listener));
}

/**
 * `fields` are the entries' three fields one after another, and `lengths` has the length of each.
 * @param {Uint8Array | number[]} fields
 * @param {Uint32Array | number[]} lengths
 * @returns {Uint8Array}
 */
export function writeSave(fields, lengths) {
    let ptr0, len0, ptr1, len1;
    try {
        ptr0 = passArray8ToWasm0(fields, wasm.__wbindgen_malloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passArray32ToWasm0(lengths, wasm.__wbindgen_malloc);
        len1 = WASM_VECTOR_LEN;
    } catch (e) {
        if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
        if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
        throw e;
    }
    const ret = wasm.writeSave(ptr0, len0, ptr1, len1);
    var v3 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
    wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
    return v3;
}
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
            throw new Error(getStringFromWasm0(arg0, arg1));
        },
        __wbg_report_6d5055f63a560cec: function(arg0, arg1) {
            arg0.report(arg1);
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
        "./spall_bg.js": import0,
    };
}

const AssemblyHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_assemblyhandle_free(ptr, 1));
const AssetHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_assethandle_free(ptr, 1));
const CutHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_cuthandle_free(ptr, 1));
const GraphHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_graphhandle_free(ptr, 1));
const JoineryHandleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_joineryhandle_free(ptr, 1));
const MeshInputFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_meshinput_free(ptr, 1));
const SlicedFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_sliced_free(ptr, 1));

function addToExternrefTable0(obj) {
    const idx = wasm.__externref_table_alloc();
    wasm.__wbindgen_externrefs.set(idx, obj);
    return idx;
}

function _assertClass(instance, klass) {
    if (!(instance instanceof klass)) {
        throw new Error(`expected instance of ${klass.name}`);
    }
}

function getArrayF32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getFloat32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayF64FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getFloat64ArrayMemory0().subarray(ptr / 8, ptr / 8 + len);
}

function getArrayU32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayU8FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}

let cachedFloat32ArrayMemory0 = null;
function getFloat32ArrayMemory0() {
    if (cachedFloat32ArrayMemory0 === null || cachedFloat32ArrayMemory0.byteLength === 0) {
        cachedFloat32ArrayMemory0 = new Float32Array(wasm.memory.buffer);
    }
    return cachedFloat32ArrayMemory0;
}

let cachedFloat64ArrayMemory0 = null;
function getFloat64ArrayMemory0() {
    if (cachedFloat64ArrayMemory0 === null || cachedFloat64ArrayMemory0.byteLength === 0) {
        cachedFloat64ArrayMemory0 = new Float64Array(wasm.memory.buffer);
    }
    return cachedFloat64ArrayMemory0;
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

function isLikeNone(x) {
    return x === undefined || x === null;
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

function passArrayF32ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 4, 4) >>> 0;
    getFloat32ArrayMemory0().set(arg, ptr / 4);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArrayF64ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 8, 8) >>> 0;
    getFloat64ArrayMemory0().set(arg, ptr / 8);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passStringToWasm0(arg, malloc, realloc) {
    if (realloc === undefined) {
        const buf = cachedTextEncoder.encode(arg);
        const ptr = malloc(buf.length, 1) >>> 0;
        getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
        WASM_VECTOR_LEN = buf.length;
        return ptr;
    }

    let len = arg.length;
    let ptr = malloc(len, 1) >>> 0;

    const mem = getUint8ArrayMemory0();

    let offset = 0;

    for (; offset < len; offset++) {
        const code = arg.charCodeAt(offset);
        if (code > 0x7F) break;
        mem[ptr + offset] = code;
    }
    if (offset !== len) {
        if (offset !== 0) {
            arg = arg.slice(offset);
        }
        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
        const ret = cachedTextEncoder.encodeInto(arg, view);

        offset += ret.written;
        ptr = realloc(ptr, len, offset, 1) >>> 0;
    }

    WASM_VECTOR_LEN = offset;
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

const cachedTextEncoder = new TextEncoder();

if (!('encodeInto' in cachedTextEncoder)) {
    cachedTextEncoder.encodeInto = function (arg, view) {
        const buf = cachedTextEncoder.encode(arg);
        view.set(buf);
        return {
            read: arg.length,
            written: buf.length
        };
    };
}

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
function __wbg_finalize_init(instance, module) {
    wasmInstance = instance;
    wasm = instance.exports;
    wasmModule = module;
    cachedFloat32ArrayMemory0 = null;
    cachedFloat64ArrayMemory0 = null;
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
