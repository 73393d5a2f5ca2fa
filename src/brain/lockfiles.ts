import { lockfileKindOf } from "../manifests/lockfiles.js";
import { foldersAbove, nameOf } from "../model/paths.js";
import type { Manifest, Survey } from "./survey.js";
import { ECOSYSTEM_OF_FORMAT, type Ecosystem } from "./tables/technologies.js";

const LOCKFILES: Partial<Record<Ecosystem, readonly string[]>> = {
  npm: ["pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "package-lock.json", "deno.lock"],
  python: ["uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "pixi.lock"],
  cargo: ["Cargo.lock"],
  ruby: ["Gemfile.lock"],
  php: ["composer.lock"],
};

export function ecosystemOf({ format }: Manifest): Ecosystem | undefined {
  return ECOSYSTEM_OF_FORMAT.find(([pattern]) => pattern.test(format))?.[1];
}

/** The nearest lockfile of a manifest's ecosystem, and the tool that writes it. */
export function lockfileOf(
  { index }: Survey,
  manifest: Manifest,
): { path: string; tool: string } | undefined {
  const ecosystem = ecosystemOf(manifest);
  const names = (ecosystem && LOCKFILES[ecosystem]) ?? [];
  const path = foldersAbove(manifest.path)
    .flatMap((folder) => names.map((name) => (folder === "" ? name : `${folder}/${name}`)))
    .find((candidate) => {
      if (nameOf(candidate) !== "bun.lockb") return index.fileAt(candidate) !== undefined;
      return index.skipped.some((file) => file.path === candidate);
    });
  return path === undefined ? undefined : { path, tool: lockfileKindOf(path)! };
}

/** What runs a package.json's scripts. Without any sign, Node's own tool does. */
export function scriptRunnerOf(survey: Survey, manifest: Manifest): string {
  const folders = foldersAbove(manifest.path);
  const declared = survey.manifests
    .filter(({ folder }) => folders.includes(folder))
    .flatMap(({ digest }) => digest.settings ?? [])
    .find(({ name }) => name === "packageManager");
  return (
    /^(?:npm|pnpm|yarn|bun)\b/.exec(declared?.value ?? "")?.[0] ??
    lockfileOf(survey, manifest)?.tool ??
    "npm"
  );
}
