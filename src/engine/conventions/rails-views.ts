import { folderOf } from "../../model/paths.js";
import { mentionsIn } from "../languages/mentions.js";
import { COMPUTED, fileTarget, pathIn, type Target } from "../languages/targets.js";
import { ruby } from "./code.js";
import type { Convention, Site } from "./convention.js";
import { keyed, literal, literals, named, type Named } from "./expressions.js";
import { eachOf, ifFound } from "./places.js";
import { argumentsAt, constantNamed, inflected, railsRoot, ROUTE } from "./rails.js";

const CONTROLLER = "rails-controller";
const IN_RAILS = {
  languages: ["ruby", "template"],
  reader: ruby,
  kind: "template",
  applies: (site: Site): boolean =>
    /(?:^|\/)app\//.test(site.path) && railsRoot(site) !== undefined,
} as const;
const OWN_PREFIX =
  /(?:^|\/)app\/(?:controllers\/(?!concerns\/)(.+)_controller\.rb|mailers\/(.+)\.rb|views\/(.+)\/[^/]+)$/;

function prefixOf(path: string): string | undefined {
  return OWN_PREFIX.exec(path)?.slice(1).find(Boolean);
}

/** The view in all its formats, variants and languages. */
function viewsAt(name: string, site: Site): string[] {
  const path = pathIn(railsRoot(site)!, `app/views/${name.replace(/^\//, "")}`);
  return site.repository
    .filesIn(folderOf(path))
    .filter((file) => file === path || file.startsWith(`${path}.`));
}

/** Where a name without a folder is sought: in the folder of the controller, then of its ancestors. */
function prefixesOf(site: Site): string[] {
  const prefixes = new Set([prefixOf(site.path) ?? "application"]);
  for (const prefix of prefixes) {
    const path = pathIn(railsRoot(site)!, `app/controllers/${prefix}_controller.rb`);
    const parent = mentionsIn(path, CONTROLLER, site.repository)[0]?.name;
    const target = parent === undefined ? undefined : constantNamed([parent], { ...site, path });
    prefixes.add((target?.kind === "file" && prefixOf(target.path)) || "application");
  }
  return [...prefixes];
}

function firstViews(names: readonly string[], site: Site): string[] | undefined {
  return names.map((name) => viewsAt(name, site)).find((files) => files.length > 0);
}

function partial(name: string): string {
  return name.replace(/[^/]*$/, "_$&");
}

function rendered({ name, details: [form] = [] }: Named, site: Site): Target[] {
  const inController = /(?:^|\/)app\/(?:controllers|mailers)\//.test(site.path);
  if (form === "component") return [constantNamed([name], site)];
  if (form === "record") {
    // A record's partial goes by its class, for which the variable's name has to stand.
    const word = /\w+$/.exec(name.replace(/(?:\.(?:all|first|last|\w+\(.*\)))+$/, ""))?.[0] ?? "";
    const pairs = [
      ...inflected(word, "singular").map((one) => `${word}/_${one}`),
      ...inflected(word, "plural").map((many) => `${many}/_${word}`),
    ];
    const namespace = folderOf(prefixOf(site.path) ?? "");
    const files = firstViews([...pairs.map((pair) => pathIn(namespace, pair)), ...pairs], site);
    return files ? eachOf(files) : [COMPUTED];
  }
  if (form === "layout" && inController)
    return eachOf(firstViews([`layouts/${name}`, name], site) ?? []);
  const file = form === "template" || (form === "plain" && inController) ? name : partial(name);
  const names = name.includes("/")
    ? [file]
    : [...prefixesOf(site).map((prefix) => `${prefix}/${file}`), file];
  return eachOf(firstViews(names, site) ?? []);
}

const FORMS = {
  partial: "partial",
  spacer_template: "partial",
  template: "template",
  action: "template",
  layout: "layout",
};

export const RAILS_VIEWS: Convention = {
  [CONTROLLER]: {
    ...IN_RAILS,
    languages: ["ruby"],
    pattern: /class [\w:]*(?:Controller|Mailer|(?= < \w*(?:Mailer|ActionMailer)))\s*<\s*([\w:]+)/g,
    once: true,
    read({ code, groups: [, parent] }) {
      const [actions = ""] = code.bare.split(/^\s*(?:private|protected)\s*$/m, 1);
      const names = actions.match(/(?<=^\s{0,20}def )\w+(?![\w.?!=])/gm) ?? [];
      return [
        {
          name: parent!,
          details: [/^\s{0,20}layout[ (]/m.test(code.bare) ? "" : "layout", ...names],
        },
      ];
    },
    // An action may redirect or send data, so a view that is missing is no fault.
    follow({ details: [layout, ...actions] = [] }, site) {
      const prefix = prefixOf(site.path);
      if (prefix === undefined) return [];
      const routes = mentionsIn(
        pathIn(railsRoot(site)!, "config/routes.rb"),
        ROUTE,
        site.repository,
      );
      const routed = routes.flatMap(({ name, details = [] }) =>
        name === prefix ? details.slice(1) : [],
      );
      const prefixes = prefixesOf(site);
      const views = [...new Set([...actions, ...routed])].flatMap(
        (action) =>
          firstViews(
            prefixes.map((each) => `${each}/${action}`),
            site,
          ) ?? [],
      );
      const layouts = layout
        ? firstViews(prefixes.map((each) => `layouts/${each}`).slice(0, 1), site)
        : [];
      return [...views, ...(layouts ?? [])].map(fileTarget);
    },
  },
  "rails-render": {
    ...IN_RAILS,
    pattern:
      /\b(?:render(?:_to_string)?|json\.(partial!)|(json\.\w+!?)(?=.{0,200}partial:)|(turbo_stream\.\w+))(?:\(| +(?=[\w:@"']))/g,
    read(match) {
      const [, isPartial, inJson, inStream] = match.groups;
      const items = argumentsAt(match);
      const options = keyed(items);
      const given = Object.entries(FORMS).flatMap(([key, form]) =>
        /^(?:false|nil|true)$/.test(options.get(key) ?? "") ? [] : named(options.get(key), form),
      );
      const first =
        keyed(items.slice(0, 1)).size === 0
          ? items[0]
          : options.has("partial")
            ? undefined
            : options.get("collection");
      if (
        first === undefined ||
        inJson ||
        inStream ||
        match.code.bare.endsWith("def ", match.end - match.groups[0]!.length)
      )
        return given;
      const component = /^([A-Z][\w:]*)\.(?:new|with_collection)\b/.exec(first)?.[1];
      if (component) return [...given, { name: component, details: ["component"] }];
      if (/^@?[a-z][^"']{0,80}$/.test(first))
        return [...given, { name: first, details: ["record"] }];
      return [...given, ...named(first, isPartial ? "partial" : "plain")];
    },
    follow: rendered,
  },
  // Turbo's broadcasts, and options that are rendered elsewhere.
  "rails-partial": {
    ...IN_RAILS,
    pattern: /\bpartial: (["'][\w/]{1,200}["'])/g,
    read: ({ groups: [, name] }) => named(name, "partial"),
    follow: (mention, site) => ifFound(rendered(mention, site)),
  },
  "rails-layout": {
    ...IN_RAILS,
    languages: ["ruby"],
    pattern: /\blayout[ (](["'][\w/]+["'])/g,
    read: ({ groups: [, name] }) => named(name, "layout"),
    follow: rendered,
  },
  "rails-mail": {
    ...IN_RAILS,
    languages: ["ruby"],
    pattern: /\bmail[ (](?=[^]{0,500}?template_name)/g,
    read(match) {
      const options = keyed(argumentsAt(match));
      const folder = literal(options.get("template_path"));
      return literals([options.get("template_name")]).map(({ name }) => ({
        name: pathIn(folder ?? "", name),
        details: ["template"],
      }));
    },
    follow: rendered,
  },
  "view-component": {
    ...IN_RAILS,
    languages: ["ruby"],
    pattern: /class [\w:]*Component </g,
    read: () => [{ name: "template" }],
    follow: (_, { path, repository }) =>
      repository
        .filesIn(folderOf(path))
        .filter((file) => file.startsWith(path.replace(/rb$/, "html")))
        .map(fileTarget),
  },
};
