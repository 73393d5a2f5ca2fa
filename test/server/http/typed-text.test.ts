import { brotliDecompressSync } from "node:zlib";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { formatRulebook } from "../../../src/workspace/rulebook/format.js";
import { parseRulebook } from "../../../src/workspace/rulebook/parse.js";
import { DATABASES, startService, type TestService } from "../../support/service.js";
import { Team } from "../../support/sessions.js";
import {
  LEAK,
  PASSWORD,
  TOKEN,
  readEverything,
  sayWithSecrets,
  typeEverywhere,
} from "../../support/typed-text.js";

const UNCHANGED = { changes: [], unlisted: [] };

describe.each(DATABASES)("on %s", (database) => {
  let admin: TestService["admin"];
  let service: TestService["service"];
  beforeAll(async () => {
    ({ admin, service } = await startService({ database, worker: false }));
  });

  async function writeAndRead(say: (longest: number) => string) {
    const { workspace, session, agent, replies } = await typeEverywhere(admin, say);
    expect(replies.filter((reply) => reply.type === "about:blank")).toEqual([]);
    const read = await readEverything(admin, workspace, session);
    const [evidence] = read.session.evidence;
    await admin.ok("POST", `/evidence/${evidence.id}/confirm`, {});
    const question = read.session.matters.find(({ request }) => request);
    await admin.ok("POST", `/matters/${question.id}/answer`, { answer: say(4_000) });
    const own = await agent.ok("POST", `${session}/context`, { detail: ["mission", "skills"] });
    const neighbour = await agent.ok("POST", "/sessions", {});
    expect(neighbour.other_sessions.sessions).toHaveLength(1);
    expect(JSON.stringify([replies, read, own, neighbour])).not.toMatch(LEAK);

    const file = { name: "madebook.yaml", text: formatRulebook(read.rulebook.rulebook) };
    const { rulebook, mistakes } = parseRulebook([file]);
    expect(mistakes).toBeUndefined();
    expect(await admin.ok("POST", `${workspace}/rulebook`, { rulebook })).toEqual(UNCHANGED);
    return read;
  }

  test("a secret typed into any field is neither stored nor shown", async () => {
    const read = await writeAndRead(sayWithSecrets);
    expect(read.preview.text).toContain("Kept REDACTED and password: REDACTED too");
    expect(read.session.matters.at(-1).request.question).toHaveLength(4_005);
    for (const { name } of await service.database.introspection.getTables()) {
      const rows = await service.database.selectFrom(name).selectAll().execute();
      const isPacked = name === "brief_packs";
      const texts = rows.map((row) => (isPacked ? String(brotliDecompressSync(row.content)) : row));
      expect(JSON.stringify(texts)).not.toMatch(LEAK);
    }
  });

  test("whatever is accepted can be read, exported and applied again", async () => {
    const piece = fc.constantFrom(
      ...[" postgres://a:b@db/c ", "\npassword: x1y\n", ` ${TOKEN} `, " REDACTED ", "token=abc "],
      ...["\ud800", "\udc00", "😀", "\u0001", "\u2028", "\ufeff", "\t", "\n", " ", "é", "İ"],
      ...["'", '"', "`", "\\", "../", "*", "#", ": ", "%", "<b>", "__proto__", "word"],
    );
    const pieces = fc.array(piece, { minLength: 1, maxLength: 6 });
    const drafts = fc.infiniteStream(fc.tuple(pieces, fc.boolean()));
    const holds = fc.asyncProperty(drafts, async (stream) => {
      await writeAndRead((longest) => {
        const [chosen, isFull] = stream.next().value;
        const text = `a ${chosen.filter((each) => each.length * 7 < longest).join("")} z`;
        return isFull ? text.padStart(longest, "a ") : text;
      });
    });
    await fc.assert(holds, { seed: 13, numRuns: 6, endOnFailure: true });
  });

  test("a rulebook with secrets is applied once, even if only they tell its entries apart", async () => {
    const path = `/workspaces/${await admin.createWorkspace()}/rulebook`;
    const texts = [`password: ${PASSWORD}`, "password: hunter2hunter2"];
    const rulebook = {
      skills: [{ key: "deploy", name: "Deploy", instructions: texts[0] }],
      constitution: { rules: texts.map((title) => ({ title, ruling: "Keep it." })) },
      brain: { stack: texts },
    };
    const first = await admin.ok("POST", path, { rulebook });
    expect(first.changes).toHaveLength(3);
    expect(JSON.stringify(first)).not.toMatch(LEAK);
    expect(await admin.ok("POST", path, { rulebook, prune: true })).toEqual(UNCHANGED);
    expect(await admin.ok("POST", path, await admin.ok("GET", path))).toEqual(UNCHANGED);
  });

  test("a refusal repeats no secret, and nor does its audit entry", async () => {
    const team = await Team.create(admin);
    const refusals = [
      await admin.get(`/${TOKEN}`),
      await admin.get(`/workspaces/${TOKEN}`),
      await admin.post("/workspaces", { name: "Shop", [TOKEN]: 1 }),
      await team.agent.delete(`/tokens/${TOKEN}`),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([404, 404, 400, 403]);
    const { entries } = await admin.ok("GET", "/audit?limit=1");
    expect(entries[0].subject).toBe("DELETE /tokens/REDACTED");
    expect(JSON.stringify(refusals)).not.toMatch(LEAK);
  });

  test("a text that is too long as typed is refused, and so is a NUL", async () => {
    const session = await (await Team.create(admin)).start();
    const ask = (question: string) => session.call("decision-requests", { title: "Q", question });
    expect((await ask("a".repeat(4_001))).detail).toContain("at most 4,000 characters");
    expect((await ask("a\0b")).detail).toContain("NUL");
  });

  test.each(["/work/shop", "/work/shop/", "\\work\\shop\\"])("%s is the worktree", async (path) => {
    const session = await (await Team.create(admin)).start({ worktree_path: "/work/shop" });
    await session.report({ files: [{ path }] });
    expect(await session.page()).toMatchObject({ files: ["."] });
  });
});
