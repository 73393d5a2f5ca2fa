import { deflateRawSync, inflateRawSync } from "node:zlib";

// Higher levels cost twice the time for a tenth of the size.
const COMPRESSION = { level: 3 };

export function packText(text: string): Uint8Array {
  return deflateRawSync(text, COMPRESSION);
}

export function unpackText(bytes: Uint8Array): string {
  return inflateRawSync(bytes).toString();
}

export function packJson(value: unknown): Uint8Array {
  return packText(JSON.stringify(value));
}

/** The segment's checksum and format version vouch for the shape. */
export function unpackJson<Value>(bytes: Uint8Array): Value {
  return JSON.parse(unpackText(bytes)) as Value;
}

/** For numbers that do not compress. Little-endian, like every platform that the parsers run on. */
export function packNumbers(numbers: ArrayLike<number>): Uint8Array {
  return new Uint8Array(new Uint32Array(numbers).buffer);
}

export function unpackNumbers(bytes: Uint8Array): Uint32Array {
  // The copy aligns them.
  return new Uint32Array(new Uint8Array(bytes).buffer);
}

/** Numbers strings from zero as they come, so that a table stores each once. */
export class StringNumbers {
  private readonly numbers = new Map<string, number>();

  numberOf(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) this.numbers.set(text, (number = this.numbers.size));
    return number;
  }

  list(): string[] {
    return [...this.numbers.keys()];
  }
}

/** `starts[i]` is the sum of the first i sizes, so there is one more start than sizes. */
export function startsOf(sizes: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(sizes.length + 1);
  for (let at = 0; at < sizes.length; at++) starts[at + 1] = starts[at]! + sizes[at]!;
  return starts;
}

/** The last position whose value is at most `value`, or -1. The values ascend. */
export function positionAtOrBefore(values: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
