import { createRequire } from "node:module";
import type satisfies from "semver/functions/satisfies.js";
import { append } from "../../../model/lists.js";
import {
  LERNA,
  PNPM_WORKSPACE,
  RUSH,
  type WorkspaceConfig,
} from "../../manifests/npm-workspaces.js";
import { PACKAGE_JSON, type PackageConfig } from "../../manifests/package-json.js";
import { folderOf, foldersAbove, isInside, joinPath } from "../../../model/paths.js";
import { matchesGlob } from "../../../model/patterns.js";
import type { RepositoryView } from "../language.js";
import { firstFound, pathFrom, pathIn } from "../targets.js";

export interface Package {
  readonly folder: string;
  /** By field, so that a change to one affects only the files that needed it. */
  get<Field extends keyof PackageConfig>(field: Field): PackageConfig[Field] | undefined;
}

interface Workspace {
  readonly root: string;
  readonly members: readonly string[];
  readonly overrides: ReadonlyMap<string, string>;
  readonly linksByVersion: boolean;
}

/** What a package manager would put in node_modules under a name. */
export type Installed =
  | { readonly kind: "folder"; readonly folder: string }
  | { readonly kind: "outside" | "ambiguous" | "undeclared" };

export function packageAt(folder: string, repository: RepositoryView): Package | undefined {
  const manifest = pathIn(folder, "package.json");
  if (!repository.hasConfig(manifest)) return undefined;
  return { folder, get: (field) => repository.configField(PACKAGE_JSON, manifest, field) };
}

/** The packages that hold a path, nearest first. */
export function packagesAbove(path: string, repository: RepositoryView): readonly Package[] {
  const folder = folderOf(path);
  return repository.memo(`javascript:packages:${folder}`, () =>
    foldersAbove(path).flatMap((above) => packageAt(above, repository) ?? []),
  );
}

/** The folder of the nearest package, or the root. */
export function packageFolderOf(path: string, repository: RepositoryView): string {
  return packagesAbove(path, repository)[0]?.folder ?? "";
}

export function rangeOf(owner: Package, name: string): string | undefined {
  return owner.get("dependencies")?.find((dependency) => dependency[0] === name)?.[1];
}

/** The workspaces that hold a path, nearest first. */
function workspacesAbove(path: string, repository: RepositoryView): readonly Workspace[] {
  return repository.memo(`javascript:workspaces:${folderOf(path)}`, () =>
    foldersAbove(path).flatMap((root) => workspaceAt(root, repository) ?? []),
  );
}

/** By folder. */
function workspaceFiles(repository: RepositoryView): ReadonlyMap<string, WorkspaceConfig[]> {
  return repository.memo("javascript:workspace-files", () => {
    const byFolder = new Map<string, WorkspaceConfig[]>();
    for (const format of [PNPM_WORKSPACE, LERNA, RUSH]) {
      for (const [path, config] of repository.configs(format))
        append(byFolder, folderOf(path), config);
    }
    return byFolder;
  });
}

function workspaceAt(root: string, repository: RepositoryView): Workspace | undefined {
  const owner = packageAt(root, repository);
  const members = [...(owner?.get("workspaces") ?? [])];
  const overrides = new Map(owner?.get("overrides"));
  let linksByVersion = true;
  for (const config of workspaceFiles(repository).get(root) ?? []) {
    for (const pattern of config.members ?? []) members.push(pattern);
    for (const [name, range] of config.overrides ?? []) overrides.set(name, range);
    if (config.linksByVersion === false) linksByVersion = false;
  }
  const isDeclared = members.length + overrides.size > 0 || !linksByVersion;
  return isDeclared ? { root, members, overrides, linksByVersion } : undefined;
}

/** "@acme/db/orders" is the package "@acme/db" and the subpath "orders". */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return { name: parts.slice(0, length).join("/"), subpath: parts.slice(length).join("/") };
}

export function installedAs(name: string, importer: string, repository: RepositoryView): Installed {
  const workspaces = workspacesAbove(importer, repository);
  for (const folder of foldersAbove(importer)) {
    const holder = packageAt(folder, repository);
    const isItself = holder?.get("name") === name;
    if (isItself && holder.get("exports")) return { kind: "folder", folder };
    const committed = pathIn(folder, `node_modules/${name}`);
    if (packageAt(committed, repository)) return { kind: "folder", folder: committed };
    const range = holder && rangeOf(holder, name);
    if (range !== undefined) return installedBy(holder!, name, range, workspaces, repository);
    if (isItself) return { kind: "folder", folder };
  }
  // Members are linked into the workspace's root, where any file can reach them undeclared.
  return (
    firstFound(workspaces, (workspace) => memberOf(workspace, name, repository)) ?? {
      kind: "undeclared",
    }
  );
}

const FOLDER_RANGE = /^(?:(?:link|portal|file):|(?:workspace:)?(?=\.\.?(?:\/|$)))(.*)$/;
const WORKSPACE_RANGE = /^workspace:(?:(@?[^@]+)@)?/;
const TARBALL = /\.t(?:ar\.)?gz$/;

function installedBy(
  holder: Package,
  name: string,
  declared: string,
  workspaces: readonly Workspace[],
  repository: RepositoryView,
): Installed {
  const workspace = workspaces.find(({ root }) => isMember(root, holder.folder, repository));
  const override = workspace?.overrides.get(name);
  const range = override ?? declared;
  const relative = FOLDER_RANGE.exec(range)?.[1];
  if (relative !== undefined) {
    const folder = joinPath(override === undefined ? holder.folder : workspace!.root, relative);
    const leaves = folder === undefined || relative.startsWith("/") || TARBALL.test(relative);
    return leaves ? { kind: "outside" } : { kind: "folder", folder };
  }
  const protocol = WORKSPACE_RANGE.exec(range);
  if (protocol) {
    const memberName = protocol[1] ?? name;
    const member = firstFound(workspaces, (outer) => memberOf(outer, memberName, repository));
    return member ?? onlyOne(foldersNamed(memberName, repository)) ?? { kind: "undeclared" };
  }
  const member = workspace?.linksByVersion ? memberOf(workspace, name, repository) : undefined;
  if (member?.kind !== "folder") return member ?? { kind: "outside" };
  const version = packageAt(member.folder, repository)!.get("version");
  return accepts(range, version) ? member : { kind: "outside" };
}

function isMember(root: string, folder: string, repository: RepositoryView): boolean {
  if (folder === root) return true;
  if (!isInside(root, folder)) return false;
  return repository.memo(`javascript:member:${root}\0${folder}`, () => {
    const relative = pathFrom(root, folder);
    const matching = workspaceAt(root, repository)!.members.filter((pattern) =>
      matchesGlob(pattern.replace(/^!/, ""), relative),
    );
    return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
  });
}

function foldersNamed(name: string, repository: RepositoryView): string[] {
  return repository.configsNamed(PACKAGE_JSON, name).map(folderOf);
}

function memberOf(
  { root }: Workspace,
  name: string,
  repository: RepositoryView,
): Installed | undefined {
  const named = foldersNamed(name, repository).filter((folder) =>
    isMember(root, folder, repository),
  );
  // A workspace's root often bears the name of its main member.
  return onlyOne(named.length > 1 ? named.filter((folder) => folder !== root) : named);
}

function onlyOne([first, second]: readonly string[]): Installed | undefined {
  if (first === undefined) return undefined;
  return second === undefined ? { kind: "folder", folder: first } : { kind: "ambiguous" };
}

const require = createRequire(import.meta.url);

function accepts(range: string, version: string | undefined): boolean {
  if (range === "*" || range === version) return true;
  if (version === undefined) return false;
  const isSatisfied = require("semver/functions/satisfies.js") as typeof satisfies;
  return isSatisfied(version, range, { includePrerelease: true, loose: true });
}
