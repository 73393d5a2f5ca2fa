import type { Import, Linkage } from "../../../model/facts.js";
import type { Resolution } from "../../../model/links.js";
import { MIX } from "../../manifests/mix.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";
import {
  NO_SUCH_FILE,
  onlyOf,
  OUTSIDE,
  resolutionOf,
  type Target,
  UNKNOWN_PACKAGE,
} from "../targets.js";
import { setOf } from "../tokens.js";

/** The first parts of the names of Elixir's own modules. */
export const STANDARD =
  setOf(`Access Agent Application Atom Base Bitwise Calendar Code Collectable Config Date
  DateTime Duration DynamicSupervisor EEx Enum Enumerable ExUnit Exception File Float Function GenEvent
  GenServer IEx IO Inspect Integer JSON Kernel Keyword List Logger Macro Map MapSet Mix Module
  NaiveDateTime Node OptionParser PartitionSupervisor Path Port Process Protocol Range Record Regex
  Registry Stream String StringIO Supervisor System Task Time Tuple URI Version`);

/** A test's modules are its own, and compiled code sees no script's. */
export function filesOfModule(
  module: string,
  path: string,
  repository: RepositoryView,
): readonly string[] {
  const files = repository
    .declaring(module)
    .flatMap(({ path, language }) => (language === "elixir" ? path : []));
  if (files.includes(path)) return [path];
  const isVisible = (file: string): boolean =>
    !file.endsWith("_test.exs") && (path.endsWith(".exs") || !file.endsWith(".exs"));
  return nearestTo(path, files.filter(isVisible));
}

export function resolveElixir(
  path: string,
  { imports, references = [] }: Linkage,
  repository: RepositoryView,
): Resolution {
  const imported = new Set(imports.map(({ specifier }) => specifier));
  const named = references
    .filter((name) => name.startsWith(".") && !imported.has(name.slice(1)))
    .map((name): Import => ({ specifier: name.slice(1), kind: "same-package" }));
  return resolutionOf([...imports, ...named], (found) => {
    const target = onlyOf(filesOfModule(found.specifier, path, repository));
    // A name alone may be a process's, or one that a macro has aliased.
    return target ?? (found.kind === "import" ? whyMissing(found, repository) : OUTSIDE);
  });
}

function whyMissing({ specifier, form }: Import, repository: RepositoryView): Target {
  const isNamespace = (name: string): boolean => repository.declaring(`${name}.`).length > 0;
  const first = specifier.split(".")[0]!;
  if (STANDARD.has(first) || (form === "alias" && isNamespace(specifier))) return OUTSIDE;
  // `phoenix_pubsub` holds Phoenix.PubSub, `ecto_sql` Ecto.Adapters.SQL, and `plug_cowboy` brings Plug.
  const plain = specifier.toLowerCase().replaceAll(".", "");
  const isOwn = isNamespace(first);
  const supplies = (name: string): boolean => {
    const words = name.split("_");
    if (words[0] === first.toLowerCase() && !isOwn) return true;
    return (
      plain.startsWith(words[0]!) &&
      words.every((word) => plain.includes(word)) &&
      (!isOwn || words.length > 1 || words[0] === first.toLowerCase())
    );
  };
  const isSupplied = [...repository.configs(MIX).values()].some(({ dependencies }) =>
    dependencies.some(supplies),
  );
  return isSupplied ? OUTSIDE : isOwn ? NO_SUCH_FILE : UNKNOWN_PACKAGE;
}
