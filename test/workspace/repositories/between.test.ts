import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Machine, claudeCode } from "../../support/agents.js";
import { runCli } from "../../support/cli.js";
import { hostedShop } from "../../support/pull-requests.js";
import { type Files, createRepository } from "../../support/repositories.js";
import { type TestService, startService } from "../../support/service.js";
import { Team, touch } from "../../support/sessions.js";
import { eventually } from "../../support/wait.js";

let running: TestService;
beforeAll(async () => void (running = await startService()));

const FEED = `router.get("/articles/feed", (req, res) => res.json([]));\n`;
const ROUTES = `const router = Router();\n${FEED}router.get("/articles/:slug", show);\nexport default router;\n`;
const API = {
  "src/app.ts": `import articles from "./articles";\nconst app = express();\napp.use("/api", articles);\n`,
  "src/articles.ts": ROUTES,
};
const MONEY = {
  "package.json": `{ "name": "@acme/money", "main": "dist/index.js" }`,
  "src/index.ts": `export * from "./price.js";\n`,
  "src/price.ts": `export function formatPrice(cents: number) {}\n`,
};
const WEB = {
  "package.json": `{ "name": "web", "dependencies": { "@acme/money": "^1" } }`,
  "src/client.ts": `export function loadTimeline() {\n  return http.get("/articles/feed?limit=10");\n}\n`,
  "src/home.ts": `import { loadTimeline } from "./client";\nloadTimeline();\n`,
  "src/basket.ts": `import { formatPrice as shown } from "@acme/money";\nshown(1);\n`,
};

async function connect(team: Team, name: string, files: Files) {
  const checkout = createRepository(files, { name });
  const { id } = await team.admin.connect(team.id, checkout.path, { name });
  const ask = (question: string, body: object) =>
    team.agent.ok("POST", `/repositories/${id}/${question}`, body);
  const start = (fields = {}) => team.start({ base_commit: checkout.head(), ...fields });
  return { id, checkout, ask, start, commit: checkout.head() };
}

async function setUp() {
  const team = await Team.create(running.admin);
  const [api, money, web] = [
    await connect(team, "api", API),
    await connect(team, "money", MONEY),
    await connect(team, "web", WEB),
  ];
  return { team, api, money, web };
}

const PRICE = { files: ["src/price.ts"] };

test("impact, refs, links and the command cross to another repository, and name both commits", async () => {
  const { team, api, money, web } = await setUp();
  const inWeb = { repository: "web", branch: "main", commit: web.commit };
  expect(await money.ask("impact", PRICE)).toMatchObject({
    commit: money.commit,
    complete: true,
    other_repositories: [{ ...inWeb, dependents: [{ path: "src/basket.ts", certain: true }] }],
  });
  expect((await money.ask("refs", { symbol: "formatPrice" })).other_repositories).toMatchObject([
    { ...inWeb, uses: [{ kind: "import" }, { path: "src/basket.ts", line: 2, certain: true }] },
  ]);
  const links = await team.agent.ok("GET", `/repositories/${web.id}/links?path=src/client.ts`);
  expect(links.uses).toMatchObject([
    {
      repository: "api",
      commit: api.commit,
      path: "src/articles.ts",
      names: ["GET /api/articles/feed"],
      certain: false,
    },
  ]);
  const env = { MADEBOOK_URL: team.agent.url, MADEBOOK_TOKEN: team.agent.token };
  const { stdout, stderr } = await runCli(["repo", "impact", String(api.id), "src/articles.ts"], {
    env,
  });
  expect(stdout).toMatch(
    /\[web\] src\/client.ts\s+file\s+1 step\s+through GET \/api\/articles\/feed in \[api\] src\/articles.ts \(uncertain\)/,
  );
  expect(stderr).toContain(
    `api (main at ${api.commit.slice(0, 7)}), web (main at ${web.commit.slice(0, 7)})`,
  );
});

test("a brief's hop and uses reach the other repository", async () => {
  const { team, money, web } = await setUp();
  const select = (body: object) => team.agent.ok("POST", `/workspaces/${team.id}/selection`, body);
  const { files, text } = await select({ intent: "", ...PRICE, symbols: [] });
  expect(files.find(({ path }) => path === "src/basket.ts")).toMatchObject({
    repository: "web",
    via: "hop",
    reason: `one hop, imports [money@${money.commit.slice(0, 7)}] src/price.ts`,
  });
  expect(text).toContain(`imported by [web@${web.commit.slice(0, 7)}] src/basket.ts`);
  expect((await select({ intent: "", symbols: ["formatPrice"] })).text).toContain(
    `Also in web at ${web.commit.slice(0, 7)}: 2 in 1 file.`,
  );
});

test("nothing crosses a workspace, a push indexes no other repository, and a removed one leaves", async () => {
  const { team, money, web } = await setUp();
  const stranger = await connect(await Team.create(running.admin), "money", MONEY);
  expect((await stranger.ask("impact", PRICE)).other_repositories).toEqual([]);

  const rowsOfWeb = () =>
    running.service.database
      .selectFrom("branches")
      .selectAll()
      .where("repository_id", "=", web.id)
      .execute();
  const before = await rowsOfWeb();
  money.checkout.commit({
    "src/index.ts": `export * from "./moved.js";\n`,
    "src/moved.ts": MONEY["src/price.ts"],
  });
  await team.admin.reindex(money.id);
  expect(await rowsOfWeb()).toEqual(before);
  expect((await money.ask("impact", PRICE)).other_repositories).toEqual([]);
  const moved = { files: ["src/moved.ts"] };
  expect((await money.ask("impact", moved)).other_repositories).toHaveLength(1);

  await team.admin.ok("DELETE", `/repositories/${web.id}`);
  expect((await money.ask("impact", moved)).other_repositories).toEqual([]);
});

test("once it knows a snapshot, a question opens only the repositories that it concerns", async () => {
  const { team, money } = await setUp();
  const unrelated = await connect(team, "unrelated", { "a.py": "import os\n" });
  await money.ask("impact", PRICE);
  const open = vi.spyOn(running.service.storage, "open");
  onTestFinished(() => open.mockRestore());
  await money.ask("impact", PRICE);
  const opened = open.mock.calls.map(([{ repository_id }]) => repository_id);
  expect(opened).toContain(money.id);
  expect(opened).not.toContain(unrelated.id);
});

test("the hooks see a route removed, and the sessions that call it are warned once", async () => {
  const { team, api, web } = await setUp();
  const readers = [];
  for (const path of ["src/client.ts", "src/home.ts", "src/basket.ts"]) {
    readers.push(await web.start());
    await readers.at(-1).report(touch(path));
  }
  const claude = claudeCode(new Machine(team.agent, api.checkout.path));
  await claude.start();
  await claude.edit({ "src/articles.ts": ROUTES.replace(FEED, "") });
  await claude.stop();

  const [caller, user, other] = await Promise.all(readers.map((reader) => reader.context()));
  const between = {
    repository: "api",
    commit: api.commit,
    your_repository: "web",
    your_commit: web.commit,
  };
  const change = {
    symbol: "GET /api/articles/feed",
    change_kind: "removed",
    certain: false,
    between,
  };
  expect(caller.other_sessions.changed_under_you).toMatchObject([
    { ...change, uses: [{ path: "src/client.ts", line: 2 }] },
  ]);
  expect(user.other_sessions.changed_under_you).toMatchObject([
    { ...change, uses: [{ path: "src/home.ts", line: 2 }] },
  ]);
  expect(other.other_sessions.changed_under_you).toEqual([]);
  expect(JSON.stringify(await readers[0].read("timeline"))).toContain("removed the route");

  web.checkout.commit({ "README.md": "# Web\n" });
  await team.admin.reindex(web.id);
  const again = await readers[0].context({ received: caller.received_through });
  expect(again.other_sessions.changed_under_you).toEqual([]);
});

test("a push that removes a route warns a session on a branch of the same name elsewhere", async () => {
  const { team, id, checkout, open, becomes } = await hostedShop(running.admin);
  checkout.commit(API);
  checkout.push();
  await team.admin.reindex(id);
  await team.start({ branch: "fix", base_commit: checkout.head() });
  const reader = await (await connect(team, "web", WEB)).start({ branch: "fix" });
  await reader.report(touch("src/client.ts"));
  checkout.branch("fix");
  const commit = checkout.commit({ "src/articles.ts": ROUTES.replace(FEED, "") });
  checkout.push();
  await open(commit);
  await becomes(commit, "success");
  await eventually(async () =>
    expect((await reader.context()).other_sessions.changed_under_you).toMatchObject([
      { symbol: "GET /api/articles/feed" },
    ]),
  );
});

test("a changed symbol of a package warns its importers, even once it has left the index", async () => {
  const { team, money, web } = await setUp();
  const [author, early, late] = [await money.start(), await web.start(), await web.start()];
  await early.report(touch("src/basket.ts"));
  await author.report({
    symbols: [{ symbol: "formatPrice", path: "src/price.ts", change_kind: "removed" }],
  });
  const warned = [
    {
      symbol: "formatPrice",
      your_files: ["src/basket.ts"],
      certain: true,
      between: { repository: "money" },
    },
  ];
  expect((await early.context()).other_sessions.changed_under_you).toMatchObject(warned);

  money.checkout.commit({ "src/price.ts": "export {};\n" });
  await team.admin.reindex(money.id);
  await late.report(touch("src/basket.ts"));
  expect((await late.context()).other_sessions.changed_under_you).toMatchObject(warned);
});
