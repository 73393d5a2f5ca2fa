// What a word says of a path, with nothing run, and the file that it then leads to.
import type { Import } from "../../../model/facts.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { firstFound, onlyOf, NO_SUCH_FILE, OUTSIDE, type Target } from "../targets.js";
import { setOf } from "../tokens.js";

/** In a path's value: the script's folder, the repository's root, and what is not known. */
export const HERE = "‹here›";
const ROOT = "‹root›";
const UNKNOWN = "‹unknown›";
/** A variable that the file does not set. In `declares`, a name follows it, or a name and a value. */
export const SET = "=";
const SELF = `${HERE}/self`;

const GIVEN = new Map(
  Object.entries({
    0: SELF,
    BASH_SOURCE: SELF,
    BATS_TEST_FILENAME: SELF,
    BATS_TEST_DIRNAME: HERE,
    GITHUB_WORKSPACE: ROOT,
    CI_PROJECT_DIR: ROOT,
    PWD: ".",
    HOME: "/home",
  }),
);
const SYSTEM_FOLDERS = setOf("bin default etc home init.d lib profile.d sbin share");
/** Any script may set these. */
const SHELL_VARIABLES = /^(?:\w*PATH|IFS|LANG|LC_\w+|PS\d|TERM|TMPDIR|USER)$/;
const LONGEST_WORD = 400;
/** An expansion with none inside it. */
const INNERMOST = /\$(\w+)|\$\{(\w+)(?:\[0\])?([^${}]*)\}|\$\(([^$()]*)\)|`([^$`]*)`/;
const NOISE =
  /\s*(?:\d|&)?>\s*\S+?(?=[\s;&]|$)|\s--?[a-zA-Z]*(?=\s|$)|\b(?:builtin|command) |CDPATH=\S* |\|\| *exit\b ?\d*/g;

function outputOf(command: string): string {
  const plain = command.replace(NOISE, "").replace(/\s+/g, " ").trim();
  const [, name, path] = /^(?:\S*\/)?(dirname|g?realpath|g?readlink|echo) (\S+)$/.exec(plain) ?? [];
  if (path) return name === "dirname" ? `${path}/..` : path;
  if (/^git (?:\S+ )?rev-parse --show-toplevel$/.test(plain)) return ROOT;
  const steps = plain.split(/ ?(?:&&|;) ?/);
  if (steps.pop() !== "pwd" || !steps.every((step) => /^cd \S+$/.test(step))) return UNKNOWN;
  return steps.reduce((folder, step) => within(folder, step.slice("cd ".length)), ".");
}

export function within(folder: string, path: string): string {
  return /^[‹/~]/.test(path) || folder === "." ? path : `${folder}/${path}`.slice(0, LONGEST_WORD);
}

function modified(name: string, known: string | undefined, modifier: string): string {
  if (/^:?[-=]/.test(modifier)) return known ?? modifier.replace(/^:?[-=]/, "");
  const value = known ?? `‹${SET}${name}›`;
  if (/^(?:%\/\*|(?::[aAP])?:h(?::[aAP])?)$/.test(modifier)) return `${value}/..`;
  return /^(?:|:?\?.*|%\/|:[aAP])$/.test(modifier) ? value : UNKNOWN;
}

export function valueOf(word: string, variables: ReadonlyMap<string, string>): string {
  let value = word.replace(/["']|\\\n/g, "").replace(/\$\{\(%\):-%[xN]\}/g, SELF);
  for (let match; value.length <= LONGEST_WORD && (match = INNERMOST.exec(value));) {
    const {
      0: whole,
      1: bare,
      2: name = bare,
      3: modifier = "",
      4: command = match[5],
      index,
    } = match;
    const known = name && (variables.get(name) ?? GIVEN.get(name));
    const result = name ? modified(name, known, modifier) || UNKNOWN : outputOf(command!);
    value = value.slice(0, index) + result + value.slice(index + whole.length);
  }
  return value.length > LONGEST_WORD || /[$`]/.test(value) ? UNKNOWN : value;
}

export function isKnown(value: string): boolean {
  return !value.includes(UNKNOWN) && !value.includes(`‹${SET}`);
}

/** What the word says when none of its variables is trusted. */
export function spelledIn(word: string): string {
  return valueOf(word, new Map()).replace(/‹=\w+›/g, UNKNOWN);
}

/** An import's `form` lists the values that its path may have, best first. */
export function scriptTarget(
  path: string,
  { form = "", kind }: Import,
  repository: RepositoryView,
): Target {
  const values = form.split("\n");
  const fileAt = (value: string, from: string): string | undefined =>
    placesOf(value, from).find((place) => place !== undefined && repository.hasFile(place));
  const target = firstFound(values, (value) => {
    const [, name, rest] = /^‹(=\w+)›(.*)$/.exec(value) ?? [];
    // The scripts that set the variable to a folder of the repository say where it leads.
    const files = (name ? repository.declaring(name) : []).flatMap(({ path: setter }) =>
      repository
        .linkage(setter)
        .declares.filter((each) => each.startsWith(`${name!} `))
        .flatMap((each) => fileAt(each.slice(name!.length + 1) + rest!, setter) ?? []),
    );
    return onlyOf(files.length > 0 ? [...new Set(files)] : [fileAt(value, path) ?? []].flat());
  });
  if (target) return target;
  const isAbsolute = /^[/~]/.test(values[0]!);
  const isElsewhere = isAbsolute || !isKnown(values[0]!);
  const namesakes =
    kind === "import" && isElsewhere ? repository.filesNamed(nameOf(values[0]!)) : [];
  const scripts = namesakes.filter((file) => file !== path);
  if (scripts.length === 0) return isAbsolute ? OUTSIDE : NO_SUCH_FILE;
  return onlyOf(installedAs(values[0]!, scripts, path, repository)) ?? NO_SUCH_FILE;
}

/**
 * A script is often read from where it is installed. A file of that name is its source when their
 * last folder agrees too, or when it defines something that the reader uses.
 */
function installedAs(
  value: string,
  namesakes: readonly string[],
  path: string,
  repository: RepositoryView,
): readonly string[] {
  const folder = nameOf(folderOf(value));
  const alike = namesakes.filter((file) => nameOf(folderOf(file)) === folder);
  if (alike.length > 0 && !SYSTEM_FOLDERS.has(folder)) return alike;
  const used = repository.memo(
    `shell:used:${path}`,
    () => new Set(repository.linkage(path).references),
  );
  const isUsed = (name: string): boolean => used.has(name) && !SHELL_VARIABLES.test(name);
  return repository.memo(`shell:installed:${path}:${nameOf(value)}`, () =>
    namesakes.filter((file) => repository.linkage(file).declares.some(isUsed)),
  );
}

function placesOf(value: string, path: string): (string | undefined)[] {
  const [, start, rest = ""] = /^(‹=?\w+›(?=\/))?(.*)$/s.exec(value)!;
  if (rest.includes("‹") || (start === undefined && /^[/~]/.test(rest))) return [];
  if (start === HERE || start === ROOT)
    return [joinPath(start === HERE ? folderOf(path) : "", rest)];
  // Where it starts is not known. A path with folders can tell that; a base name cannot.
  const hasFolders = /[^./][^/]*\/[^/]/.test(rest) && !rest.includes("..");
  const folders = hasFolders ? foldersAbove(path) : start ? [] : [folderOf(path), ""];
  return folders.map((folder) => joinPath(folder, rest));
}
