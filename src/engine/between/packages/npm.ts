import { folderOf } from "../../../model/paths.js";
import { isBuiltin } from "../../languages/javascript/builtins.js";
import { entryOf } from "../../languages/javascript/package-entries.js";
import { packagesAbove, rangeOf, splitSpecifier } from "../../languages/javascript/packages.js";
import { firstFound } from "../../languages/targets.js";
import { PACKAGE_JSON } from "../../manifests/package-json.js";
import { type Ecosystem, ownManifests } from "./ecosystem.js";

const ALIAS = /^npm:(@?[^@]+)/;
/** Such a range names a place, and not a registry's version. */
const BY_PLACE = /^(?!npm:)(?:[a-z+]+:|\.|[\w-]+\/)/;
const byPlace = (name: string): string => `${name} by place`;

export const NPM: Ecosystem = {
  id: "npm",
  family: "javascript",
  published(_, view) {
    const named = ownManifests(view, PACKAGE_JSON).filter(([, { name }]) => name !== undefined);
    const inner = new Set(named.flatMap(([path, { name }]) => (path.includes("/") ? name : [])));
    return named.flatMap(([path, { name = "", isPrivate }]) => {
      // A workspace's root often bears the name of its main member.
      if (!path.includes("/") && isPrivate && inner.has(name)) return [];
      // An application called `server` or `config` is not the registry's package of that name.
      const keys = isPrivate && name[0] !== "@" ? [byPlace(name)] : [name];
      return { name, folder: folderOf(path), keys };
    });
  },
  required: (_, view) =>
    [...view.configs(PACKAGE_JSON).values()]
      .flatMap(({ dependencies = [] }) => dependencies)
      .flatMap(([name, range]) => [
        ALIAS.exec(range)?.[1] ?? name,
        ...(BY_PLACE.test(range) ? [byPlace(name)] : []),
      ]),
  keysOf: (specifier) => [splitSpecifier(specifier).name],
  translation({ name: own, folder }, provider, { path, repository }) {
    const holders = packagesAbove(path, repository);
    const lookup = { repository: provider, typed: !/\.[cm]?jsx?$/.test(path) };
    return (specifier, isRequired) => {
      const { name, subpath } = splitSpecifier(specifier);
      const range = firstFound(holders, (holder) => rangeOf(holder, name));
      if ((ALIAS.exec(range ?? "")?.[1] ?? name) !== own || isBuiltin(name)) return undefined;
      const conditions = [
        ...(lookup.typed ? ["types"] : []),
        isRequired ? "require" : "import",
        "node",
      ];
      const entry = provider.memo(`npm:entry:${conditions.join()}:${folder}:${subpath}`, () =>
        entryOf(folder, subpath, conditions, lookup),
      );
      if (entry === undefined) return undefined;
      const up = "../".repeat(folder === "" ? 0 : folder.split("/").length);
      return `./${up}${entry}`;
    };
  },
  words({ name }, _, consumer) {
    const aliases = [...consumer.configs(PACKAGE_JSON).values()]
      .flatMap(({ dependencies = [] }) => dependencies)
      .flatMap(([alias, range]) => (ALIAS.exec(range)?.[1] === name ? alias : []));
    return [name, ...aliases];
  },
};
