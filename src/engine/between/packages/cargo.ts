import { folderOf } from "../../../model/paths.js";
import type { RepositoryView } from "../../languages/language.js";
import { pathIn } from "../../languages/targets.js";
import { CARGO as MANIFEST, type CrateRequirement } from "../../manifests/cargo.js";
import { type Ecosystem, ownManifests, type Published } from "./ecosystem.js";

const asCrate = (name: string): string => name.replaceAll("-", "_");
/** A path's first name, after the scope in which it is written. */
const FIRST_NAME = /^(\S* )?(?:::)?(\w+)/;

function requirementsOf(view: RepositoryView): CrateRequirement[] {
  return [...view.configs(MANIFEST).values()].flatMap(({ requires = [], workspace }) => [
    ...requires,
    ...(workspace?.requires ?? []),
  ]);
}

/** The library's own name, and then those that the consumer gives it. */
function namesOf(found: Published, provider: RepositoryView, consumer: RepositoryView): string[] {
  const { crate } = provider.configs(MANIFEST).get(pathIn(found.folder, "Cargo.toml"))!;
  const renamed = consumer.memo(`cargo:renamed:${found.name}`, () =>
    requirementsOf(consumer).flatMap((each) =>
      each.package === found.name ? asCrate(each.key) : [],
    ),
  );
  return [crate!, ...renamed];
}

export const CARGO: Ecosystem = {
  id: "cargo",
  family: "rust",
  published: (index, view) =>
    ownManifests(view, MANIFEST).flatMap(([path, { crate }]) => {
      const name = index.manifest(index.fileAt(path)!)?.name;
      return name && crate ? { name, folder: folderOf(path), keys: [asCrate(name)] } : [];
    }),
  required: (_, view) => requirementsOf(view).map((each) => asCrate(each.package ?? each.key)),
  keysOf: (specifier) => specifier.split("::", 1),
  translation(found, provider, { repository }) {
    const [crate, ...renamed] = namesOf(found, provider, repository);
    // Any other path may start at a name that the file has imported from the crate.
    return (specifier) =>
      /^(?:\S* )?(?:crate|self|super|std|core|alloc)\b/.test(specifier)
        ? undefined
        : specifier.replace(FIRST_NAME, (whole, scope: string | undefined, first: string) =>
            renamed.includes(first) ? `${scope ?? ""}${crate!}` : whole,
          );
  },
  words: namesOf,
  guestFolder: "tests",
};
