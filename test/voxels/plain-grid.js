/** The peer for regions: typed arrays, and a flood fill over all of them. */
export class PlainGrid {
  constructor([width, height, depth]) {
    this.size = [width, height, depth];
    this.strides = [1, width, width * height];
    this.cells = new Uint8Array(width * height * depth);
    /** Bit `axis`: disconnected from the next voxel along it. */
    this.cuts = new Uint8Array(this.cells.length);
    this.labels = new Int32Array(this.cells.length);
    this.stack = new Int32Array(this.cells.length);
  }

  indexOf(x, y, z) {
    return x + this.strides[1] * y + this.strides[2] * z;
  }

  /** Each place of the grid that is within `reach` of `center` along every axis. */
  visit(call, center = [0, 0, 0], reach = Infinity) {
    const [left, bottom, back] = center.map((place) => Math.max(0, place - reach));
    const [right, top, front] = center.map((place, axis) => Math.min(this.size[axis] - 1, place + reach));
    for (let z = back; z <= front; z++) {
      for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) call(x, y, z, this.indexOf(x, y, z));
    }
  }

  voxelAt(index) {
    return this.size.map((side, axis) => Math.floor(index / this.strides[axis]) % side);
  }

  /** Empties a voxel, whose faces are then no longer cut. */
  clear(x, y, z) {
    const index = this.indexOf(x, y, z);
    this.cells[index] = this.cuts[index] = 0;
    for (const [axis, place] of [x, y, z].entries())
      if (place > 0) this.cuts[index - this.strides[axis]] &= ~(1 << axis);
  }

  /** Each region's count and whether it has a voxel in the bottom row. `labels` then holds its number, from 1. */
  regions() {
    const { cells, cuts, labels, stack } = this;
    const [width, height, depth] = this.size;
    const layer = width * height;
    const regions = [];
    labels.fill(0);
    for (let seed = 0; seed < cells.length; seed++) {
      if (cells[seed] === 0 || labels[seed] !== 0) continue;
      const label = regions.length + 1;
      let [top, count, isGrounded] = [0, 0, false];
      const reach = (next, cut) => {
        if (cut !== 0 || cells[next] === 0 || labels[next] !== 0) return;
        labels[next] = label;
        stack[top++] = next;
      };
      reach(seed, 0);
      while (top > 0) {
        const at = stack[--top];
        const z = (at / layer) | 0;
        const y = ((at - z * layer) / width) | 0;
        const x = at - z * layer - y * width;
        count++;
        if (x > 0) reach(at - 1, cuts[at - 1] & 1);
        if (x < width - 1) reach(at + 1, cuts[at] & 1);
        if (y > 0) reach(at - width, cuts[at - width] & 2);
        else isGrounded = true;
        if (y < height - 1) reach(at + width, cuts[at] & 2);
        if (z > 0) reach(at - layer, cuts[at - layer] & 4);
        if (z < depth - 1) reach(at + layer, cuts[at] & 4);
      }
      regions.push({ label, count, isGrounded });
    }
    return regions;
  }
}
