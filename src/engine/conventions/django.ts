// The modules and models that Django's settings, routes and fields name in strings.
import { folderOf, nameOf } from "../../model/paths.js";
import { findModule, isPackageFile } from "../languages/python/modules.js";
import { resolvePython } from "../languages/python/resolve.js";
import { isDeclaredModule } from "../languages/python/search-path.js";
import { fileTarget, NO_SUCH_FILE, OUTSIDE, pathIn, type Target } from "../languages/targets.js";
import { setOf } from "../languages/tokens.js";
import { python } from "./code.js";
import type { Convention, Site } from "./convention.js";
import { itemsAt, keyed, literal, literals, type Named } from "./expressions.js";
import { INSTALLED_APP, templateNamed } from "./jinja.js";
import { nearestOf } from "./places.js";

const IN_PYTHON = { languages: ["python"], reader: python } as const;
const CONTRIB_APPS = setOf("admin auth contenttypes flatpages redirects sessions sites");
const DOTTED = /(["'])([A-Za-z_]\w*(?:\.\w+)*)\1(?!\s*:)/g;
const VIEW_SUFFIXES: Readonly<Record<string, string>> = {
  List: "_list",
  Detail: "_detail",
  DateDetail: "_detail",
  Create: "_form",
  Update: "_form",
  Delete: "_confirm_delete",
  ArchiveIndex: "_archive",
  YearArchive: "_archive_year",
  MonthArchive: "_archive_month",
  WeekArchive: "_archive_week",
  DayArchive: "_archive_day",
  TodayArchive: "_archive_today",
};

/** A module, or something in one. A name that starts at no package of the repository is another's. */
function dotted({ name }: Named, { path, repository }: Site): Target[] {
  const whole = findModule(name, path, repository);
  if (whole.kind === "file") return [whole];
  if (whole.kind !== "unresolved" || whole.reason === "unknown-package") return [];
  const [, specifier, member] = /^(.+)\.(\w+)$/.exec(name) ?? [];
  const holder = specifier === undefined ? undefined : findModule(specifier, path, repository);
  if (holder?.kind !== "file") return [whole];
  const imports = [{ specifier: specifier!, kind: "import", names: [{ name: member! }] }] as const;
  const definer = resolvePython(path, { imports, declares: [] }, repository).links.at(-1)!.to;
  return [
    repository.linkage(definer).declares.includes(member!) ? fileTarget(definer) : NO_SUCH_FILE,
  ];
}

/** The app's folder, for a file of its models. */
function appOf(path: string): string | undefined {
  return /^(.*?)\/?(?<![^/])models(?:\.py$|\/)/.exec(path)?.[1];
}

function modelFiles(model: string, { repository }: Site): string[] {
  return repository
    .declaring(model)
    .map(({ path }) => path)
    .filter((path) => path.endsWith(".py") && appOf(path) !== undefined);
}

function stringsIn(value = ""): Named[] {
  return [...value.matchAll(DOTTED)].map((found) => ({ name: found[2]! }));
}

export const DJANGO: Convention = {
  [INSTALLED_APP]: {
    ...IN_PYTHON,
    pattern: /_APPS\s*\+?=\s*/g,
    read: ({ code, end }) => stringsIn(itemsAt(code.text, end, false, 1)[0]),
    shared: "by-form",
    follow: (app, site) =>
      dotted(app, site).flatMap((target) => {
        const isPackage = target.kind === "file" && isPackageFile(target.path);
        const config = isPackage && pathIn(folderOf(target.path), "apps.py");
        return config && site.repository.hasFile(config) ? [target, fileTarget(config)] : [target];
      }),
  },
  "django-setting": {
    ...IN_PYTHON,
    pattern:
      /(?:MIDDLEWARE|URLCONF|APPLICATION|BACKENDS?|TEMPLATES|VALIDATORS|ROUTERS|HASHERS|STORAGES?|FINDERS|RUNNER|LOGGING|CACHES|DATABASES|REST_FRAMEWORK|ENGINE|CLASS|CLASSES|ADAPTER|HANDLERS?|_VIEW|RENDERER|SERIALIZER|_IMPORTS|_SCHEDULE|_FORMS|handler[45]0\d|app_config)\s*\+?=(?!=)\s*/g,
    read: ({ code, end, groups: [setting] }) =>
      stringsIn(itemsAt(code.text, end, false, 1)[0]).filter(
        ({ name }) =>
          setting!.startsWith("URLCONF") ||
          (name.includes(".") && !/\.(?:html|log|sqlite3?|db|txt|json)$/.test(name)),
      ),
    follow: dotted,
  },
  "django-module": {
    ...IN_PYTHON,
    pattern:
      /(?:\b(?:include|import_string)\(\s*\(?|["']DJANGO_SETTINGS_MODULE["'](?:,|\] =))\s*(["'][\w.]+["'])\s*[,)\n]/g,
    read: ({ groups: [, name] }) => literals([name]),
    follow: dotted,
  },
  "django-model": {
    ...IN_PYTHON,
    pattern:
      /(ForeignKey|OneToOneField|ManyToManyField|get_model)\((?=\s*["']|[^()]{0,300}\b(?:to|through)=["'])|(?:_MODEL = |sender=)(?=["']\w+\.[A-Z])/g,
    wanted: (text) => !/sqlalchemy|\bmigrations\.[A-Z]/.test(text),
    read({ code, end, groups: [, callee] }) {
      const items = itemsAt(code.text, end, callee !== undefined);
      const options = keyed(items);
      const [app, model] = items.map(literal);
      const pair =
        callee === "get_model" && app && model ? [{ name: `${app}.${model}` }] : undefined;
      return (pair ?? literals([items[0], options.get("to"), options.get("through")])).filter(
        ({ name }) => /^(?:\w+\.)?[A-Z]\w*$/.test(name) && !code.text.includes(`class ${name}(`),
      );
    },
    follow({ name }, site) {
      const [model, label] = name.split(".").reverse();
      const own = appOf(site.path) ?? folderOf(site.path);
      const files = modelFiles(model!, site).filter((file) =>
        label === undefined ? appOf(file) === own : nameOf(appOf(file)!) === label,
      );
      const isForeign =
        label !== undefined &&
        (CONTRIB_APPS.has(label) || isDeclaredModule(label, site.repository));
      return files.length === 0 && isForeign ? [OUTSIDE] : nearestOf(files, site);
    },
  },
  "django-generic-view": {
    ...IN_PYTHON,
    kind: "template",
    pattern: new RegExp(
      `\\b(${Object.keys(VIEW_SUFFIXES).join("|")})View(?:(\\.as_view\\()|\\b[\\w\\s,.]{0,200}\\):((?:\\n(?:[ \\t].*)?$)+))`,
      "gm",
    ),
    read({ code, end, groups: [, view, call, members] }) {
      const body = members ?? (call && itemsAt(code.text, end).join("\n"))!;
      const model = /^\s*(?:model|queryset)\s*=\s*(?:\w+\.)*?([A-Z]\w*)/m.exec(body)?.[1];
      if (model === undefined || /template_names?\b/.test(body)) return [];
      const suffix =
        /template_name_suffix\s*=\s*["'](\w*)/.exec(body)?.[1] ?? VIEW_SUFFIXES[view!]!;
      return [{ name: `${model.toLowerCase()}${suffix}.html`, details: [model] }];
    },
    follow({ name, details: [model] = [] }, site) {
      const [home] = nearestOf(modelFiles(model!, site), site);
      if (home?.kind !== "file") return [home!];
      return templateNamed(`${nameOf(appOf(home.path)!)}/${name}`, site);
    },
  },
};
