import fc from "fast-check";
import { expect, test } from "vitest";
import { columnsOfEvidence, evidenceOf } from "../../../src/workspace/sessions/evidence.js";
import { lastOnTask } from "../../../src/workspace/sessions/holds.js";
import { counts, latestOf } from "../../../src/workspace/sessions/rules/evidence-gate.js";
import { readSession } from "../../../src/workspace/sessions/session.js";
import { startService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";

test("the evidence that waits is what a look at each session's own would find", async () => {
  const { admin, service } = await startService({ worker: false });
  const { database } = service;
  const team = await Team.create(admin);
  const missions = [await team.mission(), await team.mission({ title: "Other" }), undefined];
  const agents = [team.agent, await admin.withNewToken("agent", team.id)];
  const sessions = [];
  for (let number = 0; number < 10; number++) {
    const start = { mission_id: missions[number % 3], branch: `work-${number % 4}` };
    const session = await team.start(start, agents[number % 2]);
    if (number % 5 > 0) await session.call("completion");
    sessions.push(await readSession(database, session.id));
  }

  async function plainly() {
    const waiting = new Set<number>();
    for (const session of sessions) {
      const all = await evidenceOf(database, session);
      const isFinished = session.mission_id !== null && session.phase === "implementation_complete";
      for (const entry of isFinished ? latestOf(all) : []) {
        if (entry.session_id === session.id && entry.source === "reported" && counts(entry))
          waiting.add(entry.id);
      }
      if (!all.some((entry) => entry.stands && entry.session_id === session.id)) continue;
      for (const entry of latestOf(await evidenceOf(database, await lastOnTask(database, session))))
        if (entry.reported_since === "passed") waiting.add(entry.id);
    }
    return waiting;
  }

  const entry = fc.record({
    session: fc.constantFrom(...sessions.map(({ id }) => id)),
    label: fc.constantFrom("a", "A", "b", "c"),
    status: fc.constantFrom("passed", "passed", "failed"),
    source: fc.constantFrom("reported", "reported", "ci"),
    outdated: fc.constantFrom(false, false, false, true),
  });
  const sources = new Set<string>();
  const property = fc.asyncProperty(
    fc.array(entry, { minLength: 20, maxLength: 40 }),
    async (entries) => {
      await database.deleteFrom("session_evidence").execute();
      const rows = entries.map(({ session, source, ...entry }) => ({
        ...columnsOfEvidence({ kind: "unit_test", ...entry }, source),
        ...{ session_id: session, created_at: new Date().toISOString() },
      }));
      await database.insertInto("session_evidence").values(rows).execute();
      const items = await team.attention();
      expect(new Set(items.map(({ id }) => id))).toEqual(await plainly());
      for (const { evidence } of items) sources.add(evidence.source);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30, endOnFailure: true });
  expect(sources).toEqual(new Set(["reported", "ci"]));
});
