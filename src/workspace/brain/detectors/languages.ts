import type { IndexedFile } from "../../../model/files.js";
import { LANGUAGES } from "../../../model/languages.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

const SMALLEST_SHARE = 0.1;
/** One copied library must not decide the main language. */
const MOST_BYTES_A_FILE = 40_000;

/** By the bytes of the product's own code. The text holds no share, which every push would change. */
export async function detectLanguages(survey: Survey): Promise<Proposal[]> {
  const languages = new Map<string, { bytes: number; largest: IndexedFile }>();
  const headers = languageOfHeaders(survey);
  let total = 0;
  for (const id of survey.sources) {
    const file = survey.index.files[id]!;
    if (file.degraded === "too-large") continue;
    const { label } = LANGUAGES[file.path.endsWith(".h") ? headers : file.language];
    const { bytes, largest } = languages.get(label) ?? { bytes: 0, largest: file };
    const counted = Math.min(file.bytes, MOST_BYTES_A_FILE);
    languages.set(label, {
      bytes: bytes + counted,
      largest: file.bytes > largest.bytes ? file : largest,
    });
    total += counted;
  }
  const used = [...languages]
    .filter(([, { bytes }]) => bytes >= total * SMALLEST_SHARE && bytes > 0)
    .sort((left, right) => right[1].bytes - left[1].bytes);
  const documents = await survey.read(used.map(([, { largest }]) => largest.path));

  return used.map(([label, { largest }], rank) => {
    const [definition] = survey.index.definitions(survey.index.fileAt(largest.path)!);
    const document = documents.get(largest.path);
    return {
      key: `language ${label}`,
      part: "stack",
      category: "language",
      usefulness: "inventory",
      text:
        rank === 0 ? `${label} is the main language` : `Part of the code is written in ${label}`,
      listings: [{ folder: "", label: rank === 0 ? `${label} (main language)` : label }],
      evidence: document
        ? [definition ? document.cite(definition.line - 1) : document.citeBest()]
        : [],
    };
  });
}

/** A `.h` file is C or C++: whichever the project compiles more of. */
function languageOfHeaders({ index, sources, tests }: Survey): "c" | "cpp" {
  const compiled = [...sources, ...tests]
    .map((id) => index.files[id]!)
    .filter(({ path }) => !path.endsWith(".h"));
  const count = (wanted: string): number =>
    compiled.filter(({ language }) => language === wanted).length;
  return count("cpp") > count("c") ? "cpp" : "c";
}
