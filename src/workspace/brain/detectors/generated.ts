import { lockfileKindOf } from "../../../engine/manifests/lockfiles.js";
import { originOfPath } from "../../../model/file-roles.js";
import { commonFolder, folderOf, isInside } from "../../../model/paths.js";
import { code, listed } from "../../../model/wording.js";
import type { Document } from "../document.js";
import type { Evidence, Proposal } from "../proposal.js";
import { firstOfEach, MIGRATIONS, placeOf, type Survey } from "../survey.js";

const HEADER_LINES = 12;
/** A scaffold also says that it was generated, and is then edited by hand. */
const NOT_BY_HAND =
  /\b(?:do not|don't|should not) (?:\w+ )?(?:edit|modify|change|make)|auto-?generated|automatically generated|@generated|overwritten/i;
const MAKER =
  /generated (?:\w+ly |file )?(by|with|using|via|from) (?:running |the (?=`))?(?!a tool)(`[^`]{2,80}`|(?:[\w@'"]|\.\/).{1,80}?)(?=[.,;:!]? *(?:$|do not|-->|\*\/)|[.,;:!] | \(| -+ | v?\d| (?:based )?on )/i;
const COMMAND =
  /\bre-?generate(?: it| this file)?,? (?:with|using|by running|run):? `?([\w.][^`]{2,80}?)`?\.?\s*$/i;
const MOST_FILES = 200;
const MOST_A_FOLDER = 8;
const MOST_NAMED = 3;
const MOST_PROPOSALS = 6;

/** The files that a tool writes, by the tool that their headers name. */
export async function detectGeneratedFiles(survey: Survey): Promise<Proposal[]> {
  const { files } = survey.index;
  const generated = files
    .filter(({ origin, degraded }) => origin === "generated" && degraded === undefined)
    .map(({ path }) => path)
    .filter(
      (path) =>
        !lockfileKindOf(path) && originOfPath(path) !== "vendored" && !MIGRATIONS.test(path),
    )
    .filter((path) => ![null, "fixture", "example"].includes(placeOf(folderOf(path))));
  const sample = firstOfEach(generated, folderOf, MOST_A_FOLDER).slice(0, MOST_FILES);
  const byMaker = new Map<string, { paths: string[]; evidence: Evidence }>();
  for (const document of (await survey.read(sample)).values()) {
    const notice = noticeOf(document);
    if (!notice) continue;
    const group = byMaker.get(notice.maker) ?? { paths: [], evidence: notice.evidence };
    byMaker.set(notice.maker, group);
    group.paths.push(document.path);
  }

  const largest = [...byMaker].sort(
    ([, left], [, right]) => right.paths.length - left.paths.length,
  );
  return largest.slice(0, MOST_PROPOSALS).map(([maker, { paths, evidence }]) => {
    const folder = commonFolder(paths);
    const inside = files.filter(({ path }) => isInside(folder, path));
    const isShared = largest.some(
      ([other, group]) => other !== maker && group.paths.some((path) => isInside(folder, path)),
    );
    const isWhole =
      paths.length > 1 && !isShared && inside.every(({ origin }) => origin === "generated");
    const names = paths
      .toSorted((left, right) => left.length - right.length)
      .slice(0, MOST_NAMED)
      .map(code);
    const subject = isWhole
      ? `The files in ${code(`${folder}/`)}`
      : listed(paths.length > MOST_NAMED ? [...names, "others"] : names);
    return {
      key: `generated ${maker || folder}`,
      part: "standards",
      category: "Generated files",
      usefulness: "upkeep",
      folder,
      text: `${subject} ${paths.length > 1 ? "are" : "is"} generated${maker}, and not edited by hand`,
      evidence: [evidence],
    };
  });
}

function noticeOf(document: Document): { maker: string; evidence: Evidence } | undefined {
  const header = document.lines.slice(0, HEADER_LINES);
  if (![NOT_BY_HAND, /generat/i].every((sign) => header.some((line) => sign.test(line))))
    return undefined;
  const told = header.findIndex((line) => COMMAND.test(line));
  if (told >= 0)
    return {
      maker: ` by ${code(COMMAND.exec(header[told]!)![1]!)}`,
      evidence: document.cite(told),
    };
  const named = header.findIndex((line) => MAKER.test(line));
  const [, how, who] = MAKER.exec(header[named] ?? "") ?? [];
  return {
    maker: who ? ` ${how!.toLowerCase()} ${who}` : "",
    evidence: document.cite(who ? named : header.findIndex((line) => NOT_BY_HAND.test(line))),
  };
}
