import { createHash } from "node:crypto";
import type { Limits } from "../../model/limits.js";
import { secretNameMatcher } from "../secrets/names.js";
import { GATE_VERSION } from "../secrets/version.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { ListingRules } from "../sources/source.js";

/** Raise it when a language, a manifest format, a resolver or a path's role gives other results than before. */
export const EXTRACTOR_VERSION = 9;

export interface IndexSettings {
  readonly limits: Limits;
  /** The operator's additions to the names of secret files. */
  readonly secretPatterns: readonly string[];
}

export function listingRulesOf({ limits, secretPatterns }: IndexSettings): ListingRules {
  const secretsVersion = digestOf([GATE_VERSION, secretPatterns.toSorted()]);
  return { limits, isSecret: secretNameMatcher(secretPatterns), secretsVersion };
}

export function rulesFingerprint({ limits, secretPatterns }: IndexSettings): string {
  const { fileBytes, parseMilliseconds, historyCommits } = limits;
  const rules = [EXTRACTOR_VERSION, GATE_VERSION, fileBytes, parseMilliseconds, historyCommits];
  return digestOf([rules, secretPatterns.toSorted()]);
}

function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/** False after an upgrade or a change of settings that alters what is read: index it again. */
export function followsRules(snapshot: Snapshot, settings: IndexSettings): boolean {
  return snapshot.label.rules === rulesFingerprint(settings);
}
