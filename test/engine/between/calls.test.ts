import { expect, test } from "vitest";
import { impactIn, referencesIn, symbolImpactIn } from "../../../src/engine/between/alone.js";
import { callsMadeBy, workspaceOf } from "../../support/between.js";
import { comparisonOf } from "../../support/changes.js";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { indexOf } from "../../support/indexes.js";

test.each([
  [
    "a.ts",
    "fetch(`${base}/articles/${slug}?a=${b}`, { method: 'DELETE' })",
    ["DELETE /articles/:"],
  ],
  [
    "a.ts",
    `const API = process.env.API || "http://localhost:3000/api";\nfetch(API + "/tags")`,
    ["GET /api/tags"],
  ],
  ["a.ts", `fetch("/tags", options)`, ["ANY /tags"]],
  ["a.ts", `fetch(new URL("/tags", base))`, ["GET /tags"]],
  ["a.ts", `axios({ method: "post", url: "/users" })`, ["POST /users"]],
  [
    "a.ts",
    `this.http\n  .get<{ a: B[] }>("/articles" + (mine ? "/feed" : ""))`,
    ["GET /articles/feed", "GET /articles"],
  ],
  [
    "a.ts",
    "function a() {\n  const url = `/a/${id}`;\n  return api.put(url, { b });\n}\nfunction b(url) {\n  return api.get(url);\n}",
    ["PUT /a/:"],
  ],
  ["a.ts", `api.get("tags"); cache.get("/tags"); map.get("a/b"); params.get("/x")`, ["GET /tags"]],
  ["a.ts", `await request(app).post("/users").send(body)`, ["POST /users"]],
  [
    "a.vue",
    `<template>\n<p/>\n</template>\n<script setup>\nconst { data } = useFetch("/api/tags");\n</script>`,
    ["GET /api/tags"],
  ],
  [
    "a.py",
    `requests.get(f"{BASE}/articles/{slug}")\nself.session.post(url="%s/users" % base)`,
    ["GET /articles/:", "POST /users"],
  ],
  [
    "a.py",
    `client.request("PUT", "/user")\nos.environ.get("/a")\nrequest.GET.get("next")`,
    ["PUT /user"],
  ],
  [
    "a.go",
    `package a\nimport "net/http"\nfunc f() {\n\turl := fmt.Sprintf("%s/articles/%s", c.base, slug)\n\thttp.NewRequestWithContext(ctx, http.MethodPut, url, nil)\n\thttp.Get(base + "/tags")\n}`,
    ["PUT /articles/:", "GET /tags"],
  ],
  [
    "A.kt",
    `import retrofit2.http.*\ninterface A {\n  @GET("articles/{slug}")\n  suspend fun one(@Path("slug") slug: String): B\n}`,
    ["GET /articles/:"],
  ],
  [
    "A.java",
    `@FeignClient(name = "a", path = "/api")\ninterface A {\n  @GetMapping("/tags")\n  List<T> tags();\n}`,
    ["GET /api/tags"],
  ],
  ["A.java", `class A { void f() { rest.getForObject(base + "/tags", T.class); } }`, ["GET /tags"]],
  [
    "A.cs",
    `class A { void F() { http.GetFromJsonAsync<T>($"api/orders/{id}"); } }`,
    ["GET /api/orders/:"],
  ],
  ["A.java", `class A { void f() { mvc.perform(get("/tags")); } }`, ["GET /tags"]],
  [
    "a.ts",
    `class A {\n  private url = this.config.endpointFor("api/tags");\n  all = () => this.http.get(this.url);\n}`,
    ["GET /api/tags"],
  ],
  [
    "a.go",
    `package a\nimport "net/http"\nfunc f() { c.request.Get(ctx, "/v1/me") }`,
    ["GET /v1/me"],
  ],
  ["a.dart", `f() { http.post(Uri.parse('$base/users/login')); }`, ["POST /users/login"]],
  ["a.rs", `fn f() { client.get(format!("{}/users/{id}", base)); }`, ["GET /users/:"]],
  ["a.php", `<?php\nHttp::get($base . "/users/{$id}");`, ["GET /users/:"]],
  [
    "spec/a_spec.rb",
    `describe "a" do\n  it "b" do\n    get "/articles/#{slug}"\n  end\nend`,
    ["GET /articles/:"],
  ],
])("%s: %s", async (path, text, expected) => {
  expect(await callsMadeBy({ [path]: text })).toEqual(expected);
});

const API = {
  "src/app.ts": `import articles from "./articles";\nconst app = express();\napp.use("/api", articles);\n`,
  "src/articles.ts": `import { feedOf } from "./feed";
const router = Router();
router.get("/articles/feed", (req, res) => res.json(feedOf(req)));
router.get("/articles/:slug", (req, res) => res.json({}));
export default router;
`,
  "src/feed.ts": `export function feedOf(request) {}\n`,
};
const WEB = {
  "web/client.ts": `export function loadFeed() {\n  return fetch("/api/articles/feed");\n}\n`,
  "web/page.ts": `import { loadFeed } from "./client";\nloadFeed();\n`,
};

test("a call means the most specific route, with or without a base", async () => {
  const client = [
    `api.get("/articles/feed")`,
    "api.get(`/api/articles/${slug}`)",
    `api.get("/articles/how-to")`,
    `api.post("/articles/feed")`,
    `api.get("/feed")`,
    `api.get("/v2/articles/feed")`,
    `fetch("https://api.github.com/articles/feed")`,
    `fetch("https://api.example.com/api/articles/feed")`,
  ];
  const { calls } = await workspaceOf({ api: API, web: { "a.ts": client.join(";\n") } });
  expect(calls("web").sort()).toEqual([
    "1 -> [api] GET /api/articles/feed",
    "2 -> [api] GET /api/articles/:slug",
    "3 -> [api] GET /api/articles/:slug",
    "8 -> [api] GET /api/articles/feed",
  ]);
});

test("a prefix that is no usual one needs a base URL that the caller declares", async () => {
  const api = { "app.js": `app.get("/shop/orders", list);` };
  const call = { "orders.js": `client.get("/orders");` };
  const { calls } = await workspaceOf({
    api,
    bare: call,
    based: {
      ...call,
      "client.js": `export default axios.create({ baseURL: "https://a.example/shop" });`,
    },
  });
  expect([calls("bare"), calls("based")]).toEqual([[], ["1 -> [api] GET /shop/orders"]]);
});

test("of a page and an API with one path, a file means the one that its other calls fit", async () => {
  const { calls } = await workspaceOf({
    api: {
      "app.js": `app.get("/feeds", page);\napp.get("/v1/feeds", list);\napp.get("/v1/me", me);`,
    },
    client: { "client.py": `requests.get(f"{base}/feeds")\nrequests.get(f"{base}/me")` },
  });
  expect(calls("client")).toEqual(["1 -> [api] GET /v1/feeds", "2 -> [api] GET /v1/me"]);
});

test("a repository's own route wins, a test's serves no other, and two servers are both named", async () => {
  const { calls, links, named } = await workspaceOf({
    one: {
      ...API,
      "test/a.test.ts": `app.get("/only/here", show);\nrequest(app).get("/api/articles/feed");`,
    },
    two: API,
    web: { ...WEB, "web/other.ts": `fetch("/only/here");` },
  });
  expect(calls("one")).toEqual(["2 -> [one] GET /api/articles/feed"]);
  expect(links.callsOf(named("web")).map(({ rivals }) => rivals)).toEqual([
    ["one", "two"],
    ["one", "two"],
  ]);
});

test("within one repository, impact and refs follow a route, and are not certain of it", async () => {
  const index = await indexOf({ ...API, ...WEB });
  const route = "GET /api/articles/feed";
  expect(impactIn(index, ["src/feed.ts"]).dependents).toEqual([
    { path: "src/articles.ts", distance: 1, through: "src/feed.ts" },
    { path: "src/app.ts", distance: 2, through: "src/articles.ts" },
    { path: "web/client.ts", distance: 2, through: "src/articles.ts", certain: false, route },
    { path: "web/page.ts", distance: 3, through: "web/client.ts", certain: false },
  ]);
  expect(impactIn(index, ["src/app.ts"]).dependents[0]).toMatchObject({
    path: "web/client.ts",
    route,
  });
  expect(symbolImpactIn(index, "feedOf").dependents).toContainEqual(
    expect.objectContaining({ path: "web/client.ts", certain: false, route }),
  );
  expect(referencesIn(index, "GET /articles/feed")).toMatchObject({
    definitions: [{ path: "src/articles.ts", name: route, kind: "route", line: 3 }],
    uses: [{ path: "web/client.ts", line: 2, in: "loadFeed", certain: false }],
  });
  expect(() => referencesIn(index, "POST /articles/feed")).toThrow(`It serves ${route}.`);
});

test("a change to one handler reaches the callers of its routes, and not all of the table's", async () => {
  const index = await indexOf({
    "urls.py": `import feed, tags\nurlpatterns = [\n  path("feed/", feed.show),\n  path("tags/", tags.show),\n]`,
    "feed.py": "def show(): pass",
    "tags.py": "def show(): pass",
    "feed.js": `fetch("/feed/")`,
    "tags.js": `fetch("/tags/")`,
  });
  expect(impactIn(index, ["feed.py"]).dependents.map(({ path }) => path)).toEqual([
    "feed.js",
    "urls.py",
  ]);
});

const routeChanges = async (edits: Record<string, string | null>) =>
  (await comparisonOf({ ...API, ...WEB }, edits)).symbols.filter(({ kind }) => kind === "route");

test("a comparison names a route that is gone, with the calls that are left", async () => {
  const text = API["src/articles.ts"];
  expect(
    await routeChanges({ "src/articles.ts": text.replace(/.*articles\/feed.*\n/, "") }),
  ).toMatchObject([
    {
      path: "src/articles.ts",
      symbol: "GET /api/articles/feed",
      line: 3,
      change_kind: "removed",
      contract_changed: true,
      uses_not_updated: [{ path: "web/client.ts", line: 2, certain: false }],
    },
  ]);
  expect(
    await routeChanges({ "src/app.ts": API["src/app.ts"].replace("/api", "/v2") }),
  ).toMatchObject([
    { path: "src/app.ts", change_kind: "renamed", renamed_to: "GET /v2/articles/feed" },
    { path: "src/app.ts", symbol: "GET /api/articles/:slug" },
  ]);
});

test("a route that moves, widens or renames a parameter is not gone", async () => {
  const text = API["src/articles.ts"];
  expect(
    await routeChanges({ "src/articles.ts": text.replace(":slug", ":id").replace("get(", "all(") }),
  ).toEqual([]);
  const moved = {
    "src/articles.ts": null,
    "src/articles/index.ts": text.replace("./feed", "../feed"),
  };
  expect(await routeChanges(moved)).toEqual([]);
});

test("incremental equals clean", () =>
  expectIncrementalEqualsClean(
    {
      "src/app.ts": [API["src/app.ts"], `\n\n${API["src/app.ts"]}`],
      "src/articles.ts": [API["src/articles.ts"], "export default 1;"],
      "src/feed.ts": [API["src/feed.ts"], `fetch("/api/articles/feed");`],
    },
    { numRuns: 6 },
  ));
