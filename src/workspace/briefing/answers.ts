import type { Database } from "../../platform/control/database.js";
import type { Matter } from "../../protocol/sessions/matters.js";
import type { MissionAnswer } from "../brief/sections/answers.js";
import type { Governance } from "../governance/governance.js";

/** What people have answered on a mission, in any session of any token. Oldest first. */
export async function answersOn(
  database: Database,
  missionId: number,
  { decisions }: Governance,
): Promise<MissionAnswer[]> {
  const rows = await database
    .selectFrom("session_matters")
    .innerJoin("sessions", "sessions.id", "session_matters.session_id")
    .select(["session_matters.id", "content", "answer"])
    .where("mission_id", "=", missionId)
    .where("answer", "is not", null)
    .orderBy("session_matters.id")
    .execute();
  return rows.flatMap(({ id, content, answer: stored }) => {
    const { request, violation } = JSON.parse(content) as Matter;
    const answer = JSON.parse(stored!) as MissionAnswer["answer"];
    // A bare ruling says nothing to another session, and a remembered answer ends with its decision.
    if (request === undefined && answer.text === "") return [];
    if (answer.decision && !decisions.some(({ key }) => key === answer.decision!.key)) return [];
    return { id, title: request?.title ?? violation!.rule, request, answer };
  });
}
