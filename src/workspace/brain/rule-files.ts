// The files in which coding clients keep rules, and what part of a repository each speaks for.
import { commonFolder, folderOf, joinPath } from "../../model/paths.js";
import { splitAtCommas } from "../../model/patterns.js";
import { code, listed } from "../../model/wording.js";
import type { Document } from "./document.js";

export const RULE_FILE =
  /(?:^|\/)(?:(?:agents?|claude|gemini|copilot-instructions|[^/]+\.instructions)\.md|\.(?:cursor|windsurf|cline)rules|(?:\.(?:cursor|windsurf|claude|roo)\/rules|\.clinerules)\/.+\.(?:mdc?|txt))$/i;
const CLIENT_FOLDER = /(?:^|\/)\.(?:github|cursor|windsurf|claude|gemini|roo|clinerules)(?:\/.*)?$/;
const PATTERNS_FIELD = /^(?:globs|applyTo|paths):(.*(?:\n\s*- .*)*)/m;
const EVERYTHING = /^(?:\*\*\/)?\*{1,2}$/;

/** The folder that a file's rules belong to, and the words that say so before each. */
export function reachOf(document: Document): { folder: string; opening: string } {
  const home = folderOf(document.path).replace(CLIENT_FOLDER, "");
  const frontMatter = document.frontMatter.join("\n");
  // Cursor writes `globs: *.ts`, which is no YAML.
  const field = PATTERNS_FIELD.exec(frontMatter)?.[1] ?? "";
  const patterns = splitAtCommas(field.replace(/["'`]|^\s*\[|\]\s*$|^\s*- /gm, ""));
  const isForAll =
    /^alwaysApply: *true/m.test(frontMatter) || patterns.some((each) => EVERYTHING.test(each));
  const opening = home && `In ${code(`${home}/`)}`;
  if (patterns.length === 0 || isForAll)
    return { folder: home, opening: opening && `${opening}: ` };
  return {
    folder:
      joinPath(home, commonFolder(patterns.map((each) => each.replace(/^\.?\/|[*?{].*/g, "")))) ??
      home,
    opening: `${opening ? `${opening}, for` : "For"} ${listed(patterns.map(code))}: `,
  };
}
