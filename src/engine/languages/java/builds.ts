import { folderOf, nameOf } from "../../../model/paths.js";
import { GRADLE, GRADLE_CATALOG } from "../../manifests/gradle.js";
import { MAVEN } from "../../manifests/maven.js";
import { SBT } from "../../manifests/sbt.js";
import type { RepositoryView } from "../language.js";
import { nearestAbove, nearestTo, preferring } from "../nearest.js";
import { setOf } from "../tokens.js";

/** A Maven or Gradle project. */
interface Project {
  readonly folder: string;
  readonly artifact: string;
  /** The artifacts that it depends on directly. */
  readonly needs: ReadonlySet<string>;
}

export const PLATFORM =
  /^(?:java|javax|jdk|sun|com\.sun|org\.(?:w3c\.dom|xml\.sax|ietf\.jgss|gradle)|androidx?|dalvik|javafx|kotlin|platform|scala|sbt)\./;
/** Words that tell one library from another no better than chance. */
const COMMON_WORDS = setOf("com org net io dev de api core util utils java test impl internal");

function projectOf(path: string, repository: RepositoryView): Project | undefined {
  const byFolder = repository.memo("java:projects", () => {
    const builds = [...repository.configs(GRADLE), ...repository.configs(MAVEN)];
    return new Map(
      builds.map(([manifest, { artifact, dependencies }]) => {
        const folder = folderOf(manifest);
        const needs = new Set(dependencies.map((name) => name.slice(name.lastIndexOf(":") + 1)));
        return [folder, { folder, artifact: artifact ?? nameOf(folder), needs }];
      }),
    );
  });
  return nearestAbove(path, byFolder);
}

/**
 * Only its jar says which packages a library holds. By convention their first names are words of
 * its coordinates: `com.google.guava:guava` holds `com.google.common`.
 */
export function isOutsidePackage(packageName: string, repository: RepositoryView): boolean {
  if (PLATFORM.test(`${packageName}.`)) return true;
  const declared = repository.memo("java:library-words", () => {
    const configs = [MAVEN, GRADLE, GRADLE_CATALOG, SBT].flatMap((format) => [
      ...repository.configs(format).values(),
    ]);
    const libraries = configs
      .flatMap(({ dependencies }) => dependencies)
      .filter((name) => name[0] !== ":");
    return new Set(libraries.flatMap((name) => name.toLowerCase().split(/[.:-]/)));
  });
  return packageName.split(".", 3).some((word) => declared.has(word) && !COMMON_WORDS.has(word));
}

const MAIN_SOURCES = /(?:^|\/)src\/(?:main|\w+Main)\//;
const TEST_SOURCES = /(?:^|\/)src\/(?:test|\w+Test)\//;
const PACKAGE_FOLDERS = /(?<=\/(?:java|kotlin|scala(?:-[^/]*)?)\/).*/;
const TARGET_FOLDER =
  /(?<=^|\/)\.?(?:jvm|js|native|android|apple|desktop|ios|linux|macos|mingw|wasm|scala-[23])(?![a-z])/g;

/** The platforms and versions of Scala for which alone a file is built. */
function targetsOf(path: string): readonly string[] {
  return path.replace(PACKAGE_FOLDERS, "").match(TARGET_FOLDER) ?? [];
}

/** Of the files that declare a name, those that `path` can see. */
export function visibleTo(path: string, candidates: readonly string[]): readonly string[] {
  if (candidates.length === 0) return candidates;
  const isMain = MAIN_SOURCES.test(path);
  const otherScala = path.includes("/scala-2")
    ? "/scala-3"
    : path.includes("/scala-3") && "/scala-2";
  return candidates.filter(
    (file) => !(isMain && TEST_SOURCES.test(file)) && !(otherScala && file.includes(otherScala)),
  );
}

/** Several projects, platforms or variants can each declare a name. */
export function chooseFor(
  path: string,
  candidates: readonly string[],
  repository: RepositoryView,
): readonly string[] {
  const visible = visibleTo(path, candidates);
  if (visible.length <= 1) return visible;
  const project = projectOf(path, repository);
  const reachable = preferring(visible, (file) => {
    const other = projectOf(file, repository);
    return (
      other === project || (other !== undefined && project?.needs.has(other.artifact) === true)
    );
  });
  const targets = targetsOf(path);
  const built = preferring(reachable, (file) =>
    targetsOf(file).every((each) => targets.includes(each)),
  );
  return preferring(nearestTo(path, built), (file) =>
    /(?:^|\/)src\/main\/(?:java|kotlin|scala)\//.test(file),
  );
}

/** Whether the files of one project hold a name for several platforms or variants, or else in `parts`. */
export function areVersions(files: readonly string[], parts: boolean): boolean {
  const roots = files.map((file) =>
    file.replace(TARGET_FOLDER, "\0").replace(/(?:^|\/)(?:\0|(?:shared\/|common\/)?src\/).*/, ""),
  );
  if (new Set(roots).size > 1 || files.some((file) => file.endsWith(".java"))) return false;
  return parts || new Set(files.map(folderOf)).size === files.length;
}
