import { extensionOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { PLATFORM_SUFFIXES, variantAt } from "./files.js";
import { packagesAbove, rangeOf } from "./packages.js";
import { projectOf } from "./projects.js";

/** Gives the file that an import found, and those that other platforms load for the same import. */
export function platformsFor(
  importer: string,
  repository: RepositoryView,
): (file: string, specifier: string) => readonly string[] {
  let declared: readonly string[] | undefined;
  return (file, specifier) => {
    declared ??= projectOf(importer, repository)?.moduleSuffixes ?? [];
    return withPlatforms(file, specifier, importer, declared, repository);
  };
}

function withPlatforms(
  file: string,
  specifier: string,
  importer: string,
  declared: readonly string[],
  repository: RepositoryView,
): readonly string[] {
  const suffixes =
    declared.length === 0
      ? PLATFORM_SUFFIXES
      : [...new Set([...PLATFORM_SUFFIXES, ...declared])].filter(Boolean);
  const plain = file.replace(/(?:\.d)?\.[jt]sx?$/, "");
  const own = suffixes.find((suffix) => plain.endsWith(suffix)) ?? "";
  const isNamed =
    specifier.endsWith(extensionOf(file)) ||
    (own !== "" && specifier.replace(/\.js$/, "").endsWith(own));
  if (plain === file || isNamed) return [file];
  const stem = plain.slice(0, plain.length - own.length);
  const variants = repository.memo(`javascript:variants:${stem}:${declared.join()}`, () =>
    suffixes.flatMap((suffix) => variantAt(stem + suffix, repository) ?? []),
  );
  if (variants.length === 0) return [file];
  // Elsewhere `a.web.ts` beside `a.ts` is just another module.
  const hasPlatforms =
    own !== "" ||
    declared.length > 0 ||
    variants.some((variant) => /\.(?:ios|android|native)\.\w+$/.test(variant)) ||
    packagesAbove(importer, repository).some(
      (owner) => rangeOf(owner, "react-native") ?? rangeOf(owner, "expo"),
    );
  return hasPlatforms ? [...new Set([file, ...variants])] : [file];
}
