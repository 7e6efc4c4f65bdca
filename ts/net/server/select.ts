/** The value that sorting the first `length` would put at `place`, by Hoare's method. It reorders them. */
export function select(values: Float64Array, length: number, place: number): number {
  let low = 0;
  let high = length - 1;
  while (low < high) {
    const pivot = values[place];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const value = values[left];
      values[left++] = values[right];
      values[right--] = value;
    }
    if (right < place) low = left;
    if (place < left) high = right;
  }
  return values[place];
}
