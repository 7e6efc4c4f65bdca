// Sets of triangles, as the first index and the end of each run of them, in order.

export type Ranges = readonly number[];

export const NO_RANGES: Ranges = [];
export const ALL: Ranges = [0, 2 ** 29];

export function addRange(ranges: number[], start: number, end: number): void {
  if (start >= end) return;
  if (ranges.length > 0 && ranges[ranges.length - 1] === start) ranges[ranges.length - 1] = end;
  else ranges.push(start, end);
}

export function without(all: Ranges, some: Ranges): Ranges {
  const left: number[] = [];
  for (let at = 0, next = 0; at < all.length; at += 2) {
    let start = all[at];
    while (next < some.length && some[next + 1] <= start) next += 2;
    for (let cut = next; cut < some.length && some[cut] < all[at + 1]; cut += 2) {
      addRange(left, start, some[cut]);
      start = some[cut + 1];
    }
    addRange(left, start, all[at + 1]);
  }
  return left;
}
