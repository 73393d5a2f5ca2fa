/** Which units hold a term, in one bit each. */
export class UnitSet {
  readonly #bits: Int32Array;

  constructor(unitCount: number, units: Int32Array) {
    const bits = (this.#bits = new Int32Array(units.length === 0 ? 0 : (unitCount >>> 5) + 1));
    for (let at = 0; at < units.length; at++) bits[units[at]! >>> 5]! |= 1 << units[at]!;
  }

  has(unit: number): boolean {
    return ((this.#bits[unit >>> 5] ?? 0) & (1 << unit)) !== 0;
  }
}
