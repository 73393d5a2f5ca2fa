// What a finished session adds to the control database.
import { statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { openDatabase } from "../../src/platform/control/open.js";
import { packBriefs } from "../../src/workspace/sessions/frozen-briefs.js";
import type { Team } from "./team.js";

const SESSIONS = 20;

/** A brief at its start, and another once it has found its files. */
async function finishOne(team: Team): Promise<void> {
  const id = await team.start(team.usual);
  const { files: selected } = await team.call("GET /sessions/:id/brief", { id });
  const files = selected.slice(0, 3).map(({ path }) => path);
  await team.call("POST /sessions/:id/context", { id, body: { files } });
  const evidence = [{ kind: "unit_test", label: "The suite", status: "passed" }];
  const report = { files: files.map((path) => ({ path, lines_added: 5 })), evidence };
  await team.call("POST /sessions/:id/reports", { id, body: report });
  await team.call("POST /sessions/:id/end", { id, body: {} });
}

export async function storage(team: Team): Promise<void> {
  const { home } = team.rig;
  const database = await openDatabase({
    kind: "sqlite",
    path: join(home, "service/control.sqlite"),
  });
  const measure = async (name: string): Promise<Record<"file" | "packed" | "plain", number>> => {
    await sql`vacuum into ${join(home, name)}`.execute(database);
    const { rows } = await sql<Record<"packed" | "plain", number>>`
      select total(length(content)) as packed, total(characters) as plain from brief_packs`.execute(
      database,
    );
    return { file: statSync(join(home, name)).size, ...rows[0]! };
  };
  try {
    await packBriefs(database);
    const before = await measure("before");
    for (let count = 0; count < SESSIONS; count++) await finishOne(team);
    for (const moment of ["at its end", "after upkeep"]) {
      const after = await measure(moment);
      const each = (figure: keyof typeof after): string =>
        `${((after[figure] - before[figure]) / SESSIONS / 1_000).toFixed(1)} KB`;
      console.log(
        `A session ${moment}: ${each("file")}, of which ${each("packed")} hold ${each("plain")} of briefs`,
      );
      await packBriefs(database);
    }
  } finally {
    await database.destroy();
  }
}
