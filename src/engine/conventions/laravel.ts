// Blade's views and components, and what Laravel names in strings.
import { folderOf, nameOf } from "../../model/paths.js";
import { remembered } from "../../model/remember.js";
import { sharedMentions } from "../languages/mentions.js";
import { findSymbol } from "../languages/php/resolve.js";
import { fileTarget, OUTSIDE, type Target, firstFound } from "../languages/targets.js";
import { blade, isPlainPhp, php, type Code } from "./code.js";
import type { Convention, Row, Site } from "./convention.js";
import {
  blocksIn,
  builtPath,
  itemsAt,
  keyed,
  listed,
  literals,
  named,
  pascalCase,
  snakeCase,
  type Named,
} from "./expressions.js";
import { fileAbove, onlyOf, rootWith, fileAmong } from "./places.js";

const MOST_NAMESPACES = 100;
const NAMESPACE = "blade-namespace";
const IN_PHP = {
  languages: ["php"],
  reader: php,
  applies: (site: Site): boolean =>
    rootWith(["resources/views", "app/Http"], site) !== undefined ||
    fileAbove(["artisan"], site) !== undefined,
} as const;
const IN_BLADE = {
  languages: ["php"],
  reader: blade,
  kind: "template",
  wanted: (text: string): boolean => !isPlainPhp(text),
  applies: ({ path }: Site): boolean => path.endsWith(".blade.php"),
} as const;
const SECTIONS =
  /@(?:section\(\s*["'](?<name>[^"'\n]+)["']\s*\)|(?<end>endsection|stop|show|overwrite|append)\b)/g;

function viewFile(names: readonly string[], site: Site): string | undefined {
  const [name, namespace] = names[0]!.split("::").reverse();
  const files = [name!, ...names.slice(1)].flatMap((each) =>
    [".blade.php", ".php", ".html"].map((extension) => each.replaceAll(".", "/") + extension),
  );
  const folder =
    namespace === undefined ? "resources/views" : `resources/views/vendor/${namespace}`;
  const own = fileAbove(
    files.map((file) => `${folder}/${file}`),
    site,
  );
  if (own !== undefined || namespace === undefined) return own;
  const packages = sharedMentions(NAMESPACE, site.repository).filter(
    (each) => each.name === namespace,
  );
  return firstFound(packages, ({ path, details }) =>
    fileAmong(
      folderOf(path),
      files.map((file) => `${details![0]}/${file}`),
      site,
    ),
  );
}

/** Of several names the first that exists is rendered. With "" among them, none has to. */
function view({ name, details = [] }: Named, site: Site): Target[] {
  const file = firstFound([name, ...details].filter(Boolean), (each) => viewFile([each], site));
  return file === undefined && (name.includes("::") || details.includes(""))
    ? [OUTSIDE]
    : [fileTarget(file)];
}

function firstOf(list: string | undefined): Named[] {
  const [first, ...rest] = listed(list);
  return named(first, ...literals(rest).map(({ name }) => name));
}

function classFile(name: string, folders: readonly string[], site: Site): string | undefined {
  const path = pascalCase(name.replaceAll(".", "/"));
  const files = [`${path}.php`, `${path}/${nameOf(path)}.php`, `${path}/Index.php`];
  return fileAbove(
    folders.flatMap((folder) => files.map((file) => `${folder}/${file}`)),
    site,
  );
}

const groupNamespacesIn = remembered(({ text }: Code) => [
  ...new Set(text.match(/(?<=namespace(?:\(|["'] ?=> ?)["'])[\w\\]+/g)?.slice(0, MOST_NAMESPACES)),
]);

/** For a name whose first part is a file that a package may supply instead. */
function optionalFile(pattern: RegExp, paths: (name: string) => string[]): Row {
  return {
    ...IN_PHP,
    pattern,
    read: ({ groups: [, name] }) => [{ name: name! }],
    follow: ({ name }, site) => [fileAbove(paths(name), site) ?? []].flat().map(fileTarget),
  };
}

export const LARAVEL: Convention = {
  [NAMESPACE]: {
    ...IN_PHP,
    pattern: /loadViewsFrom\(/g,
    read({ code, end }) {
      const [folder = "", name] = itemsAt(code.text, end);
      return named(name, builtPath(folder, code)).filter((each) => !each.computed);
    },
    shared: "by-form",
  },
  "laravel-view": {
    ...IN_PHP,
    kind: "template",
    pattern:
      /(Route::view|(?:View::|view\(\)->)(?:make|(first))|(?<![\w$>:]|function )view|(?<!Gate::\w*)->(?:view|markdown|layout)|loadView|\[Layout|new Content)\(/g,
    read({ code, end, groups: [, callee, takesList] }) {
      const items = itemsAt(code.text, end);
      const options = keyed(items);
      if (callee === "new Content")
        return literals(["view", "html", "text", "markdown"].map((key) => options.get(key)));
      if (takesList) return firstOf(items[0]);
      const value = options.get("view") ?? items[callee === "Route::view" ? 1 : 0];
      return callee!.startsWith("->")
        ? literals([value]).filter(({ name }) => /^\w[\w.:/-]*$/.test(name))
        : named(value);
    },
    follow: view,
  },
  "blade-directive": {
    ...IN_BLADE,
    pattern: /@(extends|include|component|each)(First|If|When|Unless|Isolated)?[ \t]*\(/g,
    read({ code, end, groups: [, directive, variant] }) {
      const items = itemsAt(code.text, end);
      if (variant === "First") return firstOf(items[0]);
      if (variant === "If") return named(items[0], "");
      const whenEmpty =
        directive === "each"
          ? literals([items[3]]).filter(({ name }) => !name.startsWith("raw|"))
          : [];
      return [...named(items[variant === "When" || variant === "Unless" ? 1 : 0]), ...whenEmpty];
    },
    follow: view,
  },
  "blade-section": {
    ...IN_BLADE,
    pattern: /@section\(/g,
    outline: (text) => blocksIn(text, SECTIONS),
  },
  "blade-component": {
    ...IN_BLADE,
    pattern: /<x[-:](?!slot\b|dynamic-component)([\w.:-]+)/g,
    read: ({ groups: [, name] }) => [{ name: name! }],
    follow({ name }, site) {
      const inner = `components.${name.replace(/.*::/, "")}`;
      const views = [
        (/.*::/.exec(name)?.[0] ?? "") + inner,
        `${inner}.index`,
        `${inner}.${inner.split(".").at(-1)}`,
      ];
      const file = classFile(name, ["app/View/Components"], site) ?? viewFile(views, site);
      return [file === undefined && name.includes("::") ? OUTSIDE : fileTarget(file)];
    },
  },
  livewire: {
    ...IN_BLADE,
    pattern:
      /<livewire:(?!styles|scripts|dynamic-component|is\b)([\w.-]+)|@livewire\(\s*["']([\w.-]+)["']/g,
    read: ({ groups: [, tag, directive] }) => [{ name: (tag ?? directive)! }],
    follow: ({ name }, site) => [
      fileTarget(
        classFile(name, ["app/Livewire", "app/Http/Livewire"], site) ??
          viewFile([`livewire.${name}`], site),
      ),
    ],
  },
  "livewire-view": {
    ...IN_PHP,
    kind: "template",
    pattern: /use Livewire\\Component;/g,
    read: ({ code }) => (code.text.includes("function render(") ? [] : [{ name: "livewire" }]),
    follow(_, site) {
      const name = /\/Livewire\/(.*)\.php$/.exec(site.path)?.[1];
      return name ? view({ name: `livewire.${snakeCase(name).replaceAll("_", "-")}` }, site) : [];
    },
  },
  "laravel-class": {
    ...IN_PHP,
    pattern:
      /(["'])\\{0,2}((?:[A-Z]\w*\\{1,2})*[A-Z]\w*(?:Controller|(?=@))|App(?:\\{1,2}[A-Z]\w*)+)(?:@\w+)?\1/g,
    read({ code, groups: [whole, , written] }) {
      const name = written!.replaceAll("\\\\", "\\");
      if (
        !name.startsWith("App\\") &&
        !/Controller@/.test(whole!) &&
        !code.text.includes("Route::")
      )
        return [];
      return [{ name, details: name.startsWith("App\\") ? [] : groupNamespacesIn(code) }];
    },
    follow({ name, details = [] }, { path, repository }) {
      const classes = ["", ...details].flatMap((group) => {
        const inGroup = (group ? `${group.replaceAll("\\\\", "\\")}\\` : "") + name;
        return [inGroup, `App\\Http\\Controllers\\${inGroup}`].flatMap(
          (each) => findSymbol(each, path, repository) ?? [],
        );
      });
      const files = new Set(
        classes.flatMap((target) => (target.kind === "file" ? [target.path] : [])),
      );
      // The string may be a namespace.
      return files.size === 0 && !name.endsWith("Controller") ? [] : onlyOf([...files]);
    },
  },
  "laravel-config": optionalFile(/(?:\bconfig|Config::get)\(\s*["']([\w-]+)[."']/g, (name) => [
    `config/${name}.php`,
  ]),
  "laravel-translation": optionalFile(
    /(?:\b(?:__|trans|trans_choice)|@lang|Lang::get)\(\s*["']([\w/-]+)\.\w/g,
    (name) => [`lang/en/${name}.php`, `resources/lang/en/${name}.php`],
  ),
  "laravel-asset": {
    ...IN_BLADE,
    kind: "convention",
    pattern: /(?:@vite|asset|\bmix)\(/g,
    read: ({ code, end }) =>
      literals(listed(itemsAt(code.text, end)[0])).filter(({ name }) =>
        /\.(?:[jt]sx?|s?css)$/.test(name),
      ),
    follow: ({ name }, site) => [fileTarget(fileAbove([name, `public/${name}`], site))],
  },
  inertia: {
    ...IN_PHP,
    kind: "template",
    pattern: /(?:Inertia::render|(Route::)?\binertia)\(/g,
    read: ({ code, end, groups: [, isRoute] }) => named(itemsAt(code.text, end)[isRoute ? 1 : 0]),
    follow({ name }, site) {
      const pages = ["Pages", "pages"].flatMap((folder) =>
        ["vue", "tsx", "jsx", "svelte"].map(
          (extension) => `resources/js/${folder}/${name}.${extension}`,
        ),
      );
      return [fileTarget(fileAbove(pages, site))];
    },
  },
};
