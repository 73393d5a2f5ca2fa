import { folderOf } from "../../../model/paths.js";
import { IMPORTED_PACKAGES } from "../../languages/go/symbols.js";
import { GO_MOD } from "../../manifests/go.js";
import { type Ecosystem, ownManifests, prefixesOf } from "./ecosystem.js";

export const GO: Ecosystem = {
  id: "go",
  family: "go",
  published: (_, view) =>
    ownManifests(view, GO_MOD).flatMap(([path, { module: name }]) =>
      name ? { name, folder: folderOf(path), keys: [name] } : [],
    ),
  required: (_, view) => [...view.configs(GO_MOD).values()].flatMap(({ requires }) => requires),
  keysOf: (specifier) => prefixesOf(specifier, "/"),
  translation:
    ({ name }) =>
    (specifier) =>
      `${specifier}/`.startsWith(`${name}/`) || specifier === IMPORTED_PACKAGES
        ? specifier
        : undefined,
  words: ({ name }) => [name.replace(/\/v\d+$/, "")],
};
