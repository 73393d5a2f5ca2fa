import { withoutSecrets } from "../../engine/secrets/typed.js";
import { clipped } from "../../model/wording.js";
import { type Database, now } from "../../platform/control/database.js";
import type { CiResult } from "../../platform/forges/statuses/ci-results.js";
import type { Queue } from "../../platform/queue/queue.js";

const LONGEST_NAME = 200;
const LONGEST_URL = 2_000;

/** They are kept because CI can be quicker than the index, or than a session's report. */
export async function recordCiResults(
  database: Database,
  queue: Queue,
  repository_id: number,
  results: readonly CiResult[],
): Promise<void> {
  let isAnyNew = false;
  for (const { commit, name, passed, url } of withoutSecrets(results)) {
    const result = {
      passed: Number(passed),
      url: url !== null && url.length <= LONGEST_URL ? url : null,
      is_new: 1,
      received_at: now(),
    };
    const { numInsertedOrUpdatedRows } = await database
      .insertInto("ci_results")
      .values({ repository_id, commit, name: clipped(name, LONGEST_NAME), ...result })
      .onConflict((conflict) =>
        conflict
          .columns(["repository_id", "commit", "name"])
          .doUpdateSet(result)
          .where("ci_results.passed", "!=", result.passed),
      )
      .executeTakeFirst();
    isAnyNew ||= numInsertedOrUpdatedRows === 1n;
  }
  if (isAnyNew) await queue.add(database, { kind: "ci", subject: repository_id });
}
