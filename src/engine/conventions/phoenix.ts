// The templates that Phoenix compiles into a module.
import { folderOf, joinPath } from "../../model/paths.js";
import { fileTarget } from "../languages/targets.js";
import { elixir } from "./code.js";
import type { Convention } from "./convention.js";
import { eachOf, globbed } from "./places.js";

const IN_ELIXIR = { languages: ["elixir"], reader: elixir, kind: "template" } as const;
const ENGINES = ".{heex,eex,leex}";

export const PHOENIX: Convention = {
  "phoenix-embed": {
    ...IN_ELIXIR,
    pattern: /\bembed_templates[ (]"([^"\n]{1,200})"(?:,\s*root: "([^"\n]{1,200})")?/g,
    read: ({ groups: [, pattern, root = "."] }) => [{ name: `${root}/${pattern!}` }],
    follow: ({ name }, site) =>
      eachOf(globbed(joinPath(folderOf(site.path), name + ENGINES), site)),
  },
  // A live view or component with no `render` of its own has its template beside it.
  "phoenix-live": {
    ...IN_ELIXIR,
    pattern: /\buse (?:Phoenix\.Live(?:View|Component)|[\w.]{1,200}, :live_\w+)/g,
    once: true,
    read: ({ code }) => (/\bdef render\(/.test(code.bare) ? [] : [{ name: "render" }]),
    follow: (_, site) =>
      [".html.heex", ".html.leex"]
        .map((ending) => site.path.replace(/\.ex$/, ending))
        .filter((path) => path !== site.path && site.repository.hasFile(path))
        .map(fileTarget),
  },
  // `ShopWeb.Admin.CartView` takes `templates/admin/cart`.
  "phoenix-view": {
    ...IN_ELIXIR,
    pattern: /\buse [\w.]{1,200}, :view\b/g,
    once: true,
    read: () => [{ name: "templates" }],
    follow(_, site) {
      const [, web, name] = /^(.*)\bviews\/(.+)_view\.ex$/.exec(site.path) ?? [];
      return name ? globbed(`${web!}templates/${name}/*${ENGINES}`, site).map(fileTarget) : [];
    },
  },
};
