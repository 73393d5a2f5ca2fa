import type { AddedName } from "../../model/changes.js";
import type { ChangedFile } from "./files.js";
import { fileOf, type States } from "./states.js";

/** A new version, or a move to another section of the manifest, adds nothing. */
export function dependenciesAdded(states: States, file: ChangedFile): AddedName[] {
  const namesIn = (side: keyof States): string[] => {
    const id = fileOf(states[side], file[side]);
    const dependencies = id === undefined ? [] : (states[side].manifest(id)?.dependencies ?? []);
    return dependencies.filter(({ local }) => !local).map(({ name }) => name);
  };
  const known = new Set(namesIn("before"));
  return [...new Set(namesIn("after"))]
    .filter((name) => !known.has(name))
    .map((name) => ({ name, path: file.path }));
}
