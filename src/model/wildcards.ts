// Wildcards within one name. Nothing here backtracks: between two stars, the first place that fits is taken.
import { append } from "./lists.js";

export const STAR = Symbol("any characters");

type CharacterTest = (code: number) => boolean;

/** A string is plain text, and a test stands for one character. */
export type Token = string | CharacterTest | typeof STAR;

export const ANY_CHARACTER: CharacterTest = () => true;

/** What lies between two stars. */
interface Piece {
  readonly parts: (string | CharacterTest)[];
  length: number;
}

const GRAM = 3;

/** Testing this many takes about as long as looking a name up. */
const FEW = 4;

function piecesOf(tokens: readonly Token[]): Piece[] {
  const pieces: Piece[] = [{ parts: [], length: 0 }];
  for (const token of tokens) {
    const piece = pieces.at(-1)!;
    if (token !== STAR) {
      piece.parts.push(token);
      piece.length += typeof token === "string" ? token.length : 1;
    } else if (piece.length > 0 || pieces.length === 1) {
      pieces.push({ parts: [], length: 0 });
    }
  }
  return pieces;
}

function standsAt({ parts }: Piece, name: string, start: number): boolean {
  let at = start;
  for (const part of parts) {
    const isText = typeof part === "string";
    if (isText ? !name.startsWith(part, at) : !part(name.charCodeAt(at))) return false;
    at += isText ? part.length : 1;
  }
  return true;
}

/** The first place from `from` on at which the piece stands and ends by `end`, or -1. */
function placeOf(piece: Piece, name: string, from: number, end: number): number {
  const [first] = piece.parts;
  for (let at = from; at + piece.length <= end; at++) {
    if (typeof first === "string") at = name.indexOf(first, at);
    if (at < 0 || at + piece.length > end) break;
    if (standsAt(piece, name, at)) return at;
  }
  return -1;
}

function fits(pieces: readonly Piece[], name: string): boolean {
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  const end = name.length - last.length;
  if (first === last) return end === 0 && standsAt(first, name, 0);
  if (end < first.length || !standsAt(first, name, 0) || !standsAt(last, name, end)) return false;
  let from = first.length;
  for (let next = 1; next < pieces.length - 1; next++) {
    const at = placeOf(pieces[next]!, name, from, end);
    if (at < 0) return false;
    from = at + pieces[next]!.length;
  }
  return true;
}

/** Three characters as a number. Two that share one only cause a test more. */
function gramAt(text: string, at: number): number {
  const code = (offset: number): number => text.charCodeAt(at + offset) & 0x3ff;
  return (code(0) << 20) | (code(1) << 10) | code(2);
}

interface Entry<Value> {
  readonly pieces: readonly Piece[];
  readonly value: Value;
}

/** Each pattern is filed under three characters that it needs, so a name meets few of them. */
export class Wildcards<Value> {
  readonly #unfiled: Entry<Value>[] = [];
  readonly #byGram = new Map<number, Entry<Value>[]>();

  add(tokens: readonly Token[], value: Value): void {
    const entry = { pieces: piecesOf(tokens), value };
    const gram = this.#unfiled.length < FEW ? undefined : this.#leastUsedGram(tokens);
    if (gram === undefined) this.#unfiled.push(entry);
    else append(this.#byGram, gram, entry);
  }

  /** Calls `found` once for each pattern that the whole name fits. */
  match(name: string, found: (value: Value) => void): void {
    for (const { pieces, value } of this.#unfiled) if (fits(pieces, name)) found(value);
    if (this.#byGram.size === 0) return;
    const filed = new Set<Entry<Value>[]>();
    for (let at = 0; at + GRAM <= name.length; at++) {
      const entries = this.#byGram.get(gramAt(name, at));
      if (entries) filed.add(entries);
    }
    for (const entries of filed) {
      for (const { pieces, value } of entries) if (fits(pieces, name)) found(value);
    }
  }

  #leastUsedGram(tokens: readonly Token[]): number | undefined {
    let best: number | undefined;
    let fewest = Infinity;
    for (const text of tokens.filter((token) => typeof token === "string")) {
      for (let at = 0; at + GRAM <= text.length && fewest > 0; at++) {
        const uses = this.#byGram.get(gramAt(text, at))?.length ?? 0;
        if (uses < fewest) [best, fewest] = [gramAt(text, at), uses];
      }
    }
    return best;
  }
}
