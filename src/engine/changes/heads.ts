// Whether two heads that are written differently are the same to their callers.
import { remembered } from "../../model/remember.js";
import type { DefinedName, Outline } from "./outlines.js";
import { NAME } from "./shapes.js";

/** The new name of each type that the change renames. That is said of the type alone. */
export type RenamedTypes = ReadonlyMap<string, string>;

export function headComparer(
  old: DefinedName,
  now: DefinedName,
  renamed: RenamedTypes,
): (was: string, is: string) => boolean {
  const { isKnownByArity, unseenNames } = old.outline.notation;
  // The parameters of a constructor may also be its fields.
  const unseen = old.parts[0].definition.name === "constructor" ? undefined : unseenNames;
  const masked = (head: string): string[] => (unseen ? head.replace(unseen, "") : head).split(" ");
  return (was, is) => {
    if (was === is) return true;
    if (isKnownByArity) return arityOf(was) === arityOf(is);
    const [words, others] = [was.split(" "), is.split(" ")];
    if (words.length !== others.length) return false;
    const [seen, seenNow] = [masked(was), masked(is)];
    return words.every((word, at) => {
      const other = others[at]!;
      if (word === other || renamed.get(word) === other) return true;
      // A name that was another parameter's means that they have changed places.
      if (seen[at] === "" && seenNow[at] === "")
        return !words.includes(other) && !others.includes(word);
      const origin = originsIn(old.outline).get(word);
      return origin !== undefined && origin === originsIn(now.outline).get(other);
    });
  };
}

/** What each imported name stands for. */
const originsIn = remembered(({ index, file }: Outline): ReadonlyMap<string, string> => {
  const origins = new Map<string, string>();
  for (const { specifier, names = [] } of index.linkage(file).imports)
    for (const { name, alias } of names) origins.set(alias ?? name, `${specifier} ${name}`);
  return origins;
});

/** Its keyword, a mark for each parameter, and one for each default. */
function arityOf(head: string): string {
  const [keyword, parameters = ""] = head.split(NAME);
  let [marks, depth] = ["", 0];
  for (const word of parameters.trim().split(" ")) {
    if (/^[)\]}>]$/.test(word)) depth--;
    else if (depth === 1 && (marks === "" || word === "," || word === "\\"))
      marks += marks === "" ? "," : word;
    if (/^[([{<]$/.test(word)) depth++;
  }
  return keyword + marks;
}
