import { createHash } from "node:crypto";
import { wordsOf } from "../../../engine/terms/terms.js";
import { nameOf } from "../../../model/paths.js";
import type { BrainPart } from "../../../protocol/rules/brain-parts.js";
import type { Document } from "../document.js";
import type { Proposal } from "../proposal.js";
import { opening, proseOf, type Passage } from "../prose.js";
import { RULE_FILE, reachOf } from "../rule-files.js";
import { type Survey, firstOfEach } from "../survey.js";

type Genre = "agents" | "security" | "architecture" | "problems" | "general" | "upkeep";

const EXTENSION = String.raw`\.(?:md|markdown|rst|adoc|txt)$`;
const document = (names: string): RegExp =>
  new RegExp(`^(?:\\.github/|docs?/)?(?:${names})${EXTENSION}`, "i");

const DOCUMENTS: readonly (readonly [RegExp, Genre])[] = [
  [RULE_FILE, "agents"],
  [document("security"), "security"],
  [document("architecture|design"), "architecture"],
  [document("known[_-]?(?:issues|problems|bugs)|limitations"), "problems"],
  [/^readme(?:\.(?:md|markdown|rst|adoc|txt))?$/i, "general"],
  [document("contributing|development|style(?:[_-]?guide)?|conventions"), "general"],
  [/^(?:[^/.]+\/){1,2}readme\.md$/i, "upkeep"],
];

/** What a section is about, by its heading. Only rules are taken from one marked so. */
const SECTIONS: readonly (readonly [RegExp, BrainPart, "rules" | "statements"])[] = [
  [
    /\bknown (?:issues|problems|bugs|limitations)|^(?:current )?limitations|^caveats|^gotchas|pitfalls|tech(?:nical)? debt/i,
    "problems",
    "statements",
  ],
  [/\bdata ?flow|request (?:flow|lifecycle)|^how it works/i, "data_flow", "statements"],
  [
    /\barchitecture\b|^(?:system )?design$|(?:project|repo(?:sitory)?|code(?:base)?|directory|monorepo) (?:structure|layout|organi[sz]ation)/i,
    "architecture",
    "statements",
  ],
  [
    /\b(?:business|product|legal) (?:rules|constraints|requirements)|^constraints|^compliance|^non-goals/i,
    "constraints",
    "statements",
  ],
  [/\bsecurity\b/i, "security", "rules"],
  [/^(?:team )?preferences/i, "preferences", "statements"],
  [
    /\b(?:cod(?:e|ing)) (?:style|standards?|conventions?|guidelines)|^(?:conventions|style(?: guide)?)$/i,
    "standards",
    "rules",
  ],
];

const HARD_RULE =
  /\b(?:must|shall|forbidden|prohibited|mandatory|not (?:allowed|permitted|accepted)|under no circumstances)\b|(?:^|[.:;,!–—-] |\b(?:and|but|please|should) )(?:never|always|do not|don['’]t)\b/i;
/** An order opens a sentence. "Provides a proxy to avoid tracking" gives none. */
const RULE =
  /\bshould(?:n['’]t)?\b|\b(?:is|are) (?:required|preferred)\b|(?:^|[.:;!] |^(?:if|when|before|after|for|in)\b[^.]{1,200}, )(?:please )?(?:use|keep|write|run|add|validate|ensure|follow|avoid|prefer|favou?r|make sure|put|place|name|wrap|update|include|create|define|handle|return|throw|treat|check|import|mock|escape|sanitize|ask|stick|leave|remove|document|regenerate|reuse|refuse)(?= [^=:-])/i;
/** In a list these open a rule too. */
const LISTED_RULE = /^(?:no|only|all|every) /i;
/** "Import Jobs: …" names a thing, and orders nothing. */
const LABEL = /^[A-Z][\w-]*(?: [A-Z][\w-]*){1,3}: /;
/** "`sidekiq` - Background jobs" describes one. */
const GLOSS = /^`[^`]+`(?::| [-–—]) [^.;]*\.?$/;
const HOW_IT_WORKS = /^how it works/i;
/** What must be done again after a change, or never by hand. */
const UPKEEP =
  /\b(?:re-?generate|migration|revision)\b[^.]{0,120}\b(?:whenever|(?:every|each) time|after (?:you )?(?:chang|edit|modif))|\bgenerated\b.{0,200}\bnot (?:be )?(?:edit|modif)/i;
/** Under these a document speaks to users and reporters, and not of how code is written. */
const NOT_FOR_CODE = /\b(?:features?|report\w*|disclos\w+|scope|bount\w+|supported|exclusions?)\b/i;
/** "Import from a file" is here something that users can do. */
const FEATURES = /\b(?:features|capabilities|functionality)\b/i;
const TO_REPORTERS =
  /\b(?:report\w*|bount\w+|CVEs?|disclos\w+|e-?mail|advisor\w+|issues?|research\w*|vulnerabilit\w+|we|us|our|please|your?)\b/i;
const TO_OPERATORS = /\b(?:when using|recommend\w*|deploy\w*|behind|latest version)\b/i;
const OF_DISCLOSURE = /\b(?:report(?:s|ed|ing|ers?)?|disclos\w+|research\w*|bount\w+)\b/i;
const HOW_TO_REPORT =
  /\b(?:report|disclos)\w*\b.*\b(?:vulnerab|security)|\b(?:vulnerab|security).*\b(?:report|disclos|privately)/i;
const ABOUT_SECURITY =
  /\b(?:secrets?|vulnerabilit\w+|sanitiz\w+|(?:sql|command|prompt) injection|xss|csrf|traversal|encrypt\w*|pii|personal data|card numbers?|untrusted)\b|\b(?:commit|log|print|expose|store|hard-?code|leak|share|hash|rotate)\b[^.;]{0,60}\b(?:credentials?|passwords?|api keys?|sensitive)\b/i;
/** "Paths / Security" holds rules of both kinds. */
const SHARED_HEADING = /(?: and|[&/,]) ?security/i;
/** What a passage is about shows this early. */
const SUBJECT_CHARACTERS = 200;
const NEGATIVE_HEADING =
  /\b(?:don'?ts?|do not|never|avoid|not|non-goals|out of scope|forbidden|mistakes|anti-?patterns?)\b/i;
const CONDITION = /^(?:if|when|in case|before|after|unless)\b|\breview/i;
/** Its list is the steps of one procedure, and none of them holds alone. */
const RECIPE = /^(?:how to|adding|creating|to add|to create|add an?|create an?)\b/i;
/** It points elsewhere, or at something that the passage alone does not hold. */
const NOT_SELF_CONTAINED =
  /:$|\?$|^(?:see|read|refer to|for (?:more|details|example)|this(?! (?:project|repo|codebase|app|package))|these|that|it(?!(?:['’]s| is) (?:\w+ )?(?:mandatory|important|required|forbidden|essential|critical))|they|all (?:must|should)|(?:always )?run (?:this |it )?(?:after|before|when)|otherwise|then|also|however|but|and|so|furthermore|another|there are|the (?:first|second|third|last|other))\b|\b(?:below|above|the following|as follows|here)\b\W*$|\b(?:diagram|figure|read this|of these commands|this (?:document|section|file|guide|rule))\b/i;

/** Here a section's later paragraphs lean on its first, and make no sense alone. */
const ESSAY_PARTS = new Set<BrainPart>(["architecture", "data_flow"]);

const FEWEST_WORDS = 3;
const LONGEST = 500;
/** A list that runs past this is cut, and shows it. */
const LONGEST_LIST = 1_200;
const MOST_A_SECTION = 6;
const MOST_A_PART = 10;
const MOST_RULES = 40;
const ECHO_SHARE = 0.85;
const MOST_FILES = 60;
/** The rest of the hard rules wait until the other things that a newcomer needs are said. */
const MOST_LEADING_RULES = 4;

/** What the README, AGENTS.md, SECURITY.md and their like state, in their own words. */
export async function detectGuidance(survey: Survey): Promise<Proposal[]> {
  const found = DOCUMENTS.map(async ([pattern, genre]) => {
    const documents = await survey.readNamed(pattern, MOST_FILES);
    return documents.flatMap((each) => statementsOf(each, genre));
  });
  // CLAUDE.md is often a copy of AGENTS.md.
  const distinct = firstOfEach((await Promise.all(found)).flat(), ({ key }) => key, 1);
  const hard = distinct.filter(({ usefulness }) => usefulness === "hard rule");
  const rules = [...hard, ...distinct.filter(({ usefulness }) => usefulness === "rule")];
  const others = distinct.filter(({ usefulness }) => !usefulness.endsWith("rule"));
  return [
    ...withoutEchoes(rules).map((rule, position) =>
      position < MOST_LEADING_RULES ? rule : { ...rule, usefulness: "rule" as const },
    ),
    ...firstOfEach(others, ({ part }) => part, MOST_A_PART),
  ];
}

/** The first rules of each folder. A project with a file for each client says each rule in several ways. */
function withoutEchoes(rules: readonly Proposal[]): Proposal[] {
  const byFolder = new Map<string, { path: string; words: Set<string> }[]>();
  return rules.filter(({ folder = "", text, evidence }) => {
    const kept = byFolder.get(folder) ?? [];
    if (kept.length === MOST_RULES) return false;
    const { path } = evidence[0]!;
    const words = new Set(wordsOf(text.toLowerCase()));
    const isEcho = kept.some((other) => {
      const shared = [...words].filter((word) => other.words.has(word)).length;
      return other.path !== path && shared >= Math.max(words.size, other.words.size) * ECHO_SHARE;
    });
    if (!isEcho) byFolder.set(folder, [...kept, { path, words }]);
    return !isEcho;
  });
}

function statementsOf(source: Document, genre: Genre): Proposal[] {
  const { folder, opening: scope } =
    genre === "agents" || genre === "upkeep" ? reachOf(source) : { folder: "", opening: "" };
  const passages = joinedLists(proseOf(source));
  // "Don't access data that isn't yours" stands among other words to researchers.
  const toReporters = new Set(
    passages.filter(({ text }) => OF_DISCLOSURE.test(text)).map(({ headings }) => headings.at(-1)),
  );
  const found = passages.flatMap((passage) => {
    if (genre === "security" && passage.kind === "item" && toReporters.has(passage.headings.at(-1)))
      return [];
    const words = standaloneText(passage);
    const [part, usefulness] = kindOf(passage, words, genre) ?? [];
    const isTooShort = words.split(" ").length < FEWEST_WORDS;
    if (!part || !usefulness || isTooShort || NOT_SELF_CONTAINED.test(words)) return [];
    // "Sends the mail" and "Status: deprecated" are about what their heading names.
    const isAboutHeading =
      usefulness === "statement" &&
      passage.headings.length > 2 &&
      !words.startsWith(`${passage.headings.at(-1)}:`);
    const text = scope + (isAboutHeading ? `${passage.headings.at(-1)}: ` : "") + words;
    const heading = passage.headings.length > 1 ? passage.headings.at(-1)! : nameOf(source.path);
    const proposal: Proposal = {
      // The words are the subject: a rule that is reworded is another rule.
      key: `statement ${createHash("sha1").update(wordsOf(text.toLowerCase()).join(" ")).digest("hex")}`,
      part,
      category: part === "standards" ? heading : null,
      text,
      evidence: [source.cite(passage.position)],
      usefulness,
      folder,
    };
    return { proposal, heading, isEssay: passage.kind === "paragraph" && ESSAY_PARTS.has(part) };
  });
  const openers = new Set(firstOfEach(found, ({ heading }) => heading, 1));
  const kept = found.filter((each) => !each.isEssay || openers.has(each));
  const short = new Set(firstOfEach(kept, ({ heading }) => heading, MOST_A_SECTION));
  return kept
    .filter((each) => short.has(each) || each.proposal.usefulness.endsWith("rule"))
    .map(({ proposal }) => proposal);
}

/** A sentence that ends in a colon and the list that completes it are one statement. */
function joinedLists(passages: readonly Passage[]): Passage[] {
  const joined: Passage[] = [];
  for (const given of passages) {
    const heading = given.headings.at(-1) ?? "";
    const isStep = given.kind === "item" && given.leadIn === undefined && RECIPE.test(heading);
    const passage = isStep ? { ...given, leadIn: `${heading}:` } : given;
    if (isStep && joined.at(-1)?.leadIn !== passage.leadIn) joined.push(given);
    const last = joined.at(-1);
    if (!last || passage.leadIn === undefined) {
      joined.push({ ...passage, text: opening(passage.text, LONGEST) });
    } else if (last.text.length < LONGEST_LIST) {
      const start =
        last.leadIn === undefined ? passage.leadIn : `${last.text.replace(/[.,;]$/, "")};`;
      const text = `${start} ${opening(passage.text, LONGEST)}`;
      joined[joined.length - 1] = { ...last, text, leadIn: passage.leadIn };
    } else if (!last.text.endsWith("…")) {
      joined[joined.length - 1] = { ...last, text: `${last.text} …` };
    }
  }
  return joined;
}

/** An item under the heading "Never" means the opposite without it, and one under "If …" too much. */
function standaloneText({ text, headings, kind }: Passage): string {
  const heading = headings.at(-1) ?? "";
  const isNeeded =
    CONDITION.test(heading) ||
    RECIPE.test(heading) ||
    (kind === "item" && NEGATIVE_HEADING.test(heading));
  return isNeeded && !text.startsWith(`${heading}:`) ? `${heading}: ${text}` : text;
}

function kindOf(
  { headings, kind }: Passage,
  text: string,
  genre: Genre,
): [BrainPart, Proposal["usefulness"]] | undefined {
  if (UPKEEP.test(text)) return ["standards", "upkeep"];
  if (genre === "upkeep" || (genre !== "agents" && HOW_TO_REPORT.test(text))) return undefined;
  const isHard = HARD_RULE.test(text.replace(/"[^"]*"/g, ""));
  const isDescription = FEATURES.test(headings.at(-1) ?? "") || GLOSS.test(text);
  const isOrder = RULE.test(text.replace(LABEL, "")) || (kind === "item" && LISTED_RULE.test(text));
  const isRule = isHard || (isOrder && !isDescription);
  const rule = isHard ? "hard rule" : "rule";
  // The title names the project, which may well be called "security" or "architecture".
  const topics =
    headings.length > 1
      ? headings.slice(1)
      : headings.filter((title) => title.split(" ").length <= 2);
  const [, part, takes] =
    topics
      .flatMap((topic) => SECTIONS.filter(([pattern]) => pattern.test(topic)).slice(0, 1))
      .at(-1) ?? [];

  const isRuleHere =
    takes === "statements" ? HARD_RULE.test(text.slice(0, SUBJECT_CHARACTERS)) : isRule;
  if (genre === "agents" && isRule && isRuleHere) {
    if (HOW_TO_REPORT.test(text)) return undefined;
    const subject = text.replace(/`[^`]*`/g, "").slice(0, SUBJECT_CHARACTERS);
    const isUnderSecurity = part === "security" && !SHARED_HEADING.test(headings.at(-1)!);
    return [isUnderSecurity || ABOUT_SECURITY.test(subject) ? "security" : "standards", rule];
  }
  if (genre === "security" || part === "security") {
    const isForCode =
      !TO_OPERATORS.test(text) &&
      !TO_REPORTERS.test(text) &&
      !topics.some((topic) => NOT_FOR_CODE.test(topic));
    return isHard && isForCode ? ["security", rule] : undefined;
  }
  if (takes === "rules") {
    const isListed = genre === "agents" && kind === "item" && !isDescription;
    return isRule || isListed ? [part!, rule] : undefined;
  }
  // Without a word of the code, "How it works" tells users what to do.
  if (genre === "general" && HOW_IT_WORKS.test(topics.at(-1) ?? "") && !/[`→]/.test(text))
    return undefined;
  if (part) return [part, "statement"];
  return genre === "architecture" || genre === "problems" ? [genre, "statement"] : undefined;
}
