import { join } from "node:path";
import type { Entry } from "fast-glob";
import { messageOf } from "../../../model/errors.js";
import type { Limits } from "../../../model/limits.js";
import { cannotRead } from "../git/failures.js";
import { IgnoreRules } from "../listing/ignore-rules.js";
import { checkPathCount, checkPathLength } from "../listing/limits.js";
import { decodeRuleFile, isRuleFile, pathIn, RULE_FILE_BYTES } from "../listing/path-rules.js";
import { Disk, throwUnlessAboutFile } from "./disk.js";
import { noPaths, type FoundPaths } from "./found-paths.js";

const GITIGNORE = ".gitignore";
const ENTRIES = {
  dot: true,
  deep: 1,
  onlyFiles: false,
  objectMode: true,
  followSymbolicLinks: false,
} as const;

/** What git would list, for a folder without git. One level at a time: an ignored folder is never entered. */
export async function findWithoutGit(root: string, limits: Limits): Promise<FoundPaths> {
  const { default: fastGlob } = await import("fast-glob");
  const found = noPaths();
  const disk = new Disk(root);
  const ignored = new IgnoreRules();
  const folders = [""];
  for (const folder of folders) {
    let entries: Entry[];
    try {
      // A lone `*` passes over a name that starts with a line break.
      entries = fastGlob.sync(["*", "[\n\r]*"], { ...ENTRIES, cwd: join(root, folder) });
    } catch (error) {
      throwUnlessAboutFile(error);
      if (folder === "") throw cannotRead("access-refused", root, `${messageOf(error)}.`);
      found.paths.set(folder, "unreadable");
      continue;
    }
    if (entries.some(({ name }) => name === GITIGNORE)) {
      const file = pathIn(folder, GITIGNORE);
      const bytes = disk.read(file, RULE_FILE_BYTES)?.bytes;
      if (bytes) ignored.add(file, decodeRuleFile(bytes));
    }
    for (const { name, dirent } of entries) {
      const path = pathIn(folder, name);
      const kind = dirent.isDirectory() ? "folder" : "file";
      if (isRuleFile(name)) found.ruleFiles.push(path);
      if (name === ".git" || ignored.ignores(path, kind)) continue;
      checkPathLength(path, Buffer.byteLength(path), limits);
      // A name that is not UTF-8 arrives with U+FFFD in it, and cannot be opened by that.
      if (name.includes("\ufffd") && disk.stat(path) === "absent")
        found.paths.set(path, "unreadable");
      else if (kind === "folder") folders.push(path);
      else found.paths.set(path, undefined);
    }
    checkPathCount(Math.max(found.paths.size, folders.length), limits);
  }
  return found;
}
