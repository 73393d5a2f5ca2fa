import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { quote } from "../../../model/wording.js";
import { Refusal } from "../../../platform/control/refusal.js";
import { asStored } from "../../../platform/control/stored.js";
import type { Evidence } from "../../../protocol/sessions/evidence.js";
import { evidenceInput } from "../../../protocol/sessions/inputs.js";
import type { confirmationInput, observationInput } from "../../../protocol/sessions/oversight.js";
import {
  evidenceOf,
  columnsOfEvidence,
  verifyClauses,
  evidenceIn,
  addObservation,
} from "../evidence.js";
import { checkOf, latestOf, isFailure, finderOf } from "../rules/evidence-gate.js";
import { note } from "../turn.js";
import { type Overseer, overseerTurn, type Decided } from "./overseer.js";

function sourceOf({ principal }: Overseer): Evidence["source"] {
  return principal.role === "ci" ? "ci" : "person";
}

/** `status` is what was really found, where that is not what the agent said. */
export async function confirmEvidence(
  by: Overseer,
  id: number,
  input: z.infer<typeof confirmationInput>,
): Promise<Evidence> {
  const holder = by.context.database
    .selectFrom("session_evidence")
    .select("session_id")
    .where("id", "=", id);
  return overseerTurn(
    by,
    (await holder.executeTakeFirstOrThrow()).session_id,
    "evidence.confirm",
    async (turn) => {
      const { database, session } = turn;
      const all = await evidenceOf(database, session);
      const before = all.find((entry) => entry.id === id)!;
      const entry = {
        ...asStored(evidenceInput, before),
        status: input.status ?? before.status,
        commit: before.commit,
        outdated: before.outdated,
      };
      checkConfirmation(all, before, input);
      const row = await database
        .updateTable("session_evidence")
        .set(columnsOfEvidence(entry, sourceOf(by)))
        .where("id", "=", id)
        .returningAll()
        .executeTakeFirstOrThrow();
      await verifyClauses(turn, session, [entry]);
      const differs = entry.status === before.status ? "" : `, not ${before.status}`;
      const text = `Confirmed ${entry.kind} ${quote(entry.label)} as ${entry.status}${differs}.`;
      await note(turn, "evidence_confirmed", text);
      return decided(evidenceIn(row), differs && `It had been given as ${before.status}.`);
    },
  );
}

/** A failure may be found of an entry that the agent has sent again. Else sending would dodge it. */
function checkConfirmation(
  all: readonly Evidence[],
  entry: Evidence,
  { status, if_unconfirmed }: z.infer<typeof confirmationInput>,
): void {
  const same = all.filter((each) => checkOf(each) === checkOf(entry));
  const current = latestOf(same)[0]!;
  if (current.id !== entry.id) {
    const observed = same.findLast((each) => each.id > entry.id && each.source !== "reported");
    if (observed || current.stands || !isFailure({ status: status ?? entry.status }))
      throw changed(current);
  } else if (entry.source !== "reported") {
    const isRepeat = (status ?? "passed") === entry.status;
    if (!isRepeat && (if_unconfirmed || status === undefined)) throw changed(entry);
  }
}

export function observeEvidence(
  by: Overseer,
  sessionId: number,
  input: z.infer<typeof observationInput>,
): Promise<Evidence> {
  const { replaces, ...entry } = withoutSecrets(input);
  return overseerTurn(by, sessionId, "evidence.observe", async (turn) => {
    const current = latestOf(await evidenceOf(turn.database, turn.session)).find(
      (each) => checkOf(each) === checkOf(entry),
    );
    const isUnseen = replaces !== undefined && current !== undefined && current.id !== replaces;
    if (isUnseen && current.source !== "reported") throw changed(current);
    const added = await addObservation(turn, entry, sourceOf(by));
    const text = `Observed ${entry.kind} ${quote(entry.label)} as ${entry.status}.`;
    await note(turn, "evidence_confirmed", text);
    return decided(added, entry.detail);
  });
}

function changed(current: Evidence): Refusal {
  const { id, kind, label, status } = current;
  const message = `${finderOf(current)} has given ${kind} ${quote(label)} as ${status} meanwhile (evidence ${id}). Read that first. To replace it, add a new result.`;
  return new Refusal("conflict", message, { evidence: current });
}

function decided(evidence: Evidence, note: string | undefined): Decided<Evidence> {
  const { id, kind, label, status } = evidence;
  return {
    title: `${kind}: ${label}`,
    outcome: status,
    note,
    details: { evidence_id: id },
    result: evidence,
  };
}
