import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { GATE_VERSION } from "../../../src/engine/secrets/version.js";
import { regateIfDue } from "../../../src/server/service/regate.js";
import { writeReleasedDatabase } from "../../support/released-database.js";
import { temporaryFolder } from "../../support/repositories.js";
import {
  DATABASES,
  newPostgresUrl,
  startService,
  type TestService,
} from "../../support/service.js";
import { LEAK, PASSWORD, TOKEN, readEverything, sayWithSecrets } from "../../support/typed-text.js";

/** What `typeEverywhere` left in the database of a release that had four migrations. */
const ROWS = readFileSync("fixtures/stored/ungated-rows.jsonl", "utf8")
  .replaceAll("<token>", TOKEN.slice(4))
  .replaceAll("<token in lower case>", TOKEN.slice(4).toLowerCase())
  .replace(/<(\d+) times Kept>/g, (_, times) => "Kept ".repeat(Number(times)))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const TABLES = [...new Set(ROWS.map(([table]) => table))];

describe.each(DATABASES)("text stored before it was gated, on %s", (kind) => {
  let admin: TestService["admin"];
  let service: TestService["service"];
  let home: string;
  let read: Awaited<ReturnType<typeof readEverything>>;
  const rowsIn = (table: string) => service.database.selectFrom(table).selectAll().execute();

  beforeAll(async () => {
    home = temporaryFolder();
    const DATABASE_URL = kind === "postgres" ? await newPostgresUrl() : undefined;
    await writeReleasedDatabase(home, DATABASE_URL, ROWS);
    const env = { MADEBOOK_HOME: home, DATABASE_URL };
    ({ admin, service } = await startService({ env, worker: false }));
    read = await readEverything(admin, "/workspaces/1", "/sessions/1");
  });

  test("is in no answer, no table and no file", async () => {
    expect(JSON.stringify(ROWS)).toMatch(LEAK);
    expect(JSON.stringify(read)).not.toMatch(LEAK);
    for (const table of TABLES) expect(JSON.stringify(await rowsIn(table))).not.toMatch(LEAK);
    const packs = await rowsIn("brief_packs");
    expect(packs).not.toEqual([]);
    for (const { content } of packs)
      expect(String(brotliDecompressSync(content))).not.toMatch(LEAK);
    for (const file of readdirSync(join(home, "service")).filter((name) => /sqlite/.test(name))) {
      expect(LEAK.test(readFileSync(join(home, "service", file), "latin1"))).toBe(false);
    }
  });

  test("is whole but for its secrets", () => {
    const kept = "Kept REDACTED and password: REDACTED too";
    const long = sayWithSecrets(4_000).replace(":dev@", ":REDACTED@");
    const { skills, skill_router, decisions, brain } = read.rulebook.rulebook;
    expect(skills).toMatchObject([{ name: kept, instructions: kept }]);
    expect(skill_router.pins).toEqual([{ skill: skills[0].key, version: 2 }]);
    expect(decisions[1]).toMatchObject({ supersedes: decisions[0].key, alternatives: long });
    expect(brain.stack).toMatchObject([{ text: kept }]);
    expect(read.session.matters.at(-1).request.question).toBe(long);
    expect(read.clauses.clauses).toMatchObject([{ text: long, verification: "verified" }]);
    const { text, sections } = read.brief;
    expect(text).toContain(kept);
    expect(sections.reduce((sum, { characters }) => sum + characters, 0)).toBe(text.length);
  });

  test("is unchanged by its export, or by an export from before", async () => {
    const apply = (rulebook: object) => admin.ok("POST", "/workspaces/1/rulebook", { rulebook });
    expect(await apply(read.rulebook.rulebook)).toEqual({ changes: [], unlisted: [] });
    const [, { id, key }] = ROWS.find(([, row]) => row.kind === "policy");
    const [, { content }] = ROWS.find(([, row]) => row.record_id === id);
    expect(key).toMatch(LEAK);
    const policies = [{ key, ...JSON.parse(content) }];
    expect(await apply({ policies })).toEqual({ changes: [], unlisted: [] });
  });

  test("lets its session go on", async () => {
    const hash = createHash("sha256").update("old").digest("hex");
    const agent = service.database.updateTable("tokens").where("role", "=", "agent");
    await agent.set({ hash }).execute();
    const brief = await admin.as("old").ok("POST", "/sessions/1/context", {});
    expect(brief.plan.steps).toHaveLength(1);
    expect(JSON.stringify(brief)).not.toMatch(LEAK);
  });

  test("is gated again while an upgrade lasts, and when the rules change", async () => {
    const { database, log } = service;
    const nameAfter = async (moment: "start" | "upkeep", stamp?: object) => {
      await database
        .updateTable("workspaces")
        .set({ name: `password: ${PASSWORD}` })
        .execute();
      if (stamp) await database.updateTable("installation").set(stamp).execute();
      await regateIfDue(database, log, moment);
      return (await admin.ok("GET", "/workspaces/1")).name;
    };
    const gated = "password: REDACTED";
    expect(await nameAfter("start")).toBe(gated);
    expect(await nameAfter("upkeep", { gate_again_at: "2001-01-01T00:00:00.000Z" })).toBe(gated);
    expect(await rowsIn("installation")).toMatchObject([{ gate_again_at: null }]);
    expect(await nameAfter("start", { gate_version: GATE_VERSION - 1 })).toBe(gated);
  });
});
