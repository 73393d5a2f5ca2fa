// A record is a document's names as JSON, a tab, and then all else as small numbers in ASCII. Most
// are differences, so that the record compresses well.
import {
  DECLARATION_KINDS,
  type Declaration,
  type Expression,
  type Occurrence,
  OPERATIONS,
  type SymbolFacts,
  USE_KINDS,
} from "../../model/symbol-facts.js";

const FIRST_DIGIT = 32;
/** A number's last character is one of these many, and each before it one of `LEADING`. */
const FINAL = 64;
const LEADING = 31;

const folded = (signed: number): number => (signed < 0 ? -2 * signed - 1 : 2 * signed);
const unfolded = (number: number): number => (number % 2 === 1 ? -(number + 1) / 2 : number / 2);

/** An occurrence this few past the highest expression so far is stored as that step. */
const NEAR = 4;

const OPERATION_CODES = new Map(OPERATIONS.map((operation, code) => [operation, code]));

/** One short loop to a method: V8 compiles a long function again for each loop that grows hot. */
class RecordWriter {
  private bytes = Buffer.allocUnsafe(1024);
  private length = 0;
  private readonly names = new Map<string, number>();

  add(number: number): void {
    if (this.length + 8 > this.bytes.length)
      this.bytes = Buffer.concat([this.bytes], 4 * this.bytes.length);
    for (; number >= FINAL; number = ((number - FINAL) / LEADING) | 0)
      this.bytes[this.length++] = FIRST_DIGIT + FINAL + ((number - FINAL) % LEADING);
    this.bytes[this.length++] = FIRST_DIGIT + number;
  }

  addAll(numbers: readonly number[]): void {
    this.add(numbers.length);
    for (const number of numbers) this.add(number);
  }

  /** 0 is no name, and 1 the next of the list. */
  addName(name: string): void {
    const known = name === "" ? 0 : this.names.get(name);
    if (known === undefined) this.names.set(name, this.names.size + 2);
    this.add(known ?? 1);
  }

  addDeclarations(declarations: readonly Declaration[]): void {
    let lastLine = 0;
    let lastValue = 0;
    this.add(declarations.length);
    for (const { name, kind, isLocal, lines, owner, value, supertypes } of declarations) {
      this.addName(name);
      this.add(2 * DECLARATION_KINDS.indexOf(kind) + (isLocal ? 1 : 0));
      this.add(lines.length);
      for (const line of lines) {
        this.add(folded(line - lastLine));
        lastLine = line;
      }
      this.add(owner);
      this.add(value === 0 ? 0 : 1 + folded(value - lastValue));
      lastValue = value || lastValue;
      this.addAll(supertypes);
    }
  }

  /** Declarations are numbered in the order of their expressions, which so need no operand. */
  addExpressions(expressions: readonly Expression[]): void {
    this.add(expressions.length);
    for (let id = 0; id < expressions.length; id++) {
      const { operation, name, of } = expressions[id]!;
      this.add(OPERATION_CODES.get(operation)!);
      if (operation === "declared") continue;
      this.addName(name);
      this.add(of === 0 ? 0 : of === id - 1 ? 1 : of + 1);
    }
  }

  addOccurring(occurrences: readonly Occurrence[]): void {
    let highest = 0;
    this.add(occurrences.length);
    for (const { expression } of occurrences) {
      const step = expression - highest;
      this.add(step > 0 && step <= NEAR ? step - 1 : NEAR + expression);
      if (step > 0) highest = expression;
    }
  }

  addPlaces(occurrences: readonly Occurrence[]): void {
    let lastLine = 0;
    for (const { line, kind } of occurrences) {
      this.add(USE_KINDS.length * folded(line - lastLine) + USE_KINDS.indexOf(kind));
      lastLine = line;
    }
  }

  toString(): string {
    return `${JSON.stringify([...this.names.keys()])}\t${this.bytes.toString("latin1", 0, this.length)}`;
  }
}

class NumberReader {
  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  next(): number {
    let number = 0;
    for (let weight = 1; ; weight *= LEADING) {
      const digit = this.text.charCodeAt(this.at++) - FIRST_DIGIT;
      number += digit * weight;
      if (!(digit >= FINAL)) return number;
    }
  }

  list<Item>(read: (position: number) => Item, length = this.next()): Item[] {
    const items: Item[] = [];
    while (items.length < length) items.push(read(items.length));
    return items;
  }
}

export function symbolsLine(facts: SymbolFacts): string {
  const record = new RecordWriter();
  record.addDeclarations(facts.declarations);
  record.addExpressions(facts.expressions);
  record.addOccurring(facts.occurrences);
  record.addPlaces(facts.occurrences);
  record.addAll(facts.opened);
  record.add(facts.exports.length);
  for (const { name, value } of facts.exports) {
    record.addName(name);
    record.add(value);
  }
  return record.toString();
}

export function symbolsOfLine(record: string): SymbolFacts | undefined {
  if (record === "") return undefined;
  const tab = record.indexOf("\t");
  const names = JSON.parse(record.slice(0, tab)) as string[];
  const numbers = new NumberReader(record, tab + 1);
  const next = (): number => numbers.next();
  let named = 0;
  const nextName = (): string => {
    const number = next();
    return number === 0 ? "" : names[number === 1 ? named++ : number - 2]!;
  };

  let line = 0;
  let value = 0;
  const declarations = numbers.list((): Declaration => {
    const name = nextName();
    const traits = next();
    const lines = numbers.list(() => (line += unfolded(next())));
    const owner = next();
    const step = next();
    return {
      name,
      kind: DECLARATION_KINDS[traits >> 1]!,
      lines,
      isLocal: traits % 2 === 1,
      owner,
      value: step === 0 ? 0 : (value += unfolded(step - 1)),
      supertypes: numbers.list(next),
    };
  });

  let declared = 0;
  const expressions = numbers.list((id): Expression => {
    const operation = OPERATIONS[next()]!;
    if (operation === "declared")
      return { operation, name: declarations[declared]!.name, of: declared++ };
    const name = nextName();
    const of = next();
    return { operation, name, of: of === 0 ? 0 : of === 1 ? id - 1 : of - 1 };
  });

  let highest = 0;
  line = 0;
  const occurrences = numbers.list(next).map((number): Occurrence => {
    const expression = number < NEAR ? highest + number + 1 : number - NEAR;
    const placed = next();
    highest = Math.max(highest, expression);
    line += unfolded(Math.floor(placed / USE_KINDS.length));
    return { expression, line, kind: USE_KINDS[placed % USE_KINDS.length]! };
  });
  const opened = numbers.list(next);
  const exports = numbers.list(() => ({ name: nextName(), value: next() }));
  return { expressions, declarations, occurrences, opened, exports };
}
