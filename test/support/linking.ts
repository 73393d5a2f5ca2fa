import { type Contents, factsOf, graphOf } from "./indexes.js";

/** One line for each definition: "3 method Cart.add (private)". */
export async function outlineOf(path: string, text: string) {
  const { definitions } = await factsOf(path, text);
  return definitions.map(({ line, kind, parent, name, exported }) => {
    const fullName = parent === undefined ? name : `${parent}.${name}`;
    return `${line} ${kind} ${fullName}${exported ? "" : " (private)"}`;
  });
}

/** The files that `path` has edges to, then its unresolved imports as "specifier: reason". */
export async function targetsOf(path: string, contents: Contents) {
  const { edges, unresolved } = await graphOf(contents);
  const fromPath = ({ from }) => from === path;
  return [
    ...new Set(edges.filter(fromPath).map(({ to }) => to)),
    ...unresolved.filter(fromPath).map(({ specifier, reason }) => `${specifier}: ${reason}`),
  ];
}
