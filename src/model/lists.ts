/** Many lists of numbers in two arrays. List i is the items from `starts[i]` up to `starts[i + 1]`. */
export interface Lists {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

/** `starts[i]` is the sum of the first i sizes, so there is one more start than sizes. */
export function startsOf(sizes: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(sizes.length + 1);
  for (let at = 0; at < sizes.length; at++) starts[at + 1] = starts[at]! + sizes[at]!;
  return starts;
}

export function listsOf(arrays: readonly ArrayLike<number>[]): Lists {
  const starts = startsOf(arrays.map((array) => array.length));
  const items = new Int32Array(starts[arrays.length]!);
  arrays.forEach((array, list) => items.set(array, starts[list]));
  return { starts, items };
}

export function joined(arrays: readonly Int32Array[]): Int32Array {
  return arrays.length === 1 ? arrays[0]! : listsOf(arrays).items;
}

export function listAt({ starts, items }: Lists, list: number): Int32Array {
  return items.subarray(starts[list], starts[list + 1]);
}

/** For each number below `count`, the lists that hold it, in order. */
export function inverted({ starts, items }: Lists, count: number): Lists {
  const sizes = new Int32Array(count);
  for (let at = 0; at < items.length; at++) sizes[items[at]!]!++;
  const holders = { starts: startsOf(sizes), items: new Int32Array(items.length) };
  const next = holders.starts.slice();
  for (let list = 0, at = 0; at < items.length; at++) {
    while (at >= starts[list + 1]!) list++;
    holders.items[next[items[at]!]!++] = list;
  }
  return holders;
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}
