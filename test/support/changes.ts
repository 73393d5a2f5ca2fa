import { compareWithBase } from "../../src/engine/changes/compare.js";
import { blobIdOf } from "../../src/engine/sources/folder/disk.js";
import type { Source } from "../../src/engine/sources/source.js";
import { DEFAULT_SETTINGS, indexOf, inlinePool, inlineSource } from "./indexes.js";

type Texts = Record<string, string>;

/** Compares two trees with no git. In `edits`, null deletes a path. */
export async function comparisonOf(before: Texts, edits: Record<string, string | null>) {
  const after = Object.fromEntries(
    Object.entries({ ...before, ...edits }).filter(([, text]) => text !== null),
  ) as Texts;
  const entry = (text?: string) =>
    text === undefined
      ? undefined
      : { kind: "file" as const, id: blobIdOf(Buffer.from(text), "sha1") };
  const changes = Object.keys(edits)
    .filter((path) => before[path] !== after[path])
    .map((path) => ({
      path,
      before: entry(before[path]),
      after: entry(after[path]),
      exclusion: undefined,
    }));
  const past = { read: inlineSource(before).read, differencesFrom: async () => changes };
  const source = { ...inlineSource(after), past } as unknown as Source;
  const snapshot = await indexOf(after);
  return compareWithBase({
    source,
    snapshot,
    base: "base",
    pool: inlinePool,
    settings: DEFAULT_SETTINGS,
  });
}

/** Each changed contract, as "kind name". */
export async function contractsOf(before: Texts, edits: Record<string, string | null>) {
  const { symbols } = await comparisonOf(before, edits);
  return symbols
    .filter((each) => each.contract_changed)
    .map((each) => `${each.change_kind} ${each.symbol}`);
}
