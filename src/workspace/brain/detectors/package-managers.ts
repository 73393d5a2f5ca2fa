import { depthOf, nameOf, folderOf } from "../../../model/paths.js";
import { code } from "../../../model/wording.js";
import { lockfileOf } from "../lockfiles.js";
import type { Proposal } from "../proposal.js";
import { type Manifest, type Survey } from "../survey.js";
import { ecosystemOf } from "../tables/ecosystems.js";

interface Manager {
  readonly name: string;
  readonly version?: string | undefined;
  /** The file that shows it, and a text of the line that does. */
  readonly path: string;
  readonly line?: string;
}

const LABELS = new Map([
  ["yarn", "Yarn"],
  ["bun", "Bun"],
  ["deno", "Deno"],
  ["poetry", "Poetry"],
  ["pdm", "PDM"],
  ["pipenv", "Pipenv"],
  ["cargo", "Cargo"],
  ["swift", "SwiftPM"],
  ["bundler", "Bundler"],
  ["composer", "Composer"],
]);

/** What a manifest implies where no lockfile or declaration says more: tool, and the line to cite. */
const IMPLIED: readonly (readonly [format: RegExp, name: string, line: string])[] = [
  [/^pnpm-workspace/, "pnpm", "packages"],
  [/^package\.json/, "npm", "ependencies"],
  [/^pipfile/, "pipenv", "packages"],
  [/^pyproject/, "pip", "dependencies"],
  [/^setup\./, "pip", "install_requires"],
  [/^requirements/, "pip", ""],
  [/^go-mod/, "Go modules", "module"],
  [/^cargo/, "cargo", "["],
  [/^maven/, "Maven", "<artifactId>"],
  [/^gradle/, "Gradle", "plugins"],
  [/^sbt/, "sbt", ":="],
  [/^swift-package/, "swift", "Package("],
  [/^pubspec/, "pub", "dependencies"],
  [/^msbuild/, "NuGet", "Package"],
  [/^gem/, "bundler", "gem"],
  [/^composer/, "composer", "require"],
  [/^cmake/, "CMake", "cmake_minimum_required"],
];

const BUILD_TOOLS = new Map([
  ["Maven", "build tool and package manager"],
  ["Gradle", "build tool and package manager"],
  ["sbt", "build tool and package manager"],
  ["CMake", "build system"],
]);

/** For each ecosystem, the tool of its shallowest manifests. A lockfile outweighs what is implied. */
export async function detectPackageManagers(survey: Survey): Promise<Proposal[]> {
  const byEcosystem = new Map<string, { stated?: Manager; implied?: Manager }>();
  const lacksDependencies = ({ digest }: Manifest): number =>
    Number(digest.dependencies === undefined);
  const manifests = survey.manifests.toSorted(
    (left, right) =>
      depthOf(left.path) - depthOf(right.path) ||
      lacksDependencies(left) - lacksDependencies(right),
  );
  for (const manifest of manifests) {
    const implied = impliedBy(manifest);
    if (!implied) continue;
    const ecosystem = ecosystemOf(manifest) ?? "npm";
    // Maven and Gradle are often kept side by side.
    const group = ecosystem === "jvm" ? implied.name : ecosystem;
    const stated = statedBy(survey, manifest);
    byEcosystem.set(group, { implied, ...(stated && { stated }), ...byEcosystem.get(group) });
  }
  const managers = [...byEcosystem.values()].map(({ stated, implied }) => (stated ?? implied)!);
  const documents = await survey.read(managers.map(({ path }) => path));

  return managers.map(({ name, version, path, line = "" }) => {
    const label = [LABELS.get(name) ?? name, version].join(" ").trim();
    const described = `${label} (${BUILD_TOOLS.get(name) ?? "package manager"})`;
    const folder = path.slice(0, -nameOf(path).length);
    const isLocal = folder !== "" && survey.manifests.some((manifest) => manifest.folder === "");
    const where = isLocal ? `, in ${code(folder)}` : "";
    // A lockfile may be binary or too large to read. That it is there is the evidence.
    const unread = { path, line: 1, commit: survey.index.commit, quote: "" };
    return {
      key: `package manager ${name}`,
      part: "stack",
      category: "package manager",
      usefulness: "inventory",
      text: described + where,
      listings: [{ folder: folderOf(path), label: described }],
      evidence: [
        documents.get(path)?.citeBest((each) => line !== "" && each.includes(line)) ?? unread,
      ],
    };
  });
}

function statedBy(survey: Survey, manifest: Manifest): Manager | undefined {
  const { path, digest, format } = manifest;
  const setting = (wanted: string): string =>
    digest.settings?.find(({ name }) => name === wanted)?.value ?? "";
  const declared = /^(npm|pnpm|yarn|bun)@(\d[\d.]*)/.exec(setting("packageManager"));
  if (declared) return { name: declared[1]!, version: declared[2], path, line: "packageManager" };
  if (format === "pnpm-workspace" || /^(?:go-mod|gradle|msbuild)/.test(format))
    return impliedBy(manifest);
  const lockfile = lockfileOf(survey, manifest);
  if (lockfile) return { name: lockfile.tool, path: lockfile.path };
  const tool = setting("tools")
    .split(", ")
    .find((name) => ["poetry", "uv", "pdm", "pixi"].includes(name));
  return tool === undefined ? undefined : { name: tool, path, line: `[tool.${tool}` };
}

function impliedBy({ format, path }: Manifest): Manager | undefined {
  const row = IMPLIED.find(([pattern]) => pattern.test(format));
  return row && { name: row[1], path, line: row[2] };
}
