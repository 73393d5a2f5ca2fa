import { folderOf, joinPath, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../../languages/language.js";
import { isStandardModule, normalName } from "../../languages/python/outside.js";
import { searchPathOf } from "../../languages/python/search-path.js";
import { pathFrom, pathIn } from "../../languages/targets.js";
import { PIPFILE, PYPROJECT } from "../../manifests/pyproject.js";
import { REQUIREMENTS } from "../../manifests/python-requirements.js";
import { SETUP_CFG, SETUP_PY } from "../../manifests/setuptools.js";
import { type Ecosystem, ownManifests, prefixesOf, type Published } from "./ecosystem.js";

const PROJECTS = [PYPROJECT, SETUP_CFG, SETUP_PY];
const NOT_INSTALLED =
  /^(?:tests?|testing|docs?|examples?|scripts?|tools|benchmarks?|build|src|setup|conftest|noxfile|manage|tasks)$/;

/** The top-level modules that the project installs. */
function modulesOf({ folder }: Published, provider: RepositoryView): ReadonlySet<string> {
  return provider.memo(`python:installed:${folder}`, () => {
    const { firmRoots } = searchPathOf(pathIn(folder, "setup.py"), provider);
    const roots = firmRoots.filter((root) => `${root}/`.startsWith(folder && `${folder}/`));
    const names = roots.flatMap((root) =>
      provider
        .filesBelow(root)
        .filter((path) => /\.pyi?$/.test(path))
        .map((path) => pathFrom(root, path).split(/[/.]/, 1)[0]!),
    );
    return new Set(
      names.filter((name) => name && !NOT_INSTALLED.test(name) && !isStandardModule(name)),
    );
  });
}

export const PYTHON: Ecosystem = {
  id: "python",
  family: "python",
  published(_, view) {
    const byFolder = new Map<string, Published>();
    for (const [path, { name }] of PROJECTS.flatMap((format) => ownManifests(view, format))) {
      const folder = folderOf(path);
      if (name && !byFolder.has(folder))
        byFolder.set(folder, { name, folder, keys: [normalName(name)] });
    }
    return [...byFolder.values()];
  },
  required: (_, view) =>
    [...PROJECTS, PIPFILE, REQUIREMENTS]
      .flatMap((format) => [...view.configs(format)])
      .flatMap(([path, { dependencies = [] }]) =>
        // `-e ../shared` names a checkout beside this one.
        dependencies.map((name) =>
          name[0] === "." && joinPath(folderOf(path), name) === undefined ? nameOf(name) : name,
        ),
      )
      .map(normalName),
  keysOf: (specifier) => prefixesOf(specifier, ".").map(normalName),
  translation: (found, provider) => (specifier) =>
    modulesOf(found, provider).has(specifier.split(".", 1)[0]!) ? specifier : undefined,
  words: (found, provider) => [...modulesOf(found, provider)],
};
