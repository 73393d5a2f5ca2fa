/** A copy with room for at least `length` values, or the array itself when it has that room. */
export function withRoom(values: Int32Array, length: number): Int32Array {
  if (length <= values.length) return values;
  const grown = new Int32Array(Math.max(length, values.length * 2));
  grown.set(values);
  return grown;
}
