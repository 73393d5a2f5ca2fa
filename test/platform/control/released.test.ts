// What users stored with a release opens, whole, in every later one. See the fixture's README.
import { verify } from "node:crypto";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parse as parseYaml } from "yaml";
import { openDatabase } from "../../../src/platform/control/open.js";
import { withFile } from "../../../src/platform/control/sqlite-file.js";
import { readServiceSettings } from "../../../src/platform/settings/service.js";
import { packBriefs, readBrief } from "../../../src/workspace/sessions/frozen-briefs.js";
import { runCli } from "../../support/cli.js";
import { deliverPush, Forge } from "../../support/forge.js";
import { createRepository, temporaryFolder } from "../../support/repositories.js";
import { DATABASES, newPostgresUrl, startService } from "../../support/service.js";
import { SHOP } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

const FOLDER = "fixtures/release-0.1.0";
const RULEBOOK = join(FOLDER, "madebook.yaml");
const RECORDED_AT = "2025-01-15T10:03:00Z";
const RECORDED_FORGE = "http://forge.test";
const TOKEN_IDS = { admin: 1, agent: 2, ci: 3, revoked: 4, tenant: 5, expired: 6 };

const read = (name: string) => readFileSync(join(FOLDER, name), "utf8");
const tokenOf = (name: keyof typeof TOKEN_IDS) => `vos_${String(TOKEN_IDS[name]).repeat(48)}`;

function madebook(url: string, token: string | undefined, ...args: string[]) {
  return runCli(args, {
    env: { MADEBOOK_URL: url, MADEBOOK_TOKEN: token, MADEBOOK_WORKSPACE: "1" },
  });
}

describe.each(DATABASES)("on %s", (database) => {
  async function restore(dump: string) {
    const MADEBOOK_HOME = temporaryFolder();
    if (database === "sqlite") {
      await withFile(join(MADEBOOK_HOME, "service/control.sqlite"), (file) => file.exec(dump));
      return { MADEBOOK_HOME };
    }
    const DATABASE_URL = await newPostgresUrl();
    const client = new Client(DATABASE_URL);
    await client.connect();
    await client.query(dump).finally(() => client.end());
    return { MADEBOOK_HOME, DATABASE_URL };
  }

  /** Today's server on the release's database, with no snapshots. */
  async function upgrade({ forgeUrl = RECORDED_FORGE, worker = false } = {}) {
    const rows = read("rows.sql").replaceAll(RECORDED_FORGE, forgeUrl);
    const env = {
      ...(await restore(read(`${database}.sql`) + rows)),
      MADEBOOK_SECRET_KEY: read("secret-key.txt").trim(),
      MADEBOOK_ALLOW_SOURCES: "http://127.0.0.1,ssh://git.test",
    };
    const server = await startService({ env, worker });
    onTestFinished(server.stop);
    return server.admin.as(tokenOf("admin"));
  }

  function upgradeAtRecordedTime() {
    vi.setSystemTime(RECORDED_AT);
    onTestFinished(() => void vi.useRealTimers());
    return upgrade();
  }

  test("every record reads as it did in the release", async () => {
    const admin = await upgradeAtRecordedTime();
    // The queue now names a plan's mission by its title.
    const replies = read("replies.json").replace(
      "of 2 steps for mission 13",
      'for \\"Partial refunds\\"',
    );
    for (const [path, recorded] of Object.entries<object>(JSON.parse(replies))) {
      const reply = await admin.ok("GET", path);
      // The rig has made one more token.
      if (path === "/tokens") reply.tokens.pop();
      if (path.startsWith("/audit")) reply.entries.shift();
      expect.soft(reply, path).toMatchObject(recorded);
    }
  });

  test("every frozen brief comes back byte for byte once it is packed", async () => {
    const env = await restore(read(`${database}.sql`) + read("rows.sql"));
    const opened = await openDatabase(readServiceSettings(env).database);
    onTestFinished(() => opened.destroy());
    const briefs = opened.selectFrom("context_snapshots").selectAll();
    const released = await briefs.execute();
    const readAll = () =>
      Promise.all(released.map((row) => readBrief(opened, row.session_id, row.id)));
    expect(released.length).toBeGreaterThan(1);
    expect(await readAll()).toEqual(released.map(({ content }) => content));
    await packBriefs(opened);
    expect(await briefs.where("content", "!=", "").execute()).toEqual([]);
    expect(await readAll()).toEqual(released.map(({ content }) => content));
  });

  test("each token keeps its role, its reach and its end", async () => {
    const admin = await upgradeAtRecordedTime();
    const as = (name: keyof typeof TOKEN_IDS) => admin.as(tokenOf(name));
    expect((await as("agent").get("/workspaces/1")).status).toBe(200);
    expect((await as("agent").get("/workspaces/2")).status).toBe(404);
    expect((await as("ci").get("/tokens")).status).toBe(403);
    expect((await as("tenant").get("/workspaces")).body.workspaces).toMatchObject([
      { name: "Menu 菜单" },
    ]);
    expect((await as("revoked").get("/me")).body.detail).toContain("was revoked");
    expect((await as("expired").get("/me")).body.detail).toContain("has expired");
  });

  test("open sessions go on where they were, and new records get new ids", async () => {
    const admin = await upgradeAtRecordedTime();
    const agent = admin.as(tokenOf("agent"));
    const context = await agent.ok("POST", "/sessions/2/context", {});
    expect(context.resolved_decisions).toMatchObject([{ answer: "The order's." }]);
    expect(context.other_sessions.changed_under_you).toMatchObject([{ symbol: "issueRefund" }]);
    for (const stopped of [3, 4, 5]) {
      const { body } = await agent.post(`/sessions/${stopped}/reports`, { progress: 1 });
      expect(body.next_action).toBe("HARD_STOP");
    }
    await admin.ok("POST", "/sessions/7/plan/review", { outcome: "approved", revision: 1 });
    const step = { sequence: 1, status: "active" };
    const { plan } = await agent.ok("POST", "/sessions/7/plan", { step });
    expect(plan.active_step).toMatchObject({ title: "Add the amount" });
    expect((await agent.post("/sessions?client=codex", {})).body.detail).toContain("not approved");
    expect((await agent.ok("POST", "/sessions?client=cursor", {})).session_id).toBe(8);
  });

  test("its stops hold the next session, and its audit log says what was decided", async () => {
    const admin = await upgradeAtRecordedTime();
    const agent = admin.as(tokenOf("agent"));
    await agent.ok("POST", "/sessions/5/end", {});
    const next = await agent.ok("POST", "/sessions?client=cursor", {});
    expect(next).toMatchObject({ next_action: "HARD_STOP", pause_reason: "Wrong branch." });
    expect((await admin.ok("GET", "/sessions/5")).halts).toMatchObject([
      { kind: "stop", by: "lead" },
    ]);
    await admin.ok("POST", "/sessions/5/resume", {});
    await admin.ok("POST", "/matters/5/answer", { outcome: "approved" });
    const path = `/sessions/${next.session_id}/context`;
    expect((await agent.ok("POST", path, {})).next_action).toBe("CONTINUE");

    const entries = async (query: string) =>
      (await admin.ok("GET", `/audit?session_id=1&${query}`)).entries;
    const link = "/console/#/workspaces/1/sessions/1";
    expect(await entries("kind=plan")).toMatchObject([
      { outcome: "approved", note: expect.stringContaining("Go on."), link },
    ]);
    expect(await entries("actor_kind=ci")).toMatchObject([{ outcome: "passed", link }]);
    expect((await entries("kind=session.brief"))[0]).toMatchObject({ actor_kind: "agent", link });
  });

  test("its credentials and webhook secrets still work, and its indexes are rebuilt", async () => {
    const forge = await new Forge(temporaryFolder()).start();
    onTestFinished(() => forge.close());
    const shop = createRepository(SHOP);
    for (const name of ["shop", "app", "vault"]) {
      shop.createRemote(join(forge.folder, `acme/${name}.git`));
    }
    // It stands in for ssh: it notes the key, and runs the remote command here.
    const bin = temporaryFolder({
      ssh: `#!/bin/sh
        for last; do
          case $last in IdentityFile=*) eval "cat \${last#*=}" > "$0.$$" && mv "$0.$$" "$0.key" ;; esac
        done
        cd '${forge.folder}' && exec sh -c "$last"`,
    });
    chmodSync(join(bin, "ssh"), 0o755);
    vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    forge.api = ({ url, headers }) => {
      if (url !== "/api/v3/app/installations/34/access_tokens") return { status: 201, body: {} };
      const [header, claims, signature] = headers.authorization!.slice("Bearer ".length).split(".");
      const signed = Buffer.from(`${header}.${claims}`);
      return verify("sha256", signed, read("github-app.pub"), Buffer.from(signature, "base64url"))
        ? { status: 201, body: { token: "installation" } }
        : { status: 401, body: {} };
    };
    forge.login = "deploy:test-forge-password";
    const admin = await upgrade({ forgeUrl: forge.url, worker: true });

    const expectPushIndexed = (id: number) =>
      eventually(async () => {
        const webhook = { path: `/webhooks/${id}`, secret: `webhook-secret-for-tests-${id}` };
        expect((await deliverPush(admin, webhook, shop.head())).status).toBe(202);
        expect(await admin.settled(id)).toMatchObject({ status: "ready", commit: shop.head() });
      });
    await expectPushIndexed(1);
    const { files } = await admin.ok("POST", "/workspaces/1/selection", { intent: "issueRefund" });
    expect(files[0].path).toBe("src/billing/refund.ts");
    forge.login = "x-access-token:installation";
    await expectPushIndexed(2);
    await expectPushIndexed(3);
    expect(readFileSync(join(bin, "ssh.key"), "utf8")).toContain("\nnot a key\n");
  });

  test("its exported rulebook changes nothing where it came from", async () => {
    const { url, token } = await upgrade();
    expect(await madebook(url, token, "apply", RULEBOOK)).toEqual({
      code: 0,
      stdout: "",
      stderr: "madebook: Nothing to change.\n",
    });
  });

  test("its exported rulebook fills an empty workspace, and loses nothing", async () => {
    const { url, admin } = await startService({ database, worker: false });
    await admin.createWorkspace();
    expect(await madebook(url, admin.token, "apply", RULEBOOK)).toMatchObject({ code: 0 });
    const { stdout, stderr } = await madebook(url, admin.token, "export");
    expect(stderr).toBe("");
    expect(parseYaml(stdout)).toMatchObject(parseYaml(read("madebook.yaml")));
  });
});
