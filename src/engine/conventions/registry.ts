import type { Linkage, Mention, SourceFacts } from "../../model/facts.js";
import type { LanguageId } from "../../model/languages.js";
import type { Link, Resolution, UnresolvedImport } from "../../model/links.js";
import { append } from "../../model/lists.js";
import type { RouteFact } from "../../model/routes.js";
import type { RepositoryView } from "../languages/language.js";
import { sharedName } from "../languages/mentions.js";
import { type Found, outlineOf } from "../languages/outline.js";
import { COMPUTED } from "../languages/targets.js";
import { ALIASES } from "./aliases.js";
import { ANGULAR } from "./angular.js";
import { BUNDLERS } from "./bundlers.js";
import type { Code, Reader } from "./code.js";
import type { Convention, Row } from "./convention.js";
import { DJANGO } from "./django.js";
import { computed } from "./expressions.js";
import { GO_TEMPLATES } from "./go-templates.js";
import { HTML } from "./html.js";
import { JINJA } from "./jinja.js";
import { LARAVEL } from "./laravel.js";
import { NUXT } from "./nuxt.js";
import { PHOENIX } from "./phoenix.js";
import { RAILS_VIEWS } from "./rails-views.js";
import { RAILS } from "./rails.js";
import { HTTP_ROUTES } from "./routes/registry.js";
import { codeLineFinder, RouteWriter } from "./routes/writer.js";

const CONVENTIONS: readonly Convention[] = [
  ALIASES,
  ANGULAR,
  BUNDLERS,
  DJANGO,
  GO_TEMPLATES,
  HTML,
  JINJA,
  LARAVEL,
  NUXT,
  PHOENIX,
  RAILS,
  RAILS_VIEWS,
  ...HTTP_ROUTES,
];

const ROWS = new Map(CONVENTIONS.flatMap((rows) => Object.entries(rows)));
const ROWS_BY_LANGUAGE = new Map<LanguageId, [form: string, row: Row][]>();
for (const entry of ROWS) for (const id of entry[1].languages) append(ROWS_BY_LANGUAGE, id, entry);

/** No path or name is longer. */
const LONGEST_NAME = 500;
/** Of one row in one file. Reading a match may take a search of the text. */
const MOST_MATCHES = 2_000;

export function hasConventions(language: LanguageId): boolean {
  return ROWS_BY_LANGUAGE.has(language);
}

/** The facts that a file's language gave, with what frameworks read into the same text. */
export function withConventions(
  facts: SourceFacts,
  text: string,
  language: LanguageId,
): SourceFacts {
  const codes = new Map<Reader, Code>();
  const mentions = new Map<string, Mention>();
  const shared = new Set<string>();
  const blocks: Found[] = [];
  let routes: RouteFact[] = [];
  const lineAt = codeLineFinder(text, language);
  for (const [form, row] of ROWS_BY_LANGUAGE.get(language) ?? []) {
    if (text.search(row.pattern) < 0 || row.wanted?.(text, language) === false) continue;
    const code = codes.get(row.reader) ?? row.reader(text, language);
    codes.set(row.reader, code);
    for (const block of row.outline?.(code.text, language) ?? []) blocks.push(block);
    if (row.routes) {
      const writer = new RouteWriter(code, language, facts, lineAt);
      row.routes(writer);
      routes = routes.concat(writer.routes);
      continue;
    }
    let count = 0;
    for (const groups of code.text.matchAll(row.pattern)) {
      if (code.bare[groups.index] !== code.text[groups.index]) continue;
      if (++count > MOST_MATCHES) {
        mentions.set(form, { form, ...computed(`all after the first ${MOST_MATCHES} (${form})`) });
        break;
      }
      const end = groups.index + groups[0].length;
      for (const named of row.read?.({ code, groups, end, facts }) ?? []) {
        if (named.name.length > LONGEST_NAME) continue;
        mentions.set(JSON.stringify([form, named]), { form, ...named });
        if (row.shared) shared.add(sharedName(form, row.shared === "by-name" ? named.name : ""));
      }
      if (row.once) break;
    }
  }
  const { definitions, linkage } = facts;
  if (mentions.size + blocks.length + routes.length === 0) return facts;
  return {
    definitions: [...definitions, ...outlineOf(text, blocks)].sort((a, b) => a.line - b.line),
    linkage: {
      ...linkage,
      declares: [...linkage.declares, ...shared],
      ...(mentions.size > 0 && { mentions: [...mentions.values()] }),
      ...(routes.length > 0 && { routes }),
    },
  };
}

export function followMentions(
  path: string,
  { mentions = [] }: Linkage,
  repository: RepositoryView,
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const site = { path, repository };
  for (const mention of mentions) {
    const row = ROWS.get(mention.form)!;
    if (row.follow === undefined || row.applies?.(site) === false) continue;
    for (const target of mention.computed ? [COMPUTED] : row.follow(mention, site)) {
      if (target.kind === "file")
        links.push({ to: target.path, kind: row.kind ?? "convention", reach: "direct" });
      else if (target.kind === "unresolved")
        unresolved.push({ specifier: mention.name, reason: target.reason });
    }
  }
  return { links, unresolved };
}
