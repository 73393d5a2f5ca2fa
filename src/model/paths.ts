// Repository paths are relative, use "/", and the root folder is "".

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** 1 for a file at the root. */
export function depthOf(path: string): number {
  let depth = 1;
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) depth++;
  return depth;
}

/** The last extension with its dot, in lower case; "" for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot).toLowerCase() : "";
}

/** Has a part that is empty, `.` or `..`. */
const NEEDS_FOLLOWING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Follows `relative` from `folder`. Undefined when that leads out of the repository. */
export function joinPath(folder: string, relative: string): string | undefined {
  if (!NEEDS_FOLLOWING.test(relative)) return folder === "" ? relative : `${folder}/${relative}`;
  const parts = folder === "" ? [] : folder.split("/");
  for (const part of relative.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") {
      parts.push(part);
    }
  }
  return parts.join("/");
}

/** The folders that hold `path`, nearest first and ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1) !== "") folders.push(folderOf(folders.at(-1)!));
  return folders;
}

export function isInside(folder: string, path: string): boolean {
  return folder === "" || (path[folder.length] === "/" && path.startsWith(folder));
}

/** The deepest folder that holds all of them. */
export function commonFolder(paths: readonly string[]): string {
  return foldersAbove(paths[0] ?? "").find((folder) =>
    paths.every((path) => isInside(folder, path)),
  )!;
}

/** Code-unit order. Unlike `localeCompare` it is the same on every machine. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

/** At the top of a repository. With no server, it holds the rules. */
export const RULEBOOK_FILE = "madebook.yaml";
