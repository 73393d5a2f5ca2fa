import { extensionOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { firstFound, pathIn } from "../targets.js";

/** Who is looking for a file: the compiler tries typed files first, a runtime the plain ones. */
export interface Lookup {
  readonly repository: RepositoryView;
  readonly typed: boolean;
}

const TYPED = [".ts", ".tsx", ".d.ts"];
const PLAIN = [".js", ".jsx"];
const RARER = [".mjs", ".cjs", ".mts", ".cts", ".json", ".vue", ".svelte"];
const TYPED_FIRST = [...TYPED, ...PLAIN, ...RARER];
const PLAIN_FIRST = [...PLAIN, ...TYPED, ...RARER];

/** What an import that names a compiled file may mean, in the compiler's order. */
const SOURCE_EXTENSIONS = new Map([
  [".js", [...TYPED, ...PLAIN]],
  [".jsx", [".tsx", ".ts", ".d.ts", ".jsx", ".js"]],
  [".mjs", [".mts", ".d.mts", ".mjs"]],
  [".cjs", [".cts", ".d.cts", ".cjs"]],
  [".ts", [".ts", ".tsx", ".d.ts"]],
]);

/** The file that a path means, with its extension swapped, added or as it is. */
export function fileAt(path: string, lookup: Lookup): string | undefined {
  const { repository, typed } = lookup;
  const extension = extensionOf(path);
  const sources = SOURCE_EXTENSIONS.get(extension);
  if (extension !== "" && !(typed && sources) && repository.hasFile(path)) return path;
  const swapped = sources && repository.withEnding(path.slice(0, -extension.length), sources);
  if (swapped !== undefined) return swapped;
  const added = repository.withEnding(path, typed ? TYPED_FIRST : PLAIN_FIRST);
  return added ?? (repository.hasFile(path) ? path : undefined);
}

/** React Native's bundler takes `a.ios.tsx` for `./a`. */
export const PLATFORM_SUFFIXES = [".native", ".ios", ".android", ".web", ".windows", ".macos"];

const VARIANT_EXTENSIONS = [".ts", ".tsx", ...PLAIN];
const PLATFORM_ENDINGS = PLATFORM_SUFFIXES.flatMap((suffix) =>
  VARIANT_EXTENSIONS.map((extension) => suffix + extension),
);

export function variantAt(stem: string, repository: RepositoryView): string | undefined {
  return repository.withEnding(stem, VARIANT_EXTENSIONS);
}

/** For a module that exists only for some platforms. */
export function platformFileAt(path: string, { repository }: Lookup): string | undefined {
  return firstFound([path, pathIn(path, "index")], (stem) =>
    repository.withEnding(stem, PLATFORM_ENDINGS),
  );
}

export function indexIn(folder: string, { repository, typed }: Lookup): string | undefined {
  return repository.withEnding(pathIn(folder, "index"), typed ? TYPED_FIRST : PLAIN_FIRST);
}

export function fileOrIndexAt(path: string, lookup: Lookup): string | undefined {
  return (
    fileAt(path, lookup) ?? (lookup.repository.hasFolder(path) ? indexIn(path, lookup) : undefined)
  );
}
