/** Yields the numbers from the highest down, and reorders them. A heap, since a search seldom needs more than fifty. */
export function* descending(numbers: Float64Array): Generator<number> {
  const sink = (from: number, size: number): void => {
    const value = numbers[from] as number;
    let at = from;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && (numbers[child + 1] as number) > (numbers[child] as number)) child++;
      if ((numbers[child] as number) <= value) break;
      numbers[at] = numbers[child] as number;
      at = child;
    }
    numbers[at] = value;
  };
  for (let at = (numbers.length >> 1) - 1; at >= 0; at--) sink(at, numbers.length);
  for (let size = numbers.length; size > 0; size--) {
    yield numbers[0] as number;
    numbers[0] = numbers[size - 1] as number;
    sink(0, size - 1);
  }
}
