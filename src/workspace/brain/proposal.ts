import { withoutSecrets } from "../../engine/secrets/typed.js";
import { clipped } from "../../model/wording.js";
import type { Companion } from "../../protocol/rules/brain-entry.js";
import type { BrainPart } from "../../protocol/rules/brain-parts.js";

export interface Evidence {
  readonly path: string;
  /** One-based. */
  readonly line: number;
  /** Null for a folder without git. */
  readonly commit: string | null;
  /** What the line says, redacted and shortened. */
  readonly quote: string;
}

/** What a new colleague would be told first comes first. */
export const USEFULNESS = [
  "product",
  "tests",
  "hard rule",
  "upkeep",
  "checks",
  "rule",
  "statement",
  "convention",
  "layout",
  "inventory",
] as const;

/** Something that a repository shows about itself, for a person to confirm. */
export interface Proposal {
  /** What it is about. The key outlasts a change of version or wording. */
  readonly key: string;
  readonly part: BrainPart;
  readonly category: string | null;
  readonly text: string;
  /** Never empty. */
  readonly evidence: readonly Evidence[];
  readonly usefulness: (typeof USEFULNESS)[number];
  /** Empty or missing for the whole repository. */
  readonly folder?: string;
  readonly companion?: Companion;
  /** For what is too small to be an entry: how each package that has it lists it. */
  readonly listings?: readonly Listing[] | undefined;
}

interface Listing {
  readonly folder: string;
  readonly label: string;
  readonly evidence?: readonly Evidence[];
}

const COMMAND = /^(?:[A-Z][\w -]{2,40} with|CI runs) (`[^`]+`)(?: \(.*\))?(, in `[^`]+`)?$/;

/** What a text claims, without what may change while it holds: a count, or what a command calls. */
export function claimOf(text: string): string {
  return text.replace(COMMAND, "$1$2").replace(/, in \d+ of \d+ commits$/, "");
}

const LONGEST_TEXT = 2_000;
const LONGEST_KEY = 300;
const LONGEST_CATEGORY = 80;

/** It is kept beside what people type, and passes the same gate: whole, and again once it is cut. */
export function storable({ key, text, category, ...rest }: Proposal): Proposal {
  const cut = (words: string, longest: number): string =>
    clipped(withoutSecrets(words.replace(/[\p{Cc}\p{Cs}\u2028\u2029]/gu, " ")), longest);
  return withoutSecrets({
    ...rest,
    key: cut(key, LONGEST_KEY),
    text: cut(text, LONGEST_TEXT),
    category: category && cut(category, LONGEST_CATEGORY),
  });
}
