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
  const swapped = sources && withExtension(path.slice(0, -extension.length), sources, repository);
  if (swapped !== undefined) return swapped;
  const added = withExtension(path, typed ? TYPED_FIRST : PLAIN_FIRST, repository);
  return added ?? (repository.hasFile(path) ? path : undefined);
}

/** React Native's bundler takes `a.ios.tsx` for `./a`. */
export const PLATFORM_SUFFIXES = [".native", ".ios", ".android", ".web", ".windows", ".macos"];

export function variantAt(stem: string, repository: RepositoryView): string | undefined {
  return withExtension(stem, [".ts", ".tsx", ...PLAIN], repository);
}

/** For a module that exists only for some platforms. */
export function platformFileAt(path: string, { repository }: Lookup): string | undefined {
  const stems = [path, pathIn(path, "index")];
  const variants = stems.flatMap((stem) => PLATFORM_SUFFIXES.map((suffix) => stem + suffix));
  return firstFound(variants, (variant) => variantAt(variant, repository));
}

export function indexIn(folder: string, { repository, typed }: Lookup): string | undefined {
  return withExtension(pathIn(folder, "index"), typed ? TYPED_FIRST : PLAIN_FIRST, repository);
}

export function fileOrIndexAt(path: string, lookup: Lookup): string | undefined {
  return (
    fileAt(path, lookup) ?? (lookup.repository.hasFolder(path) ? indexIn(path, lookup) : undefined)
  );
}

function withExtension(
  stem: string,
  extensions: readonly string[],
  repository: RepositoryView,
): string | undefined {
  return firstFound(extensions, (extension) =>
    repository.hasFile(stem + extension) ? stem + extension : undefined,
  );
}
