import type { TaskLine } from "./lines.js";
import type { NameMention } from "./mentions.js";
import { subjectTermsOf } from "./terms.js";

const ASKS = /^\s*(?:where|how|what|which|who|why)(?:['’]s)?\b|\?\s*$/i;
const IS_THERE =
  "handled|implemented|defined|declared|done|located|found|performed|managed|kept|happens?|happening|lives?|take place|takes place";
const DOES_IT =
  "handles?|implements?|defines?|deals? with|takes? care of|(?:is|are) responsible for|contains?|holds?";
const PLACE = "(?:files?|code|class(?:es)?|functions?|modules?|parts?)";
const FRAMING = new RegExp(
  [
    String.raw`\b(?:${IS_THERE})\b`,
    String.raw`(?<=^\s{0,3}(?:what|which|who) )(?:${PLACE} )?(?:${DOES_IT})\b`,
    String.raw`(?<=\b(?:we|you|I|it) )(?:handle|implement|define|find|keep)\b`,
    String.raw`\bthe (?:code|logic) (?:for|that(?: (?:${DOES_IT}))?)\b`,
    String.raw`\bin (?:the|this|our) (?:code(?:base)?|repo(?:sitory)?|project)\W{0,3}$`,
  ].join("|"),
  "gi",
);

/** "Where is auth handled" is about auth: its verb would match every `handleSubmit`. */
export function withoutQuestion(title: string): string {
  if (!ASKS.test(title)) return title;
  const subject = title.replace(FRAMING, "");
  return subjectTermsOf(subject).length > 0 ? subject : title;
}

const CHANGE_OPENING =
  /^\W{0,3}(?:[\w/.-]+(?:\([^)]*\))?!?: |(?:add|allow|avoid|bump|change|clean|disable|do|drop|enable|ensure|handle|implement|improve|let|make|move|prevent|refactor|remove|rename|replace|revert|simplify|stop|support|update|use)(?:s|e?d)?\b)|^\[/i;
const COMPLAINT =
  /\b(?:fix\w*|bugs?|not|no longer|cannot|\w+n['’]t|should|fails?|throws|raises|crash\w*|br(?:oken|eaks)|wrong\w*|incorrect\w*|missing|unable|unexpected\w*|inconsistent\w*|errors? when)\b|#\d/i;

const JOINING =
  "about|across|after|against|and|around|as|at|before|between|by|for|from|in|inside|into|like|of|on|onto|or|over|per|through|to|under|versus|via|vs|when|while|with|within|without";
const SIGNS_OF_SENTENCE = new RegExp(
  [
    String.raw`\b(?:is|are|was|were|has|have|does|can|must|will|too|twice|still|never|always|instead|again|anymore)\b`,
    // A verb and its object: "limit the login", but not "parsing the URL" or "hooks for the request".
    String.raw`(?<!\S)(?!(?:${JOINING}) )[a-z]+(?<!ing) (?:the|an?|its|their|no) `,
    // "Import creates duplicates". In a topic, a plural ends its phrase: "hooks used for tracing".
    String.raw`\w [a-z]{2,}[^\Wisu]s (?!(?:${JOINING}|\w+ed|\w+ing)\b)\w`,
    String.raw`\b(?:when|after|if) (?:the|an?|its|their) \w+ \w`,
  ].join("|"),
  "i",
);
/** As a title is written. A topic is typed in lower case, or is short. */
const SENTENCE_CASE = /^[A-Z][a-z]+(?: \S+){3}/;
const SIDE_CLAUSE = /\b(?:how|that|which|where|to)\b.*/i;

/** A topic is a noun phrase, and a report is a sentence, though no word of it need be a complaint. */
function isSentence(text: string): boolean {
  return SENTENCE_CASE.test(text) || SIGNS_OF_SENTENCE.test(text.replace(SIDE_CLAUSE, ""));
}

/** It asks where something is, or names a topic, and asks for no change. */
export function isLookup(lines: readonly TaskLine[], names: readonly NameMention[]): boolean {
  if (lines.length !== 1) return false;
  const { text } = lines[0]!;
  if (ASKS.test(text) || !/\s/.test(text.trim())) return true;
  // "`vatFor` ignores the country" is a report, though no word of it says so.
  const isAboutName = names.some(
    ({ name, marked }) => marked && text.slice(0, name.length + 1).includes(name),
  );
  return !(isAboutName || CHANGE_OPENING.test(text) || COMPLAINT.test(text) || isSentence(text));
}
