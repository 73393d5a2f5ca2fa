// The symbols whose uses a section lists: those that the request names, and a plain best match.
import type { UsesElsewhere } from "../../model/answers.js";
import type { Definition } from "../../model/facts.js";
import type { FileId } from "../../model/files.js";
import { remembered, rememberedByFile } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { Links } from "../between/links.js";
import { usesElsewhere } from "../between/references.js";
import type { NamedRepository, SelectedDefinition, Selection } from "../selection/selection.js";
import { Binder } from "../symbols/binder.js";
import { candidatesOrNone } from "../symbols/lookup.js";
import { type Uses, usesOf, usesOfSought } from "../symbols/uses.js";
import type { Focus } from "./focus.js";

interface Site {
  readonly repository: NamedRepository;
  readonly file: FileId;
  readonly definition: Pick<Definition, "name" | "parent" | "line">;
}

export interface Subject extends Site, Uses {
  /** Among the request's symbols; in a task about its uses, a short task or a long one; or the best match. */
  readonly why: "asked" | "sought" | "named" | "mentioned" | "best";
  /** Other things of the same name, whose uses were not looked for. */
  readonly namesakes: number;
  /** Its uses in the workspace's other repositories. */
  readonly elsewhere?: readonly UsesElsewhere[];
}

export interface Subjects {
  readonly found: readonly Subject[];
  /** How many of the request's symbols were too many to look for. */
  readonly unsearched: number;
}

export const NO_SUBJECTS: Subjects = { found: [], unsearched: 0 };

const MOST_ASKED = 12;
const MOST_NAMESAKES = 3;

const MOST_REMEMBERED_FILES = 100;

/** An agent asks again and again about one task, and tasks name the same few central symbols. */
const usesIn = rememberedByFile(
  (index: RepositoryIndex, file) =>
    remembered((definition: Definition) => usesOf(index, file, definition)),
  MOST_REMEMBERED_FILES,
);

export function subjectsOf(
  repositories: readonly NamedRepository[],
  symbols: readonly string[],
  selection: Selection,
  { confidence, definitions, inTask }: Focus,
): Subjects {
  const asked = [...new Set(symbols)];
  const found: Subject[] = [];
  const isNew = (site: Site): boolean => !found.some((each) => areOne(each, site));
  const add = (selected: SelectedDefinition, why: Subject["why"]): void => {
    const { repository, file } = selected.file;
    const site = { repository, file, definition: selected.definition };
    if (!isNew(site)) return;
    found.push({ ...site, ...usesIn(repository.index, file)(site.definition), why, namesakes: 0 });
  };

  for (const symbol of asked.slice(0, MOST_ASKED))
    found.push(...askedFor(repositories, symbol, selection).filter(isNew));
  const why = inTask.isAboutUses ? "sought" : inTask.isShort ? "named" : "mentioned";
  for (const named of inTask.definitions) add(named, why);
  if (confidence === "plain") add(definitions[0]!, "best");
  const links = new Links(repositories);
  const joined = found.map((each) => ({
    ...each,
    elsewhere: usesElsewhere(links, each, each.definition),
  }));
  return { found: joined, unsearched: Math.max(0, asked.length - MOST_ASKED) };
}

function areOne(left: Site, right: Site): boolean {
  const [one, other] = [left.definition, right.definition];
  return (
    left.repository === right.repository &&
    left.file === right.file &&
    one.name === other.name &&
    one.parent === other.parent
  );
}

/** Of namesakes, those in the best files. */
function askedFor(
  repositories: readonly NamedRepository[],
  symbol: string,
  { files }: Selection,
): Subject[] {
  const rankOf = (site: Site): number => {
    const at = files.findIndex(
      ({ repository, file }) => repository === site.repository && file === site.file,
    );
    return at < 0 ? files.length : at;
  };
  const meanings = repositories
    .flatMap((repository) => {
      const binder = new Binder(repository.index);
      return candidatesOrNone(binder, symbol).map((candidate) => {
        const { file, definition } = candidate.sites[0]!;
        return { binder, candidate, site: { repository, file, definition } };
      });
    })
    .sort((left, right) => rankOf(left.site) - rankOf(right.site));
  const searched = meanings.slice(0, MOST_NAMESAKES);
  return searched.map(({ binder, candidate, site }, at) => ({
    ...site,
    ...usesOfSought(binder, candidate),
    why: "asked",
    namesakes: at === searched.length - 1 ? meanings.length - searched.length : 0,
  }));
}
