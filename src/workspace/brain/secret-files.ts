import type { Database } from "../../platform/control/database.js";
import { LIST_KEY } from "./fold.js";
import { changeBrain, deleteRow, entryOf } from "./rows.js";

/**
 * Forgets what was read from files that count as secret now. What a person has confirmed keeps
 * its words and loses that evidence. The rest is proposed again if other files still show it.
 */
export async function forgetSecretFiles(
  database: Database,
  isSecret: (path: string) => boolean,
): Promise<void> {
  const found = database.selectFrom("brain_entries").selectAll().where("finding", "is not", null);
  for (const row of await found.execute()) {
    const { evidence } = entryOf(row);
    const left = evidence.filter(({ path }) => !isSecret(path));
    if (left.length === evidence.length) continue;
    await changeBrain(database, row.workspace_id, async (changing) => {
      // A list has an item from each of its files.
      const isList = row.finding!.startsWith(LIST_KEY);
      const staysRejected = row.status === "rejected" && left.length > 0 && !isList;
      if (row.status !== "confirmed" && !staysRejected) return deleteRow(changing, row.id);
      await changing
        .updateTable("brain_entries")
        .set({
          evidence: JSON.stringify(left),
          ...(left.length === 0 && { flag: "evidence-gone" }),
        })
        .where("id", "=", row.id)
        .execute();
    });
  }
}
