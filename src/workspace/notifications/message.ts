// One text for Slack and Mattermost. Both read `<url|label>` as a link, and `&lt;` as `<`.
import { clipped, counted } from "../../model/wording.js";
import type { AttentionItem } from "../../protocol/sessions/oversight.js";

const LABELS = {
  question: "A question",
  blocker: "A blocker",
  plan: "A plan to review",
  violation: "A violation to rule on",
  repository: "A repository that fails",
};

export interface Announcement {
  /** The same in each try, for a receiver that drops repeats. */
  readonly id: number;
  readonly kind: keyof typeof LABELS;
  readonly title: string;
  readonly url: string;
  readonly since: string;
  readonly workspace: { readonly id: number; readonly name: string };
  /** The name of the token that opened the session. */
  readonly owner?: string | undefined;
  readonly session_id?: number | undefined;
  readonly matter_id?: number | undefined;
  readonly pull_request?: AttentionItem["pull_request"];
  readonly repository_id?: number;
}

/** Slack advises at most 4,000 characters, and Mattermost splits a post at 16,383. */
const LISTED_CHARACTERS = 3_500;
const MOST_LISTED = 10;
const LONGEST_TITLE = 200;
const LONGEST_NAME = 40;

const STAND_INS: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  "@": "＠",
  "#": "＃",
  "~": "～",
  "[": "［",
  "]": "］",
  "`": "'",
  ".": "․",
  ":": "∶",
};

/**
 * Mattermost cannot be told to leave mentions and Markdown alone, and both link a bare address, so
 * each character that could begin one is replaced by one that looks like it.
 */
function inert(words: string, most: number): string {
  return clipped(words.replace(/\p{Cf}/gu, "").replace(/\p{Cc}/gu, " "), most).replace(
    /[&<>@[\]`]|[#~:](?! )|\.(?=\p{L})/gu,
    (character) => STAND_INS[character]!,
  );
}

function lineOf({ kind, url, workspace, owner, pull_request, title }: Announcement): string {
  const source = owner ?? (pull_request && `pull request ${pull_request.number}`);
  const from = source === undefined ? "" : `, from ${inert(source, LONGEST_NAME)}`;
  const where = inert(workspace.name, LONGEST_NAME);
  return `<${url}|${LABELS[kind]}> in ${where}${from}: “${inert(title, LONGEST_TITLE)}”`;
}

export function textOf(items: readonly Announcement[], moreUrl: string): string {
  if (items.length === 1) return lineOf(items[0]!);
  let text = `${counted(items.length, "thing")} in Madebook need a person:`;
  for (const [position, item] of items.entries()) {
    const longer = `${text}\n• ${lineOf(item)}`;
    if (position === MOST_LISTED || longer.length > LISTED_CHARACTERS)
      return `${text}\n• <${moreUrl}|And ${items.length - position} more>`;
    text = longer;
  }
  return text;
}
