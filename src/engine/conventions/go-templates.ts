import { roleOf } from "../../model/file-roles.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../model/paths.js";
import { filesSharing, mentionsIn } from "../languages/mentions.js";
import { nearestTo, preferring } from "../languages/nearest.js";
import { fileTarget, firstFound, type Target } from "../languages/targets.js";
import { asWritten, go, goTemplate, PAGES } from "./code.js";
import type { Convention, Site } from "./convention.js";
import {
  blocksIn,
  computed,
  itemsAt,
  literal,
  literals,
  named,
  valueOf,
  type Named,
} from "./expressions.js";
import { eachOf, globbed, ifFound, nearestOf, onlyOf, visibleTo } from "./places.js";

const [PARSE, EMBED, DEFINE, CALL] = ["go-parse", "go-embed", "go-define", "go-call"];
const IN_TEMPLATES = {
  languages: [...PAGES, "text", "xml", "yaml"],
  reader: goTemplate,
  kind: "template",
} as const;
const EXTENSIONS = [".html", ".tmpl", ".gohtml", ".gotmpl", ".tpl"];
const ACTIONS =
  /\{\{-?\s*(?:(?<end>end)|(?:(?<macro>define)|block)\s+"(?<name>[^"\n]+)"|(?:if|range|with)\b)[^}]{0,500}\}\}/g;

/** A pattern starts at the working folder, or at the package's for an embedded file system. */
function parsed({ name }: Named, site: Site): readonly string[] {
  const inFolder = (folder: string): readonly string[] | undefined => {
    const files = globbed(joinPath(folder, name), site);
    return files.length > 0 ? files : undefined;
  };
  // `fs.Sub` moves the start into an embedded folder.
  const embeds = mentionsIn(site.path, EMBED, site.repository).flatMap(
    (embed) => joinPath(folderOf(site.path), embed.name.replace(/^all:|\/[^/]*\*.*/g, "")) ?? [],
  );
  return firstFound([...foldersAbove(site.path), ...embeds], inFolder) ?? [];
}

function embedded({ name }: Named, site: Site): readonly string[] {
  const pattern = joinPath(folderOf(site.path), name.replace(/^all:/, ""));
  const depth = pattern?.split("/").length;
  const inFolders = globbed(pattern && `${pattern}/*/**`, site).filter(
    (file) =>
      name.startsWith("all:") ||
      !file
        .split("/")
        .slice(depth)
        .some((part) => part[0] === "_"),
  );
  return [...globbed(pattern, site), ...inFolders];
}

/** By Go file, the files that it parses or embeds. */
function loadedFiles({ repository }: Site): ReadonlyMap<string, ReadonlySet<string>> {
  return repository.memo("go-templates:loaded", () => {
    const loaders = [...filesSharing(PARSE, repository), ...filesSharing(EMBED, repository)];
    const filesOf = (path: string): string[] => [
      ...mentionsIn(path, PARSE, repository).flatMap((each) =>
        each.computed ? [] : parsed(each, { path, repository }),
      ),
      ...mentionsIn(path, EMBED, repository).flatMap((each) =>
        embedded(each, { path, repository }),
      ),
    ];
    return new Map(loaders.map((path) => [path, new Set(filesOf(path))]));
  });
}

function isLoaded(file: string, site: Site): boolean {
  return [...loadedFiles(site).values()].some((files) => files.has(file));
}

/** Those that are loaded together with the file, or else the nearest. */
function companions(candidates: readonly string[], site: Site): readonly string[] {
  const sets = [...loadedFiles(site)].filter(
    ([loader, files]) => loader === site.path || files.has(site.path),
  );
  const together = preferring(visibleTo(site.path, candidates), (file) =>
    sets.some(([, files]) => files.has(file)),
  );
  return sets.length > 0 && together.length < candidates.length
    ? together
    : nearestTo(site.path, together);
}

/** A template is named by `define` or `block`, and a parsed file by the last part of its path. */
function templateNamed({ name }: Named, site: Site): Target[] {
  const definers = filesSharing(DEFINE, site.repository, name);
  if (definers.includes(site.path)) return [];
  const files = site.repository
    .filesNamed(nameOf(name))
    .filter((file) => `/${file}`.endsWith(`/${name}`) && isLoaded(file, site));
  return onlyOf(companions([...new Set([...definers, ...files])], site));
}

export const GO_TEMPLATES: Convention = {
  [PARSE]: {
    languages: ["go"],
    pattern: /\.(?:Parse(?:Files|Glob|(FS))|LoadHTML(?:Glob|Files))\(/g,
    reader: go,
    kind: "template",
    read: ({ code, end, groups: [, takesSystem] }) =>
      itemsAt(code.text, end)
        .slice(takesSystem ? 1 : 0)
        .map((item) => valueOf(item.replace(/\.\.\.$/, ""), code))
        .flatMap((value) =>
          value.startsWith("[]string{") ? itemsAt(value, "[]string{".length) : [value],
        )
        .flatMap((value) => {
          const parts = /^(?:file)?path\.Join\(/.test(value)
            ? itemsAt(value, value.indexOf("(") + 1)
            : [value];
          const known = parts.map((part) => literal(valueOf(part, code)));
          return known.includes(undefined) ? [computed(value)] : [{ name: known.join("/") }];
        }),
    shared: "by-form",
    follow: (pattern, site) => eachOf(parsed(pattern, site)),
  },
  [EMBED]: {
    languages: ["go"],
    pattern:
      /\/\/go:embed (.*)(?=(?:\n[ \t]*\/\/.*){0,20}\s*(?:var\s+)?\w+ +(?:string|\[\]byte|[\w.]*FS)\b)/g,
    reader: asWritten,
    read: ({ groups: [, patterns] }) =>
      (patterns!.match(/"[^"]*"|`[^`]*`|\S+/g) ?? []).map((each) => ({
        name: literal(each) ?? each,
      })),
    shared: "by-form",
    follow: (pattern, site) => eachOf(embedded(pattern, site)),
  },
  "go-execute": {
    languages: ["go"],
    pattern: /\.(?:ExecuteTemplate|(HTML))\(/g,
    reader: go,
    kind: "template",
    read({ code, end, groups: [, ofGin] }) {
      const [, name, data] = itemsAt(code.text, end);
      if (data === undefined) return [];
      const isInline = code.text.includes(`define ${name}`) || code.text.includes(`.New(${name})`);
      return isInline ? [] : ofGin ? literals([name]) : named(valueOf(name!, code));
    },
    follow: templateNamed,
  },
  // An application's own helper. The name, with or without an extension, must be one loaded file's.
  "go-helper": {
    languages: ["go"],
    pattern: /[rR]ender\w{0,40}\(\s*(?:[\w.]{1,60},\s*){0,3}"([\w/.-]{1,200})"\s*[,)]/g,
    reader: go,
    kind: "template",
    read: ({ groups: [, name] }) => [{ name: name! }],
    follow({ name }, site) {
      const names = EXTENSIONS.map((each) => (name.endsWith(each) ? name : name + each));
      const files = names.flatMap((each) =>
        site.repository.filesNamed(nameOf(each)).filter((file) => `/${file}`.endsWith(`/${each}`)),
      );
      return ifFound(
        nearestOf(
          files.filter((file) => isLoaded(file, site)),
          site,
        ),
      );
    },
  },
  [CALL]: {
    ...IN_TEMPLATES,
    pattern: /(?:\{\{-?|\()\s*(?:template|block|include)\s+"([^"\n]+)"/g,
    wanted: (text) => text.includes("{{"),
    read: ({ groups: [, name] }) => [{ name: name! }],
    shared: "by-name",
    applies: ({ path }) =>
      roleOf(path) !== "docs" || !path.endsWith(".txt") || path.includes("templates/"),
    follow: templateNamed,
  },
  [DEFINE]: {
    ...IN_TEMPLATES,
    pattern: /\{\{-?\s*(?:(define)|block)\s+"([^"\n]+)"/g,
    read: ({ groups: [, defines, name] }) => [
      { name: name!, ...(!defines && { details: ["block"] }) },
    ],
    outline: (text, language) => (PAGES.includes(language) ? blocksIn(text, ACTIONS) : []),
    shared: "by-name",
    // Pages that each fill a layout's slot depend on that layout, as if they extended it.
    follow({ name, details }, site) {
      if (details || filesSharing(DEFINE, site.repository, name).length < 2) return [];
      const callers = filesSharing(CALL, site.repository, name);
      const [layout, rival] = companions(callers, site);
      if (layout === undefined || rival !== undefined || callers.includes(site.path)) return [];
      const [own] = templateNamed({ name }, { ...site, path: layout });
      return own?.kind === "file" ? [] : [fileTarget(layout)];
    },
  },
};
