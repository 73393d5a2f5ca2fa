import { append } from "../../model/lists.js";
import type { ContentRule, Scan } from "./rule.js";

// Three characters, five bits each. Dropping the higher bits also drops a letter's case.
const TRIGRAM_MASK = 0x7fff;
const withCharacter = (trigram: number, code: number): number =>
  ((trigram << 5) | (code & 31)) & TRIGRAM_MASK;

const bitOf = (code: number): number => 1 << (code & 31);
const ANY_CHARACTER = -1;

interface Trigger {
  readonly keyword: Uint8Array;
  readonly rule: number;
}

interface Table {
  /** By trigram, a bit for each character that follows it in some keyword. */
  readonly followers: Int32Array;
  readonly triggers: ReadonlyMap<number, readonly Trigger[]>;
  /** For each rule, the position before which it need not run again. */
  readonly resumeAt: Int32Array;
}

/** One pass and one table look-up a character, however many rules there are. */
export function keywordScanner(rules: readonly ContentRule[]): (scan: Scan) => void {
  let table: Table | undefined;
  return (scan) => {
    table ??= tableOf(rules);
    table.resumeAt.fill(0);
    // Each character's low byte. Unlike strings, bytes have one inner form, which keeps the loop quick.
    const codes = Buffer.from(scan.text, "latin1");
    const { followers, triggers, resumeAt } = table;
    for (let at = 0; (at = nextCandidate(codes, followers, at)) >= 0; at++) {
      for (const { keyword, rule } of triggers.get(trigramAt(codes, at))!) {
        if (at >= resumeAt[rule]! && startsWithAnyCase(codes, keyword, at)) {
          resumeAt[rule] = rules[rule]!.apply(scan, at);
        }
      }
    }
  };
}

/** The next position whose four characters may start a keyword, or -1. */
function nextCandidate(codes: Uint8Array, followers: Int32Array, from: number): number {
  const last = codes.length - 3;
  if (from > last) return -1;
  let trigram = trigramAt(codes, from);
  for (let at = from; at < last; at++) {
    const next = codes[at + 3]!;
    if ((followers[trigram]! & bitOf(next)) !== 0) return at;
    trigram = withCharacter(trigram, next);
  }
  return followers[trigram] === 0 ? -1 : last;
}

function trigramAt(codes: Uint8Array, at: number): number {
  return withCharacter(withCharacter(codes[at]! & 31, codes[at + 1]!), codes[at + 2]!);
}

function tableOf(rules: readonly ContentRule[]): Table {
  const followers = new Int32Array(TRIGRAM_MASK + 1);
  const triggers = new Map<number, Trigger[]>();
  rules.forEach(({ keywords }, rule) => {
    for (const text of keywords) {
      const keyword = Buffer.from(text, "latin1");
      const trigram = trigramAt(keyword, 0);
      followers[trigram]! |= keyword.length > 3 ? bitOf(keyword[3]!) : ANY_CHARACTER;
      append(triggers, trigram, { keyword, rule });
    }
  });
  return { followers, triggers, resumeAt: new Int32Array(rules.length) };
}

function startsWithAnyCase(codes: Uint8Array, keyword: Uint8Array, at: number): boolean {
  if (at + keyword.length > codes.length) return false;
  for (let offset = 0; offset < keyword.length; offset++) {
    if ((codes[at + offset]! | 32) !== (keyword[offset]! | 32)) return false;
  }
  return true;
}
