import type { IndexedFile } from "../../../model/files.js";
import { inverted, listAt, listsOf } from "../../../model/lists.js";
import { extensionOf, folderOf } from "../../../model/paths.js";
import { code } from "../../../model/wording.js";
import { lockfileKindOf } from "../../../engine/manifests/lockfiles.js";
import type { Proposal } from "../proposal.js";
import { BUILD_WRAPPER, firstOfEach, MIGRATIONS, type Survey } from "../survey.js";

const TRANSLATIONS = /^(?:.*\/)?(?:locales?|translations|i18n|lang|gettext)\//;
/** A pattern could not name such a path. */
const WILDCARD = /[*?{,\\]/;
/** It follows every kind of change, so its tie to one file is chance. */
const CHANGELOG =
  /(?:^|\/)(?:change(?:log|s)|history|news|release[_-]notes)(?:\.(?:md|rst|txt))?$/i;
const RETIRED = /(?:^|\/)(?:old|legacy|archived?|deprecated)[_/-]/i;
const LEADING_ROLES = new Set(["source", "data"]);
/** A sweep over many files shows no tie between two of them. */
const MOST_FILES_A_COMMIT = 12;
const FEWEST_COMMITS = 10;
/** Files of one folder change together for many reasons. */
const FEWEST_OF_NEIGHBOURS = 20;
const SMALLEST_SHARE = 0.8;
/** What changes in many commits anyway is nobody's companion. */
const LARGEST_SHARE_OF_ALL = 0.3;
const MOST_PROPOSALS = 5;

/** Migrations and translations count by their folder, as a change adds or picks any of its files. */
function unitOf({ path }: IndexedFile): string {
  return (MIGRATIONS.exec(path) ?? TRANSLATIONS.exec(path))?.[0] ?? path;
}

/** What nearly always changes along with something else, of old and lately. */
export function detectCompanions({ index }: Survey): Promise<Proposal[]> {
  const { history, files, commit } = index;
  const examples = new Map(files.map((file) => [unitOf(file), file]));
  const units = [...examples.keys()];
  const numbers = new Map(units.map((unit, number) => [unit, number]));
  const unitByFile = files.map((file) => numbers.get(unitOf(file))!);
  const unitsByCommit = listsOf(
    Array.from({ length: history.length }, (_, at) => [
      ...new Set(listAt(history.changedFiles, at).map((file) => unitByFile[file]!)),
    ]),
  );
  const commitsByUnit = inverted(unitsByCommit, units.length);

  const ties = units.flatMap((unit, number) => {
    const commits = [...listAt(commitsByUnit, number)];
    if (commits.length < FEWEST_COMMITS || !canLead(unit, examples.get(unit)!)) return [];
    const counts = new Map<number, number>();
    for (const at of commits.filter(
      (each) => listAt(unitsByCommit, each).length <= MOST_FILES_A_COMMIT,
    )) {
      for (const other of listAt(unitsByCommit, at))
        counts.set(other, (counts.get(other) ?? 0) + 1);
    }
    return [...counts].flatMap(([other, count]) => {
      const companion = units[other]!;
      if (count < Math.max(FEWEST_COMMITS / 2, commits.length / 4) || isObvious(unit, companion))
        return [];
      const ofOther = new Set(listAt(commitsByUnit, other));
      const shared = commits.filter((at) => ofOther.has(at));
      const holds = (some: number[]): boolean =>
        some.filter((at) => ofOther.has(at)).length >= some.length * SMALLEST_SHARE;
      // A migration or a translation makes a commit large. Between two files, a sweep proves nothing.
      const telling = [unit, companion].some((each) => each.endsWith("/")) ? shared.length : count;
      const isStrong =
        telling >=
          (folderOf(unit) === folderOf(companion) ? FEWEST_OF_NEIGHBOURS : FEWEST_COMMITS) &&
        holds(commits) &&
        holds(commits.slice(0, FEWEST_COMMITS)) &&
        ofOther.size - shared.length <= (history.length - commits.length) * LARGEST_SHARE_OF_ALL;
      return isStrong ? { unit, companion, shared, all: commits.length } : [];
    });
  });

  // Two misses are assumed, so that 41 of 44 stands before 10 of 10.
  ties.sort(
    (left, right) => right.shared.length / (right.all + 2) - left.shared.length / (left.all + 2),
  );
  const pairs = firstOfEach(
    ties,
    ({ unit, companion }) => [folderOf(unit), folderOf(companion)].sort().join("\n"),
    1,
  );
  const varied = firstOfEach(
    firstOfEach(pairs, ({ unit }) => unit, 1),
    ({ companion }) => companion,
    1,
  );
  return Promise.resolve(
    varied.slice(0, MOST_PROPOSALS).map(({ unit, companion, shared, all }) => ({
      key: `companion ${unit} ${companion}`,
      part: "standards",
      category: "Changes that go together",
      usefulness: "checks",
      folder: folderOf(unit),
      text: `A change to ${code(unit)} comes with ${MIGRATIONS.test(companion) ? "a migration in" : "a change to"} ${code(companion)}, in ${shared.length} of ${all} commits`,
      companion: { paths: [`/${unit}`], companions: [`/${companion}`] },
      evidence: [unit, companion].map((each, position) => {
        const at = shared[position]!;
        const file = listAt(history.changedFiles, at).find((id) => unitOf(files[id]!) === each)!;
        const quote = `changed together in ${history.id(at).slice(0, 7)}: ${history.subject(at)}`;
        return { path: files[file]!.path, line: 1, commit, quote };
      }),
    })),
  );
}

function canLead(unit: string, { role, origin, manifestFormat }: IndexedFile): boolean {
  const isWritten = origin === "own" && LEADING_ROLES.has(role) && manifestFormat === undefined;
  if (RETIRED.test(unit) || BUILD_WRAPPER.test(unit)) return false;
  return MIGRATIONS.test(unit) || (isWritten && !TRANSLATIONS.test(unit));
}

/** A lockfile follows by itself, and files of data that lie side by side are saved by one tool. */
function isObvious(unit: string, companion: string): boolean {
  const areAlike =
    folderOf(unit) === folderOf(companion) && extensionOf(unit) === extensionOf(companion);
  return (
    unit === companion ||
    WILDCARD.test(unit + companion) ||
    lockfileKindOf(companion) !== undefined ||
    CHANGELOG.test(companion) ||
    RETIRED.test(companion) ||
    (areAlike && /\.(?:json|ya?ml|pot?|xml|properties|resx|svg)$/.test(unit))
  );
}
