import { z } from "zod";
import type { Database } from "../control/database.js";
import type { Brake } from "./rules/protocol.js";

export const resolvedDecisionSchema = z.object({
  /** Null for the review of a plan. */
  matter_id: z.int().nullable(),
  title: z.string(),
  outcome: z.enum(["approved", "rejected"]).nullable(),
  answer: z.string(),
  answered_by: z.string(),
  instruction: z.string(),
});

export const contractChangeSchema = z.object({
  session_id: z.int(),
  symbol: z.string(),
  path: z.string().nullable(),
  change_kind: z.string(),
  contract_detail: z.string().nullable(),
  your_files: z.array(z.string()),
});

export type ResolvedDecision = z.infer<typeof resolvedDecisionSchema>;
export type ContractChange = z.infer<typeof contractChangeSchema>;

/** What a brief hands over once. It stays stored, so that a lost reply can be made good. */
type News =
  | { readonly kind: "decision"; readonly decision: ResolvedDecision }
  | { readonly kind: "remediation"; readonly matterId: number }
  | { readonly kind: "contract"; readonly change: ContractChange }
  | { readonly kind: "pause"; readonly brake: Brake };

export type StoredNews = News & { readonly id: number };

export async function addNews(
  database: Database,
  sessionId: number,
  news: News,
): Promise<StoredNews> {
  const { id } = await database
    .insertInto("session_news")
    .values({ session_id: sessionId, content: JSON.stringify(news) })
    .returning("id")
    .executeTakeFirstOrThrow();
  return { ...news, id };
}

/** Oldest first. */
export async function newsOf(database: Database, sessionId: number): Promise<StoredNews[]> {
  const rows = await database
    .selectFrom("session_news")
    .select(["id", "content"])
    .where("session_id", "=", sessionId)
    .orderBy("id")
    .execute();
  return rows.map(({ id, content }) => ({ ...(JSON.parse(content) as News), id }));
}
