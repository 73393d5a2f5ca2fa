// Makes an answer a decision, for every later session whose task meets the question's scope.
import { posix } from "node:path";
import { clipped } from "../../../model/wording.js";
import type { Database } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import { DECISION_CATEGORIES, type Decision } from "../../../protocol/rules/decision.js";
import { patternSchema } from "../../../protocol/rules/fields.js";
import { DECISION } from "../../../protocol/rules/kinds.js";
import type { Matter } from "../../../protocol/sessions/matters.js";
import { pathsMentionedIn } from "../../governance/decision-scope.js";
import { createRecord, saveAndApprove, retireRecord } from "../../governance/lifecycle.js";
import { type StoredRecord, workspaceRecords, findRecord } from "../../governance/records.js";
import { changesOf } from "../rules/accounts.js";
import { repositoryPath } from "../rules/footprint.js";
import type { Turn } from "../turn.js";
import type { Overseer } from "./overseer.js";

type Words = Pick<NonNullable<Matter["answer"]>, "text" | "outcome">;

const LONGEST_TITLE = 200;
const LONGEST_TEXT = 4_000;
const MOST_ENTRIES = 20;
const BEST_FILES = 3;
/** A path, a pattern or a name in code, and no plain word. */
const CODE = /^\S*(?:[/.*_]|\p{Ll}\p{Lu})\S*$/u;

export function remember(
  { principal: actor, workspace }: Overseer,
  database: Database,
  matter: Matter,
  answer: Words,
  appliesTo: string[],
): Promise<StoredRecord<Decision>> {
  const recordSet = workspaceRecords(DECISION, workspace);
  const decision = decisionOf(matter, { ...answer, by: actor.name }, appliesTo);
  return saveAndApprove(database, actor, recordSet, (changes) =>
    createRecord(changes, actor, recordSet, decision),
  );
}

/** For a ruling that is reversed. A decision that a person has edited since is theirs, and stays. */
export async function forget(
  { principal, workspace }: Overseer,
  database: Database,
  key: string,
): Promise<void> {
  const recordSet = workspaceRecords(DECISION, workspace);
  const record = await findRecord(database, recordSet, key);
  if (record?.version === 1) await retireRecord(database, principal, recordSet, record);
}

function decisionOf(
  { request, violation }: Matter,
  { text, outcome, by }: Words & { by: string },
  applies_to: string[],
): Decision {
  const { proposal = "", question, kind } = request ?? {};
  const ruling = [text, outcome === "approved" && proposal].filter(Boolean).join("\n\n");
  if (ruling === "") throw new Refusal("invalid", "Write the words that are to be remembered.");
  if (ruling.length > LONGEST_TEXT) {
    const message = `The answer and the proposal exceed a decision's ${LONGEST_TEXT} characters.`;
    throw new Refusal("invalid", `${message} Put all that is to be remembered in an answer alone.`);
  }
  const asked = request?.title ?? violation!.rule;
  const whole = clipped(`${asked}${/[.?!:]$/.test(asked) ? "" : ":"} ${ruling}`, Infinity);
  const fits = whole.length <= LONGEST_TITLE;
  // A title that is cut short could say the opposite of the answer.
  const words = fits ? "" : `${ruling}\n\n`;
  const origin = `Answered by ${by}.${question ? ` The question: ${question}` : ""}`;
  const room = LONGEST_TEXT - words.length;
  return {
    title: fits ? whole : clipped(asked, LONGEST_TITLE),
    rationale: (words + (room > 1 ? clipped(origin, room) : "")).trim(),
    alternatives:
      outcome === "rejected" && proposal ? clipped(`Turned down: ${proposal}`, LONGEST_TEXT) : "",
    category:
      DECISION_CATEGORIES.find((each) => each === kind) ??
      (kind === "ambiguity" ? "product" : "process"),
    applies_to,
  };
}

/** What the question holds up and names. Where that is no code, the session's files too. */
export function scopeOf({ request, violation }: Matter, turn: Turn | undefined): string[] {
  const usable = (entries: readonly string[]): string[] =>
    [
      ...new Set(entries.map((entry) => repositoryPath(entry, turn?.session.worktreePath ?? null))),
    ].filter((entry) => !turn?.rules.isSecret(entry) && patternSchema.safeParse(entry).success);
  if (request === undefined || turn === undefined) return folded(usable(violation!.subjects));
  const { session, rules } = turn;
  const { title, question, detail, proposal, blocked_scope } = request;
  const own = [...changesOf(session).files.map(({ path }) => path), ...session.namedFiles];
  const isFile = (token: string): boolean => {
    const isAt = (path: string): boolean =>
      path.includes(token) && `/${path}/`.includes(`/${token.replace(/\/$/, "")}/`);
    return (
      own.some(isAt) ||
      rules.repositories.some(({ index }) => index.files.some(({ path }) => isAt(path)))
    );
  };
  const words = [title, question, detail, proposal, ...blocked_scope].join(" ");
  const mentioned = usable(pathsMentionedIn(words)).slice(0, MOST_ENTRIES).filter(isFile);
  const named = usable([...blocked_scope, ...mentioned]);
  if (mentioned.length > 0 || named.some((entry) => CODE.test(entry))) return folded(named);
  const selected = named.length > 0 && session.intent ? session.briefing?.scope.selectedFiles : [];
  const best = selected?.slice(0, BEST_FILES) ?? [];
  const files = own.length > 0 ? own : best;
  return [...new Set([...named, ...folded(usable(files), MOST_ENTRIES - named.length)])].slice(
    0,
    MOST_ENTRIES,
  );
}

/** Too many files give way to their folders, and those to theirs. */
function folded(entries: readonly string[], most = MOST_ENTRIES): string[] {
  const depthOf = (entry: string): number => entry.replace(/\/$/, "").split("/").length;
  const deepest = entries.reduce((depth, entry) => Math.max(depth, depthOf(entry)), 1);
  if (entries.length <= most || deepest === 1) return entries.slice(0, most);
  const wider = entries.map((entry) =>
    depthOf(entry) === deepest ? `${posix.dirname(entry)}/` : entry,
  );
  return folded([...new Set(wider)], most);
}
