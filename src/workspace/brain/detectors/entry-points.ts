import type { FileId } from "../../../model/files.js";
import { joinPath, nameOf } from "../../../model/paths.js";
import { code } from "../../../model/wording.js";
import type { Proposal } from "../proposal.js";
import { shallowestFirst, type Survey } from "../survey.js";

/** Where programs usually start, and the line that proves it. */
const PROGRAMS: readonly (readonly [file: RegExp, line: RegExp])[] = [
  [/(?:^|\/)main\.go$/, /^func main\(/],
  [/(?:^|\/)src\/(?:main|bin\/[^/]+(?:\/main)?)\.rs$/, /\bfn main\(/],
  [/(?:Application|Main|App)\.(?:java|kt)$/, /static void main\(|^fun main\(/],
  [/(?:^|\/)Program\.cs$/, /\bMain\(|\.CreateBuilder\(/],
  [
    /(?:^|\/)(?:__main__|manage|main|app|server)\.py$/,
    /^if __name__ == .__main__|^\w+ = (?:FastAPI|Flask)\(/,
  ],
  [/(?:^|\/)main\.(?:c|cc|cpp)$/, /^int main\(/],
  [/(?:^|\/)config\.ru$/, /^run /],
  [
    /(?:^|\/)(?:main|index|server|app)\.[cm]?[jt]sx?$/,
    /\.listen\(|createRoot\(|createApp\(|NestFactory\.create/,
  ],
];

const SIDE_TOOL = /(?:^|\/)(?:testing|dev|tools|scripts|hack)\//;
const MOST_CANDIDATES = 60;
const MOST_PROGRAMS = 3;
const MOST_PACKAGES = 4;

export async function detectEntryPoints(survey: Survey): Promise<Proposal[]> {
  return [...(await declaredEntries(survey)), ...(await programs(survey))];
}

function proposalOf(path: string, text: string, evidence: Proposal["evidence"]): Proposal {
  return {
    key: `entry ${path}`,
    part: "architecture",
    category: null,
    usefulness: "layout",
    text,
    evidence,
  };
}

/** Only entries that are files of the repository: one in an unbuilt `dist/` helps nobody, nor does an index. */
async function declaredEntries(survey: Survey): Promise<Proposal[]> {
  const declared = survey.manifests
    .flatMap((manifest) =>
      (manifest.digest.name === undefined ? [] : (manifest.digest.entries ?? [])).flatMap(
        (entry) => {
          const path = joinPath(manifest.folder, entry);
          const isTelling = path !== undefined && !nameOf(path).startsWith("index.");
          return isTelling && survey.index.fileAt(path) !== undefined
            ? { manifest, entry, path }
            : [];
        },
      ),
    )
    .slice(0, MOST_PACKAGES);
  const documents = await survey.read(declared.map(({ manifest }) => manifest.path));
  return declared.flatMap(({ manifest, entry, path }) => {
    const document = documents.get(manifest.path);
    const position = document?.find((line) => line.includes(entry)) ?? -1;
    if (!document || position < 0) return [];
    const text = `${code(path)} is an entry point of ${code(manifest.digest.name!)}`;
    return proposalOf(path, text, [document.cite(position)]);
  });
}

async function programs(survey: Survey): Promise<Proposal[]> {
  // A file that others import is a library's, whatever it is called.
  const isStart = (id: FileId): boolean =>
    !/\.[cm]?[jt]sx?$/.test(nameOf(survey.pathOf(id))) || survey.index.linksTo(id).length === 0;
  const candidates = survey.sources
    .filter((id) => PROGRAMS.some(([file]) => file.test(survey.pathOf(id))) && isStart(id))
    .map((id) => survey.pathOf(id))
    .filter((path) => !SIDE_TOOL.test(path));
  const documents = await survey.read(shallowestFirst(candidates).slice(0, MOST_CANDIDATES));
  return [...documents.values()]
    .flatMap((document) => {
      const [, line] = PROGRAMS.find(([file]) => file.test(document.path))!;
      const position = document.find((each) => line.test(each));
      const text = `A program starts in ${code(document.path)}`;
      return position < 0 ? [] : proposalOf(document.path, text, [document.cite(position)]);
    })
    .slice(0, MOST_PROGRAMS);
}
