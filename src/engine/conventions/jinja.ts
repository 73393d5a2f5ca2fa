// Django's templates and Jinja's, as Django, Flask and Starlette find them.
import { languageOf } from "../../model/languages.js";
import { folderOf, foldersAbove, isInside, joinPath, nameOf } from "../../model/paths.js";
import { sharedMentions } from "../languages/mentions.js";
import { nearestTo } from "../languages/nearest.js";
import { isDeclaredModule } from "../languages/python/search-path.js";
import {
  fileTarget,
  firstFound,
  OUTSIDE,
  pathIn,
  type Target,
  UNKNOWN_PACKAGE,
} from "../languages/targets.js";
import { setOf } from "../languages/tokens.js";
import { jinja, PAGES, python } from "./code.js";
import type { Convention, Site } from "./convention.js";
import {
  blocksIn,
  builtPath,
  itemsAt,
  keyed,
  listed,
  literal,
  literals,
  named,
  valueOf,
  type Named,
} from "./expressions.js";
import { fileAmong, ifFound, nearestOf, onlyOf, visibleTo, fileAbove } from "./places.js";

const MOST_CHOICES = 32;
const FOLDER = "template-folder";
export const INSTALLED_APP = "django-app";
const IN_TEMPLATES = { languages: [...PAGES, "text", "xml"], reader: jinja } as const;
const IN_PYTHON = { languages: ["python"], reader: python, kind: "template" } as const;
const DJANGO_FOLDERS = setOf("admin admin_doc django registration gis");
const DJANGO_LIBRARIES = setOf(
  "admin_list admin_modify admin_urls cache flatpages humanize i18n l10n log static staticfiles tz",
);
const TAGS =
  /\{%[-+]?\s*(?:(?<end>end(?:block|macro))\b|(?:block|(?<macro>macro))\s+(?<name>[\w-]+))[^%]{0,300}%\}/g;

interface Folder {
  readonly folder: string;
  /** For the code in here, it is searched before those of apps and blueprints. */
  readonly project: string | undefined;
}

function declaredFolders({ repository }: Site): readonly Folder[] {
  return repository.memo("jinja:folders", () =>
    sharedMentions(FOLDER, repository).flatMap(({ path, name, details: [owner] = [] }) => {
      const places = foldersAbove(path).flatMap((above) => joinPath(above, name) ?? []);
      const folder = (
        owner === "DIRS" || /Loader|Templates/.test(owner!) ? places : places.slice(0, 1)
      ).find((place) => place !== "" && repository.hasFolder(place));
      if (folder === undefined) return [];
      const shared = foldersAbove(path).find((above) => isInside(above, folder));
      const project =
        owner === "Blueprint" ? undefined : (projectOf(path, { path, repository }) ?? shared);
      return [{ folder, project }];
    }),
  );
}

function projectOf(path: string, site: Site): string | undefined {
  return foldersAbove(path).find((folder) => fileAmong(folder, ["manage.py"], site));
}

function isRoot(folder: string, site: Site): boolean {
  return (
    /^(?:templates|jinja2)$/.test(nameOf(folder)) ||
    declaredFolders(site).some((each) => each.folder === folder)
  );
}

/** The files whose path is the name below a folder that passes the test. */
function filesAt(name: string, site: Site, isFolder: (folder: string) => boolean): string[] {
  const ending = `/${joinPath("", name)}`;
  const files = site.repository.filesNamed(nameOf(name)).filter((file) => file.endsWith(ending));
  return files.filter((file) => isFolder(file.slice(0, -ending.length)));
}

/** Of the apps that have the file, the first that the project's settings list. */
function firstInstalled(files: readonly string[], site: Site): string | undefined {
  const project = projectOf(site.path, site);
  const apps = sharedMentions(INSTALLED_APP, site.repository);
  return firstFound(apps, ({ path, name }) => {
    if (!isInside(project ?? folderOf(folderOf(path)), site.path) || !isInside(project ?? "", path))
      return undefined;
    const app = name.replace(/\.apps\.\w+$/, "").replaceAll(".", "/");
    return files.find(
      (file) => isInside(project ?? "", file) && `/${file}`.includes(`/${app}/templates/`),
    );
  });
}

export function templateNamed(name: string, site: Site): Target[] {
  const { path, repository } = site;
  if (name.startsWith(".") && !path.endsWith(".py"))
    return [fileTarget(fileAmong(folderOf(path), [name], site))];
  const all = filesAt(name.replace(/#.*/, ""), site, (folder) => isRoot(folder, site));
  // A template that extends its own name means the one that it hides.
  const files = visibleTo(path, all).filter((file) => file !== path);
  if (files.length === 0) {
    const top = name.split("/")[0]!;
    const isForeign =
      name.includes("/") && (DJANGO_FOLDERS.has(top) || isDeclaredModule(top, repository));
    // A name without an extension is that of a template in memory.
    return isForeign || !name.includes(".") || all.includes(path) ? [OUTSIDE] : onlyOf([]);
  }
  if (files.length === 1) return onlyOf(files);
  const ofProject = declaredFolders(site)
    .filter(({ project }) => project !== undefined && isInside(project, path))
    .sort((left, right) => right.project!.length - left.project!.length)
    .map(({ folder }) => pathIn(folder, name));
  const first = ofProject.find((file) => files.includes(file)) ?? firstInstalled(files, site);
  const nearest = first === undefined ? nearestTo(path, files) : [first];
  // An app can have the template for each of Django's two engines.
  const apps = new Set(nearest.map((file) => file.replace("/jinja2/", "/templates/")));
  return apps.size === 1 ? nearest.map(fileTarget) : onlyOf(nearest);
}

/** Of several names the first that exists is rendered, and a missing one is then no fault. */
function firstTemplate({ name, details = [] }: Named, site: Site): Target[] {
  const tried = [name, ...details.filter((each) => each !== "")].map((each) =>
    templateNamed(each, site),
  );
  return (
    tried.find(([target]) => target?.kind === "file") ?? (details.includes("") ? [] : tried[0]!)
  );
}

function choices(value: string | undefined, isOptional = false): Named[] {
  const all = listed(value)
    .slice(0, MOST_CHOICES)
    .flatMap((each) => each.split(/\s+if\s.*\selse\s+/))
    .flatMap((each) => named(each));
  if (!/^[[(]/.test(value ?? "") && !isOptional) return all;
  const [first, ...rest] = all.filter((each) => !each.computed).map(({ name }) => name);
  const details = [...rest, ...(isOptional ? [""] : [])];
  return [...all.filter((each) => each.computed), ...(first ? [{ name: first, details }] : [])];
}

/** A guide's samples are no template's tags. */
function isTemplate(site: Site): boolean {
  const { path } = site;
  if (PAGES.includes(languageOf(path))) return true;
  return !/^docs?\//.test(path) && foldersAbove(path).some((folder) => isRoot(folder, site));
}

export const JINJA: Convention = {
  [FOLDER]: {
    ...IN_PYTHON,
    pattern:
      /["'](DIRS)["']:\s*[[(]|(Flask|Quart|Blueprint|Jinja2Templates|(?:FileSystem|Package)Loader)\(/g,
    read({ code, end, groups: [, dirs, callee] }) {
      const items = itemsAt(code.text, end);
      const options = keyed(items);
      const given =
        options.get("template_folder") ?? options.get("directory") ?? options.get("searchpath");
      const byDefault = { Flask: '"templates"', Quart: '"templates"', Blueprint: undefined };
      const own =
        callee === "PackageLoader"
          ? `${items[0]?.replaceAll(".", "/")} ${items[1] ?? '"templates"'}`
          : items[0];
      const values = dirs
        ? items
        : listed(given ?? (callee! in byDefault ? byDefault[callee as "Flask"] : own));
      return values
        .flatMap((value) => builtPath(value, code) || [])
        .map((name) => ({ name, details: [dirs ?? callee!] }));
    },
    shared: "by-form",
  },
  "jinja-render": {
    ...IN_PYTHON,
    pattern:
      /\b(render(?=\(\s*[\w.]*req)|render_to_(?:string|response)|(?:render|stream|get|select|get_or_select)_template|(?:Simple)?TemplateResponse|inclusion_tag)\(/g,
    read({ code, end, groups: [whole, callee] }) {
      const before = code.text.slice(Math.max(0, end - whole!.length - 10), end - whole!.length);
      const isMethod = before.endsWith(".") && !before.endsWith("shortcuts.");
      if (before.endsWith("def ") || (isMethod && /^render(?:_to_response)?$/.test(callee!)))
        return [];
      const items = itemsAt(code.text, end);
      const options = keyed(items);
      const [first, second] = items.filter((item) => keyed([item]).size === 0);
      const takesRequest =
        /^(?:render|TemplateResponse)$/.test(callee!) && literal(first) === undefined;
      const keyword = ["template_name", "template", "name"].find((key) => options.has(key));
      const value = (takesRequest ? second : first) ?? options.get(keyword ?? "");
      // Whoever sets such an attribute has the link.
      return (value?.split(/\sor\s+(?=["'[])/, 2) ?? [])
        .filter((each) => !/^self\.\w*template\w*\s*$/.test(each))
        .flatMap((each) => choices(valueOf(each.trim(), code)));
    },
    follow: firstTemplate,
  },
  // An application's own helper, which is given a name that the loader finds.
  "jinja-helper": {
    ...IN_PYTHON,
    pattern:
      /(?!render\(\s*[\w.]*req)(?:[rR]ender|[tT]emplate|tmpl)\w{0,40}(?<!render_template|render_to_string|get_template)\(\s*(?:[\w.]{1,60},\s*){0,3}["']([\w/-]{1,200}\.[\w.]{2,20})["']\s*[,)]/g,
    read: ({ groups: [, name] }) => [{ name: name! }],
    follow: ({ name }, site) => ifFound(templateNamed(name, site)),
  },
  "django-template-name": {
    ...IN_PYTHON,
    pattern: /["']?template(?:_name(?!_suffix|_field)\w*)?["']?\s*[:=]\s*(?=[["'])/g,
    read: ({ code, end }) =>
      literals(listed(itemsAt(code.text, end, false, 1)[0])).filter(({ name }) =>
        /^[\w/.-]+\.[a-z]\w{1,5}$/.test(name),
      ),
    follow: firstTemplate,
  },
  "jinja-tag": {
    ...IN_TEMPLATES,
    kind: "template",
    pattern: /\{%[-+]?\s*(?:extends|include|import|from)\s+(\[[^\]]{0,500}\]|\S+)([^%]{0,500})%?/g,
    read({ groups: [, first, rest] }) {
      const value = first!.replace(/[-+]?%\}.*/, "");
      if (/^\s*[~+]/.test(rest!)) return named(value + rest!);
      const otherwise =
        /^\s*if\s.*\selse\s+(\S+)/.exec(rest!)?.[1] ?? /\|default:(["'].*)/.exec(value)?.[1];
      return [...choices(value, rest!.includes("ignore missing")), ...literals([otherwise])];
    },
    applies: isTemplate,
    follow(mention, site) {
      const targets = firstTemplate(mention, site);
      // Outside every known folder, the loader's root is one of those above the template.
      if (
        targets[0]?.kind !== "unresolved" ||
        foldersAbove(site.path).some((folder) => isRoot(folder, site))
      )
        return targets;
      return [fileTarget(fileAbove([mention.name], site))];
    },
  },
  "jinja-block": {
    ...IN_TEMPLATES,
    languages: PAGES,
    pattern: /\{%[-+]?\s*end(?:block|macro)/g,
    outline: (text) => blocksIn(text, TAGS),
  },
  "django-load": {
    ...IN_TEMPLATES,
    pattern: /\{%\s*load\s([\w\s.]{1,300})%\}/g,
    read: ({ groups: [, names] }) =>
      names!
        .replace(/^.*\sfrom\s/s, "")
        .trim()
        .split(/\s+/)
        .map((name) => ({ name })),
    applies: isTemplate,
    follow({ name }, site) {
      const found = filesAt(
        `${name.replaceAll(".", "/")}.py`,
        site,
        (folder) => nameOf(folder) === "templatetags",
      );
      if (visibleTo(site.path, found).length > 0) return nearestOf(found, site);
      const words = name.split("_");
      const isDeclared = words.some((_, last) =>
        isDeclaredModule(words.slice(0, last + 1).join("_"), site.repository),
      );
      // The app `compressor` has the library `compress`.
      const isInstalled = sharedMentions(INSTALLED_APP, site.repository).some(
        (app) => app.name.startsWith(name) && !site.repository.hasFolder(app.name.split(".")[0]!),
      );
      return [isDeclared || isInstalled || DJANGO_LIBRARIES.has(name) ? OUTSIDE : UNKNOWN_PACKAGE];
    },
  },
  "static-file": {
    ...IN_TEMPLATES,
    pattern:
      /(?:\{%\s*static\s+|\{\{\s*static\(|url_for\(\s*["'][\w.]*static["'],\s*(?:filename|path)=)(["'][^"'\n]+\.(?:m?js|s?css)["'])/g,
    read: ({ groups: [, name] }) => literals([name]),
    applies: isTemplate,
    follow({ name }, site) {
      const found = filesAt(name, site, (folder) => /^(?:static|assets)$/.test(nameOf(folder)));
      return found.length === 0 && name.startsWith("admin/") ? [OUTSIDE] : nearestOf(found, site);
    },
  },
};
