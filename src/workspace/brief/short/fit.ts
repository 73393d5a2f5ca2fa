// Chooses what a short brief holds: what the model has not been shown, as far as there is room.
import { createHash } from "node:crypto";
import { inertLine } from "../../../engine/section/text.js";
import { clipped, counted, listed, someOf } from "../../../model/wording.js";
import type { Draft, Item } from "../section.js";

/** By each piece's key, a hash of the text that a conversation was shown. */
export type Shown = Readonly<Record<string, string>>;

/** In the order in which they get room. */
const PRECEDENCE = ["warning", "best place", "binding", "decision", "place", "other"] as const;

export interface Piece {
  readonly draft: Draft;
  readonly item: Item;
  readonly key: string;
  readonly hash: string;
  readonly precedence: (typeof PRECEDENCE)[number];
}

/** Stands before the hash of a piece that was only named as cut. */
const CUT = "cut ";
const SEPARATOR = "\t";
const MOST_NAMED = 4;
const LONGEST_NAME = 40;

export const CUT_NOTICE_BYTES = 1_000;

const NOUNS: Readonly<Record<string, readonly [string, string?]>> = {
  policy: ["policy", "policies"],
  rule: ["constitution rule"],
  clause: ["mission clause"],
  decision: ["decision"],
  answer: ["answer on this mission", "answers on this mission"],
  skill: ["skill"],
  file: ["file"],
  uses: ["list of uses", "lists of uses"],
  context: ["note on the workspace", "notes on the workspace"],
};

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 10);
}

/** `versionOf` gives what must change for an item to be shown again. */
export function piecesOf(
  draft: Draft,
  precedenceOf: (item: Item) => Piece["precedence"],
  versionOf = (item: Item): string => item.text,
): Piece[] {
  const namesakes = new Map<string, number>();
  return draft.items.map((item) => {
    const { kind, entity, reference } = item.entry;
    const name = [kind, entity, reference.replaceAll(SEPARATOR, " ")].join(SEPARATOR);
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    const key = `${name}${SEPARATOR}${namesakes.get(name)}`;
    return { draft, item, key, hash: hashOf(versionOf(item)), precedence: precedenceOf(item) };
  });
}

export function partsOfKey(key: string): { kind: string; entity: string; reference: string } {
  const [kind = "", entity = "", reference = ""] = key.split(SEPARATOR);
  return { kind, entity, reference };
}

export function markOfCut({ hash }: Piece): string {
  return CUT + hash;
}

export function wasCut(mark: string | undefined): boolean {
  return mark?.startsWith(CUT) ?? false;
}

/** A piece that is too large does not take the smaller ones after it along. */
export function fitPieces(pieces: readonly Piece[], bytes: number): Set<Piece> {
  const order = (piece: Piece): number => PRECEDENCE.indexOf(piece.precedence);
  const kept = new Set<Piece>();
  const keptItems = new Set<Item>();
  const offered = new Set(pieces.map(({ item }) => item));
  const opened = new Set<Draft>();
  let left = bytes;
  for (const piece of pieces.toSorted((a, b) => order(a) - order(b) || a.item.rank - b.item.rank)) {
    const { draft, item } = piece;
    if (item.partOf && offered.has(item.partOf) && !keptItems.has(item.partOf)) continue;
    const parts = [
      ...(opened.has(draft) ? [] : draft.opening),
      ...(item.headings ?? []),
      item.text,
    ];
    const cost = Buffer.byteLength(`${parts.join("\n\n")}\n\n`);
    if (cost > left) continue;
    left -= cost;
    kept.add(piece);
    keptItems.add(item);
    opened.add(draft);
  }
  return kept;
}

export function cutNotice(cut: readonly Piece[]): string {
  if (cut.length === 0) return "";
  const counts = new Map<readonly [string, string?], number>();
  const other = ["other item"] as const;
  for (const { item } of cut) {
    const noun = NOUNS[item.entry.kind] ?? other;
    counts.set(noun, (counts.get(noun) ?? 0) + 1);
  }
  const what = listed([...counts].map(([noun, count]) => counted(count, ...noun)));
  const binding = cut.filter(({ precedence }) => precedence === "binding");
  const names = binding.map(({ item }) =>
    JSON.stringify(clipped(item.entry.reference, LONGEST_NAME)),
  );
  const advice =
    binding.length > 0
      ? `Among them are rules that bind you (${someOf(names, MOST_NAMED)}), so call madebook_context and read them before you write anything.`
      : "madebook_context has them.";
  return `${inertLine(`This brief was cut to fit the client's limit. Left out: ${what}. ${advice}`)}\n\n`;
}
