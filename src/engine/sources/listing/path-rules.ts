import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { MadebookError } from "../../../model/errors.js";
import type { Origin } from "../../../model/files.js";
import { nameOf } from "../../../model/paths.js";
import type { ListingRules } from "../source.js";
import { DeclaredOrigins } from "./declared-origins.js";
import { IgnoreRules } from "./ignore-rules.js";

const IGNORE_FILE = ".madebookignore";
const ATTRIBUTES_FILE = ".gitattributes";

export const RULE_FILE_NAMES = [IGNORE_FILE, ATTRIBUTES_FILE];

/** Far above any real rule file. The limit on indexed files must not switch rules off. */
export const RULE_FILE_BYTES = 16 * 1024 * 1024;

export function decodeRuleFile(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

export function pathIn(folder: string, path: string): string {
  return folder === "" ? path : `${folder}/${path}`;
}

export function isRuleFile(path: string): boolean {
  return RULE_FILE_NAMES.includes(nameOf(path));
}

/** The rule files that these folders can have. */
export function ruleFilesIn(folders: readonly string[]): string[] {
  return folders.flatMap((folder) => RULE_FILE_NAMES.map((name) => pathIn(folder, name)));
}

/**
 * What a path alone decides, the same for a commit and a folder. When one folder of a repository
 * is indexed, the rule files above it still count, so paths here start at the repository's root.
 */
export class PathRules {
  private readonly ignored = new IgnoreRules();
  private readonly origins = new DeclaredOrigins();

  constructor(private readonly rules: ListingRules) {}

  /** `bytes` is undefined for a file that exists and cannot be read. */
  addFile(path: string, bytes: Uint8Array | undefined): void {
    const target = nameOf(path) === IGNORE_FILE ? this.ignored : this.origins;
    if (bytes !== undefined) return target.add(path, decodeRuleFile(bytes));
    if (target !== this.ignored) return;
    throw new MadebookError(
      "invalid-input",
      `Cannot read ${JSON.stringify(path)}, so it is not known which files to leave out. Make it a small, readable text file.`,
    );
  }

  exclusionOf(path: string, hasPassedGate = false): "secret" | "ignored" | undefined {
    if (!hasPassedGate && this.rules.isSecret(path)) return "secret";
    return this.ignored.ignores(path) ? "ignored" : undefined;
  }

  originOf(path: string): Origin | undefined {
    return this.origins.originOf(path);
  }
}
