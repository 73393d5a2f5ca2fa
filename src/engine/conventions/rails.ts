// Rails' routes, associations and assets. Its views have rows of their own.
import { folderOf, joinPath } from "../../model/paths.js";
import { PIN, PINNED_FOLDERS } from "../languages/javascript/mappings.js";
import { resolveRuby } from "../languages/ruby/resolve.js";
import {
  AMBIGUOUS,
  fileTarget,
  NO_SUCH_FILE,
  OUTSIDE,
  type Target,
  firstFound,
} from "../languages/targets.js";
import { type Code, ruby } from "./code.js";
import type { Convention, Match, Site } from "./convention.js";
import { itemsAt, keyed, literal, literals, pascalCase, type Named } from "./expressions.js";
import { fileAbove, globbed, rootWith, eachOf, fileAmong } from "./places.js";

export const ROUTE = "rails-route";
const IN_RUBY = { languages: ["ruby"], reader: ruby } as const;
const RESOURCE_ACTIONS = ["index", "show", "new", "edit", "create", "update", "destroy"];
const OPENS_BLOCK = /\bdo\s*(?:\|[^|]*\|)?\s*$|^\s*(?:if|unless|case|begin|def|class|module)\b/;
const ROUTE_CALL =
  /^\s*(namespace|scope|resources?|controller|root|get|post|put|patch|delete|match|draw|devise_for)\b[ (]/;
/** The singular's ending and the plural's. */
const ENDINGS = [
  ["y", "ies"],
  ["", "s"],
  ["", "es"],
  ["f", "ves"],
  ["fe", "ves"],
  ["person", "people"],
  ["child", "children"],
  ["man", "men"],
  ["is", "es"],
  ["um", "a"],
  ["ex", "ices"],
  ["z", "zzes"],
  ["", ""],
] as const;

/** Each form that the word may have in the other number. The files that exist decide among them. */
export function inflected(word: string, to: "singular" | "plural"): string[] {
  return ENDINGS.flatMap(([one, many]) => {
    const [old, next] = to === "plural" ? [one, many] : [many, one];
    return word.endsWith(old) ? [word.slice(0, word.length - old.length) + next] : [];
  });
}

/** The arguments of a call, with or without parentheses, and without a block or a condition after. */
export function argumentsAt({ code, end }: Pick<Match, "code" | "end">): string[] {
  const items = itemsAt(code.text, end, code.text[end - 1] === "(");
  return items.map((item) =>
    item.replace(/\s(?:do\b|(?:if|unless|and|or)\s|&&)[^]*(?<!^"[^"]*")$/, "").trim(),
  );
}

export function railsRoot(site: Site): string | undefined {
  return rootWith(["app/views", "app/controllers", "app/models"], site);
}

/** Each controller by its path, with the actions that are routed to it. */
function routesIn(code: Code): Named[] {
  const routes: Named[] = [];
  const blocks = [{ module: "", controller: "" }];
  let inner = blocks[0]!;
  for (const { 0: line, index } of code.bare.matchAll(/^.+/gm)) {
    const outer = blocks.at(-1)!;
    const [call, verb] = ROUTE_CALL.exec(line) ?? [];
    if (call !== undefined) {
      const items = argumentsAt({ code, end: index + call.length });
      const options = keyed(items);
      const names = literals(items).map(({ name }) => name);
      const module =
        literal(options.get("module")) ?? (verb === "namespace" ? names[0] : undefined);
      const within = (name: string): string =>
        name[0] === "/" ? name.slice(1) : inner.module + name;
      const given =
        literal(options.get("controller")) ?? (verb === "controller" ? names[0] : undefined);
      inner = { ...outer, module: outer.module + (module ? `${module}/` : "") };
      if (given) inner.controller = within(given);
      if (verb === "draw") routes.push(...names.map((name) => ({ name, details: [verb] })));
      else if (verb === "devise_for") {
        const controllers = [...keyed(itemsAt(options.get("controllers") ?? "", 1)).values()];
        routes.push(...literals(controllers).map(({ name }) => ({ name: within(name) })));
      } else if (verb!.startsWith("resource")) {
        const only = options.get("only")?.match(/\w+/g) ?? RESOURCE_ACTIONS;
        for (const name of names) {
          inner.controller = within(given ?? name);
          if (only.length > 0 && options.get("only") !== "[]")
            routes.push({ name: inner.controller, details: [given ? "" : verb!, ...only] });
        }
      } else if (!/namespace|scope|controller/.test(verb!)) {
        const ends = [...literals([...options.values()]).map(({ name }) => name), ...names];
        const to = ends.find((each) => /^[\w/]+#\w+$/.test(each));
        const isPlain = !options.has("to") && names.length > 0;
        const short =
          isPlain && !inner.controller
            ? /^\/?(\w[\w/]*)\/(\w+)$/.exec(names[0]!)?.slice(1)
            : undefined;
        const [controller, action = literal(options.get("action")) ?? names[0]] =
          to?.split("#") ?? short ?? [];
        const name = controller === undefined ? given && inner.controller : within(controller);
        if (name) routes.push({ name, details: ["", action ?? ""] });
      }
    }
    if (OPENS_BLOCK.test(line)) blocks.push(inner);
    else if (/^\s*end\b/.test(line) && blocks.length > 1) blocks.pop();
    if (!/,\s*$/.test(line)) inner = blocks.at(-1)!;
  }
  return routes;
}

/** A constant as Ruby finds it from inside the file's classes. */
export function constantNamed(names: readonly string[], { path, repository }: Site): Target {
  const { declares } = repository.linkage(path);
  const own = declares.filter((name) => !name.includes(" "));
  const nesting = own
    .slice(0, 3)
    .flatMap((name) =>
      name.split("::").map((_, at, all) => all.slice(0, all.length - at).join("::")),
    );
  const found = firstFound(names, (name): Target | undefined => {
    if (own.some((each) => `::${each}`.endsWith(`::${name.replace(/^::/, "")}`)))
      return fileTarget(path);
    const reference = name.startsWith("::") ? name.slice(2) : [name, ...nesting].join(" ");
    const { links, unresolved } = resolveRuby(
      path,
      { imports: [], declares, references: [reference] },
      repository,
    );
    return links[0] ? fileTarget(links[0].to) : unresolved[0] && AMBIGUOUS;
  });
  return found ?? NO_SUCH_FILE;
}

export const RAILS: Convention = {
  [ROUTE]: {
    ...IN_RUBY,
    pattern: /routes\.draw|^[ \t]*(?:resources? :|namespace :|(?:get|post|root) .*#)/gm,
    once: true,
    read: ({ code }) => routesIn(code),
    applies: ({ path }) => /(?:^|\/)config\/routes(?:\.rb$|\/)/.test(path),
    follow({ name, details: [verb] = [] }, site) {
      if (verb === "draw") return [fileTarget(fileAbove([`config/routes/${name}.rb`], site))];
      // An engine's controllers lie in its own namespace.
      const engine = /(\w+)\/config\/routes/.exec(site.path)?.[1];
      const names = verb === "resource" ? inflected(name, "plural") : [name];
      const paths = names.flatMap((each) => (engine ? [each, `${engine}/${each}`] : [each]));
      const file = fileAbove(
        paths.map((each) => `app/controllers/${each}_controller.rb`),
        site,
      );
      return [
        file === undefined && /^(?:rails|devise|active_storage)\//.test(name)
          ? OUTSIDE
          : fileTarget(file),
      ];
    },
  },
  "rails-association": {
    ...IN_RUBY,
    pattern: /(?<![\w.])(belongs_to|has_one|has_many|has_and_belongs_to_many)[ (](?=\s*:)/g,
    read(match) {
      const items = argumentsAt(match);
      const options = keyed(items);
      if (options.has("polymorphic")) return [];
      const given = options.get("class_name") ?? options.get("source_type");
      if (given !== undefined) return literals([given]);
      const name = literal(options.get("source") ?? items[0]);
      const isMany = match.groups[1]!.endsWith("many");
      return name
        ? [
            {
              name,
              details: [isMany ? "many" : "one", ...(options.has("through") ? ["through"] : [])],
            },
          ]
        : [];
    },
    applies: (site) => railsRoot(site) !== undefined,
    follow({ name, details: [number, through] = [] }, site) {
      const names = number === "many" ? inflected(name, "singular") : [name];
      const target = constantNamed(number ? names.map(pascalCase) : names, site);
      // The association that it goes through names the class, and has the link.
      return through && target.kind !== "file" ? [] : [target];
    },
  },
  [PIN]: {
    ...IN_RUBY,
    pattern: /^pin(_all_from)?[ (]/gm,
    read(match) {
      const items = argumentsAt(match);
      const [name, options] = [literal(items[0]), keyed(items)];
      if (name === undefined) return [];
      if (!match.groups[1])
        return [{ name, details: [literal(options.get("to")) ?? `${name}.js`] }];
      const under = literal(options.get("under"));
      const folder = { name: under ? `${under}/` : "", details: [`/${name}/`] };
      return under ? [{ name: under, details: [`/${name}/index.js`] }, folder] : [folder];
    },
    shared: "by-form",
    applies: ({ path }) => path.endsWith("config/importmap.rb"),
    follow({ details: [target] = [] }, site) {
      const root = folderOf(folderOf(site.path));
      if (target!.endsWith("/")) return eachOf(globbed(joinPath(root, `${target}**/*.js`), site));
      // What is not here comes from a gem or another host.
      return [
        fileAmong(
          root,
          PINNED_FOLDERS.map((folder) => `${folder}/${target}`),
          site,
        ) ?? [],
      ]
        .flat()
        .map(fileTarget);
    },
  },
  "rails-asset": {
    languages: ["template"],
    reader: ruby,
    pattern: /(?:(stylesheet)_link|javascript_include)_tag[ (]/g,
    read: (match) =>
      literals(argumentsAt(match).filter((item) => item[0] !== ":"))
        .filter(({ name }) => !name.includes("//"))
        .map(({ name }) => ({ name, details: [match.groups[1] ?? "javascript"] })),
    applies: (site) => railsRoot(site) !== undefined,
    follow({ name, details: [type] = [] }, site) {
      const extensions =
        type === "stylesheet"
          ? ["", ".css", ".scss", ".sass", ".css.scss", ".css.erb"]
          : ["", ".js", ".ts", ".js.erb"];
      const folders = [`app/assets/${type}s`, `app/${type}`, `vendor/assets/${type}s`, "public"];
      return [
        fileTarget(
          fileAbove(
            folders.flatMap((folder) => extensions.map((each) => `${folder}/${name}${each}`)),
            site,
          ),
        ),
      ];
    },
  },
};
