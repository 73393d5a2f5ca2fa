import type { Naming } from "../../language.js";
import { setOf } from "../../tokens.js";
import { platformsFor } from "../platforms.js";
import { resolverFor } from "../specifiers.js";

export const SCRIPT_NAMING: Naming = {
  holders({ module: specifier, path }, repository) {
    const written = repository.linkage(path).imports.find((found) => found.specifier === specifier);
    const target = resolverFor(path, repository)(written ?? { specifier, kind: "import" });
    if (target.kind === "outside") return undefined;
    return target.kind === "file" ? platformsFor(path, repository)(target.path, specifier) : [];
  },
  listsExports: true,
  isStructural: true,
  stubs: /\.d\.[cm]?ts$/,
  constructorName: "constructor",
  builtins: setOf(
    "Array Buffer Date JSON Math Number Object Promise Reflect String Symbol console process",
  ),
  itemMethods: setOf("at find findLast get pop shift"),
  keepingMethods: setOf("concat filter reverse slice sort toReversed toSorted"),
};
