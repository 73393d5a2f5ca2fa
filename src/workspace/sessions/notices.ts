import type { Database } from "../../platform/control/database.js";
import type { ResolvedDecision } from "../../protocol/sessions/matters.js";
import type { ContractChange } from "../../protocol/sessions/neighbours.js";
import type { PauseOrStop } from "./rules/protocol.js";

/** What a brief hands over once. It stays stored, so that a lost reply can be made good. */
type Notice =
  | { readonly kind: "decision"; readonly decision: ResolvedDecision }
  | { readonly kind: "remediation"; readonly matterId: number }
  | { readonly kind: "contract"; readonly change: ContractChange }
  | {
      readonly kind: "overlap";
      readonly sessionId: number;
      readonly files: readonly string[];
      /** Two sessions of one piece of work are told, but neither has to stop for a brief. */
      readonly isSameWork: boolean;
    }
  | { readonly kind: "pause"; readonly pauseOrStop: PauseOrStop };

export type StoredNotice = Notice & { readonly id: number };

export async function addNotice(
  database: Database,
  sessionId: number,
  notice: Notice,
): Promise<StoredNotice> {
  const { id } = await database
    .insertInto("session_news")
    .values({ session_id: sessionId, content: JSON.stringify(notice) })
    .returning("id")
    .executeTakeFirstOrThrow();
  return { ...notice, id };
}

/** Oldest first. */
export async function noticesOf(database: Database, sessionId: number): Promise<StoredNotice[]> {
  const rows = await database
    .selectFrom("session_news")
    .select(["id", "content"])
    .where("session_id", "=", sessionId)
    .orderBy("id")
    .execute();
  return rows.map(({ id, content }) => ({ ...(JSON.parse(content) as Notice), id }));
}
