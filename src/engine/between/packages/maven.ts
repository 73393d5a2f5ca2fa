// Maven's coordinates, whether Maven, Gradle or sbt builds with them.
import { folderOf, foldersAbove, nameOf } from "../../../model/paths.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import { isPackage } from "../../languages/java/packages.js";
import type { RepositoryView } from "../../languages/language.js";
import { firstFound, pathIn } from "../../languages/targets.js";
import { GRADLE, GRADLE_CATALOG } from "../../manifests/gradle.js";
import { MAVEN as POM } from "../../manifests/maven.js";
import { SBT } from "../../manifests/sbt.js";
import { type Ecosystem, ownManifests, prefixesOf, type Published } from "./ecosystem.js";

/** A library brings its group's other artifacts along, undeclared. */
function keysOfCoordinates(coordinates: string): string[] {
  const [group, artifact] = coordinates.split(":");
  return artifact === undefined ? [] : [coordinates, ...(group ? [group] : []), `*:${artifact}`];
}

function gradleProjects(index: RepositoryIndex, view: RepositoryView): Published[] {
  const digestIn = (folder: string, stem: string): ReturnType<RepositoryIndex["manifest"]> =>
    firstFound([`${stem}.gradle`, `${stem}.gradle.kts`], (name) => {
      const file = index.fileAt(pathIn(folder, name));
      return file === undefined ? undefined : index.manifest(file);
    });
  const builds = ownManifests(view, GRADLE).filter(([path]) =>
    nameOf(path).startsWith("build.gradle"),
  );
  return builds.flatMap(([path]) => {
    const folder = folderOf(path);
    const artifact = digestIn(folder, "settings")?.name ?? nameOf(folder);
    const group = firstFound(
      foldersAbove(path),
      (above) => digestIn(above, "build")?.settings?.find(({ name }) => name === "group")?.value,
    );
    // The group is often set where it is not read. Classes have full names, so the artifact will do.
    if (group === undefined)
      return artifact ? { name: artifact, folder, keys: [`*:${artifact}`] } : [];
    return { name: `${group}:${artifact}`, folder, keys: [`${group}:${artifact}`, group] };
  });
}

export const MAVEN: Ecosystem = {
  id: "maven",
  family: "java",
  published: (index, view) => [
    ...ownManifests(view, POM).flatMap(([path]) => {
      const name = index.manifest(index.fileAt(path)!)?.name;
      return name
        ? { name, folder: folderOf(path), keys: keysOfCoordinates(name).slice(0, 2) }
        : [];
    }),
    ...gradleProjects(index, view),
  ],
  required: (_, view) =>
    [POM, GRADLE, GRADLE_CATALOG, SBT]
      .flatMap((format) => [...view.configs(format).values()])
      .flatMap(({ dependencies }) => dependencies.filter((name) => name[0] !== ":"))
      .flatMap(keysOfCoordinates),
  keysOf: (specifier) => prefixesOf(specifier, ".").slice(1),
  translation: (_, provider) => (specifier) =>
    specifier !== "" && prefixesOf(specifier, ".").some((name) => isPackage(name, provider))
      ? specifier
      : undefined,
  // Only its sources say which packages a library holds.
  words: () => undefined,
  guestFolder: "src/main/java",
  spansRepository: true,
};
