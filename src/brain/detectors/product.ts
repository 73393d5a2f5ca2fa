import { opening, passagesOf, type Passage } from "../prose.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

const README = /^(?:\.github\/)?readme(?:\.(?:md|markdown|mdx|rst|adoc|txt))?$/i;
const INTRODUCTION =
  /^(?:about|overview|introduction|description|what(?:'s| is)\b|purpose|summary)/i;
const NOT_ABOUT_THE_PRODUCT =
  /^(?:note|warning|important|tip|see|read|visit|check out|click|join|please|if you|for (?:more|the)|you can|this (?:document|readme|branch))\b|\b(?:sponsor|donat|discord|badge|translations?|table of contents|bootstrapped with)|https?:|[|·•] .* [|·•]/i;
const FEWEST_WORDS = 5;
const LONGEST = 600;

/** The README's introduction or, where it has none, the root manifest's description. */
export async function detectProduct(survey: Survey): Promise<Proposal[]> {
  const proposal = { key: "product", part: "product", category: null } as const;
  const readmes = await survey.read(survey.setupFiles.filter((path) => README.test(path)));
  for (const document of readmes.values()) {
    const passages = passagesOf(document);
    const introduction = passages.filter((passage) => isIntroduction(passage, passages[0]!));
    // "Vite is a …" says more than the slogan above it.
    const passage =
      introduction
        .slice(0, 3)
        .find(({ text }) => /^.{0,100}?\b(?:is|are) (?:an?|the)\b/.test(text)) ?? introduction[0];
    if (!passage) continue;
    const text = opening(passage.text, LONGEST).replace(/(?<=[.!?]) [^.!?]*:$/, "");
    return [{ ...proposal, text, evidence: [document.cite(passage.position)] }];
  }

  const described = survey.manifests.find(
    ({ folder, digest }) => folder === "" && digest.description,
  );
  const document = described && (await survey.read([described.path])).get(described.path);
  if (!document) return [];
  const evidence = [document.citeBest((line) => /description|summary/i.test(line))];
  return [{ ...proposal, text: described.digest.description!, evidence }];
}

function isIntroduction({ kind, text, headings }: Passage, first: Passage): boolean {
  const heading = headings.at(-1) ?? "";
  const isUnderTitle =
    headings.length <= 1 && (first.headings.length === 0 || heading === first.headings[0]);
  const words = text.split(" ").length + (text.match(/\p{scx=Han}/gu)?.length ?? 0) / 2;
  const isLeadIn = text.endsWith(":") && !/[.!?] /.test(text);
  return (
    kind === "paragraph" &&
    (isUnderTitle || INTRODUCTION.test(heading)) &&
    words >= FEWEST_WORDS &&
    !isLeadIn &&
    !NOT_ABOUT_THE_PRODUCT.test(text)
  );
}
