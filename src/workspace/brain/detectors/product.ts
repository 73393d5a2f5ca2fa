import { clipped } from "../../../model/wording.js";
import { opening, proseOf, type Passage } from "../prose.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

const README = /^(?:\.github\/)?readme(?:\.(?:md|markdown|mdx|rst|adoc|txt))?$/i;
const INTRODUCTION =
  /^(?:about|overview|introduction|description|what(?:'s| is| it does)\b|purpose|summary)/i;
const NOT_ABOUT_THE_PRODUCT =
  /^[_*]?(?:looking for|note|warning|important|tip|see|read|visit|check out|click|join|please|if|and|docs|for (?:more|the)|you can|this (?:document|readme|branch))\b|\b(?:sponsor|donat|discord|badge|translations?|table of contents|bootstrapped with)|^[^.]*\b(?:above|below)\b|https?:|[|·•] .* [|·•]/i;
const DEFINITION = /^[^.!?]{0,100}?\b(?:is|are) (?:an?|the)\b/;
/** A heading that says what the product is. */
const SLOGAN =
  /^\s{0,8}(?:#{1,4} |<h[1-4][^<>]{0,80}>)(An? (?:[^\s<>[\]*]+ ){3,30}[^\s<>[\]*]+)(?:<\/h\d>)?\s*$/;
/** This early, "A router for …" introduces the product under any heading. */
const OPENING_LINES = 50;
const FEWEST_WORDS = 5;
const LONGEST = 600;

/** The README's introduction or, where it has none, the description of the main package. */
export async function detectProduct(survey: Survey): Promise<Proposal[]> {
  const found = (await fromReadme(survey)) ?? (await fromManifest(survey));
  return found
    ? [{ key: "product", part: "product", category: null, usefulness: "product", ...found }]
    : [];
}

type Found = Pick<Proposal, "text" | "evidence">;

async function fromReadme(survey: Survey): Promise<Found | undefined> {
  const readmes = await survey.read(survey.setupFiles.filter((path) => README.test(path)));
  for (const document of readmes.values()) {
    const passages = proseOf(document);
    const firstSection = document.lines.findIndex((line) => /^##\s|^<h2/.test(line));
    const candidates = passages.filter((_, at) => isIntroduction(passages, at, firstSection));
    // "Vite is a …" says more than the slogan above it.
    const passage =
      candidates.slice(0, 4).find(({ text }) => DEFINITION.test(text)) ?? candidates[0];
    if (!passage) {
      const position = document.lines
        .slice(0, OPENING_LINES)
        .findIndex((line) => SLOGAN.test(line));
      if (position < 0) continue;
      const text = SLOGAN.exec(document.lines[position]!)![1]!;
      return { text, evidence: [document.cite(position)] };
    }
    const sentences = opening(passage.text, LONGEST).replace(/(?<=[.!?]) [^.!?]*:$/, "");
    const items = passages.filter(({ leadIn }) => leadIn === sentences).map(({ text }) => text);
    const text = clipped(`${sentences} ${items.join("; ")}`, Math.max(LONGEST, sentences.length));
    return { text, evidence: [document.cite(passage.position)] };
  }
  return undefined;
}

/** The root's package, or the one that the others are named after: `axum` beside `axum-core`. */
async function fromManifest(survey: Survey): Promise<Found | undefined> {
  const described = survey.manifests.filter(({ digest }) => digest.description !== undefined);
  const main =
    described.find(({ folder }) => folder === "") ??
    described.find(({ digest: { name = "" } }) =>
      described.every(({ digest }) => digest.name?.includes(name)),
    );
  const document = main && (await survey.read([main.path])).get(main.path);
  if (!document) return undefined;
  const evidence = [document.citeBest((line) => /description|summary/i.test(line))];
  return { text: main.digest.description!, evidence };
}

function isIntroduction(passages: readonly Passage[], at: number, firstSection: number): boolean {
  const { kind, text, headings, position } = passages[at]!;
  const heading = headings.at(-1) ?? "";
  const isUnderTitle =
    position < firstSection ||
    (headings.length <= 1 && heading === (passages[0]!.headings[0] ?? ""));
  const words = text.split(" ").length + (text.match(/\p{scx=Han}/gu)?.length ?? 0) / 2;
  const isLeadIn = text.endsWith(":") && !/[.!?] /.test(text);
  return (
    kind === "paragraph" &&
    (isUnderTitle ||
      INTRODUCTION.test(heading) ||
      (position < OPENING_LINES && /^An? [^`]*$/.test(text))) &&
    words >= FEWEST_WORDS &&
    (!isLeadIn || (DEFINITION.test(text) && passages[at + 1]?.leadIn === text)) &&
    !NOT_ABOUT_THE_PRODUCT.test(text)
  );
}
