import type { BriefReply } from "../../../protocol/sessions/replies.js";
import type { Brief } from "../../brief/brief.js";
import { changesSince } from "../../brief/changes.js";
import { readBrief } from "../frozen-briefs.js";
import type { Turn } from "../turn.js";
import type { Call } from "./call.js";

const WHOLE = "This brief is whole, as there is no earlier whole one that you are known to have.";

/** The frozen brief that the agent last asked for, unless that reply was lost. Read it before the next. */
export async function briefInHand(
  { key, received }: Call,
  { database, session }: Turn,
): Promise<{ brief: Brief; amended: readonly string[] } | undefined> {
  const { wholeBrief: last, handedThrough } = session;
  if (last === undefined) return undefined;
  if ((key && key === last.key) || (received ?? handedThrough) < handedThrough) return undefined;
  const json = await readBrief(database, session.id, last.snapshotId);
  return json === undefined
    ? undefined
    : { brief: JSON.parse(json) as Brief, amended: last.amended };
}

export function withChangesOnly(
  reply: BriefReply,
  brief: Brief,
  inHand: Awaited<ReturnType<typeof briefInHand>>,
): BriefReply {
  if (inHand === undefined) return { ...reply, warnings: [...reply.warnings, WHOLE] };
  const { text, unchanged } = changesSince(inHand.brief, brief, inHand.amended);
  const isShorter =
    reply.best_files.length === brief.files.length &&
    brief.files.length < inHand.brief.files.length;
  const hasSameFiles =
    !isShorter &&
    reply.best_files.every(({ repository, path }, position) => {
      const before = inHand.brief.files[position];
      return before?.repository === repository && before.path === path;
    });
  return {
    ...reply,
    unchanged: [...unchanged, "protocol", ...(hasSameFiles ? ["best_files"] : [])],
    best_files: hasSameFiles ? [] : reply.best_files,
    protocol: "",
    brief: text,
  };
}
