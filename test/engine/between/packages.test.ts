import { expect, test } from "vitest";
import { impactAmong, symbolImpactAmong } from "../../../src/engine/between/impact.js";
import { referencesAmong } from "../../../src/engine/between/references.js";
import { workspaceOf } from "../../support/between.js";

const json = JSON.stringify;
const MONEY = {
  "package.json": json({
    name: "@acme/money",
    exports: { ".": "./dist/index.js", "./tax": "./dist/tax.js" },
  }),
  "src/index.ts": `export * from "./format.js";\nexport * from "./round.js";`,
  "src/format.ts": `export function format(cents: number) {}`,
  "src/round.ts": `export function round(cents: number) {}`,
  "src/tax.ts": `export class Tax {\n  rate() {}\n}`,
};
const SHOP = {
  "package.json": json({ name: "shop", dependencies: { "@acme/money": "^1" } }),
  "src/cart.ts": `import { format } from "@acme/money";\nexport const total = format(1);`,
  "src/cart.test.ts": `import { total } from "./cart";`,
  "src/other.ts": `function format() {}\nformat();`,
  "src/vat.ts": `import { Tax } from "@acme/money/tax";\nnew Tax().rate();`,
};
const pom = (artifact: string, needs = "") =>
  `<project><groupId>com.acme</groupId><artifactId>${artifact}</artifactId><dependencies>${needs && `<dependency><groupId>com.acme</groupId><artifactId>${needs}</artifactId></dependency>`}</dependencies></project>`;

const ECOSYSTEMS = {
  npm: {
    lib: MONEY,
    app: SHOP,
    symbol: "format",
    imports: ["src/cart.ts -> [lib] src/format.ts", "src/vat.ts -> [lib] src/tax.ts"],
    call: "src/cart.ts:2",
  },
  "npm under an alias, with require": {
    lib: {
      "package.json": json({ name: "money", main: "lib/main.js" }),
      "lib/main.js": `exports.format = function () {};`,
    },
    app: {
      "package.json": json({ dependencies: { cash: "npm:money@1" } }),
      "a.js": `const cash = require("cash");\ncash.format();`,
    },
    symbol: "format",
    imports: ["a.js -> [lib] lib/main.js"],
    call: "a.js:2",
  },
  Python: {
    lib: {
      "pyproject.toml": `[project]\nname = "Acme-Money"`,
      "src/cash/__init__.py": "from .text import format_price",
      "src/cash/text.py": "def format_price(): pass",
      "tests/helpers.py": "",
    },
    app: {
      "requirements.txt": "acme_money>=1",
      "cart.py": "import cash\nimport tests.helpers\ncash.format_price()",
    },
    symbol: "format_price",
    imports: ["cart.py -> [lib] src/cash/text.py"],
    call: "cart.py:3",
  },
  Go: {
    lib: {
      "go.mod": "module example.com/money/v2",
      "text/format.go": "package text\nfunc Format() {}",
      "text/other.go": "package text\nfunc Other() {}",
    },
    app: {
      "go.mod": "module example.com/shop\nrequire example.com/money/v2 v2.0.0",
      "main.go": `package main\nimport "example.com/money/v2/text"\nfunc main() { text.Format() }`,
    },
    symbol: "Format",
    imports: ["main.go -> [lib] text/format.go"],
    call: "main.go:3",
  },
  "Cargo, renamed": {
    lib: {
      "Cargo.toml": `[package]\nname = "acme-money"`,
      "src/lib.rs": "pub mod text;\npub use text::format_price;",
      "src/text.rs": "pub fn format_price() {}",
    },
    app: {
      "Cargo.toml": `[package]\nname = "shop"\n[dependencies]\ncash = { package = "acme-money", version = "1" }`,
      "src/main.rs": "use cash::text;\nfn main() { text::format_price(); }",
    },
    symbol: "format_price",
    imports: ["src/main.rs -> [lib] src/text.rs"],
    call: "src/main.rs:2",
  },
  Maven: {
    lib: {
      "pom.xml": pom("money"),
      "src/main/java/com/acme/money/Price.java":
        "package com.acme.money;\npublic class Price {\n  public static void format() {}\n}",
    },
    app: {
      "pom.xml": pom("shop", "money"),
      "src/main/java/com/acme/shop/Cart.java":
        "package com.acme.shop;\nimport com.acme.money.*;\nclass Cart { void f() { Price.format(); } }",
    },
    symbol: "Price.format",
    imports: [
      "src/main/java/com/acme/shop/Cart.java -> [lib] src/main/java/com/acme/money/Price.java",
    ],
    call: "src/main/java/com/acme/shop/Cart.java:3",
  },
};

test.each(Object.entries(ECOSYSTEMS))(
  "%s: an import leads to the source, and a use is certain",
  async (_, each) => {
    const { imports, links, named } = await workspaceOf({ lib: each.lib, app: each.app });
    expect([imports("app"), imports("lib")]).toEqual([each.imports, []]);
    const [found, ...others] = referencesAmong(links, named("lib"), each.symbol).other_repositories;
    expect([found, others]).toMatchObject([
      { repository: "app", commit: named("app").index.commit },
      [],
    ]);
    const calls = found.uses.filter(({ kind }) => kind === "call");
    expect(
      calls.map(({ path, line, certain, definition }) => [`${path}:${line}`, certain, definition]),
    ).toEqual([[each.call, true, 0]]);
  },
);

test("impact passes a barrel by name, and goes on through a second package", async () => {
  const { links, named } = await workspaceOf({
    money: MONEY,
    shop: { ...SHOP, "index.ts": `export { total } from "./src/cart";` },
    site: { "a.ts": `import { total } from "shop";` },
  });
  expect(impactAmong(links, named("money"), ["src/round.ts"]).other_repositories).toEqual([]);
  expect(impactAmong(links, named("money"), ["src/format.ts"]).other_repositories).toMatchObject([
    {
      repository: "shop",
      dependents: [
        {
          path: "src/cart.ts",
          distance: 1,
          through: "src/format.ts",
          through_repository: "money",
          certain: true,
        },
        { path: "index.ts" },
        { path: "src/cart.test.ts", distance: 2 },
      ],
      tests: [{ path: "src/cart.test.ts" }],
    },
    { repository: "site", dependents: [{ path: "a.ts", distance: 2, through_repository: "shop" }] },
  ]);
});

test("the consumer can ask for what it imports", async () => {
  const { links, named } = await workspaceOf({ money: MONEY, shop: SHOP });
  expect(referencesAmong(links, named("shop"), "Tax.rate")).toMatchObject({
    definitions: [{ repository: "money", path: "src/tax.ts", line: 2 }],
    uses: [{ path: "src/vat.ts", line: 2, certain: true }],
    other_repositories: [{ repository: "money", commit: named("money").index.commit }],
  });
  expect(symbolImpactAmong(links, named("shop"), "Tax.rate")).toMatchObject({
    dependents: [{ path: "src/vat.ts", through: "src/tax.ts", through_repository: "money" }],
    other_repositories: [{ repository: "money", commit: named("money").index.commit }],
  });
});

test("with a fork, nothing is certain, and the answer says why", async () => {
  const { links, named } = await workspaceOf({
    money: MONEY,
    fork: { ...MONEY, "NOTES.md": "" },
    shop: SHOP,
  });
  const warning =
    "@acme/money is published by fork and money, so which of them shop imports is not known.";
  const impact = impactAmong(links, named("money"), ["src/format.ts"]);
  expect(impact.other_repositories[0].dependents.map(({ certain }) => certain)).toEqual([
    false,
    false,
  ]);
  const references = referencesAmong(links, named("fork"), "format");
  expect(references.other_repositories[0].uses.map(({ certain }) => certain)).toEqual([
    false,
    false,
  ]);
  expect([impact.warnings, references.warnings]).toEqual([[warning], [warning]]);
});

test("a private application, a fixture and a repository's own package are nobody's dependency", async () => {
  const { imports } = await workspaceOf({
    other: {
      "package.json": json({ name: "config", private: true }),
      "index.js": "",
      "test/fixtures/lodash/package.json": json({ name: "lodash" }),
      "test/fixtures/lodash/index.js": "",
    },
    app: {
      "package.json": json({ dependencies: { config: "^3", lodash: "^4" } }),
      "a.js": `require("config"); require("lodash");`,
    },
    byGit: {
      "package.json": json({ dependencies: { config: "github:acme/other" } }),
      "a.js": `require("config");`,
    },
    money: MONEY,
    fork: { ...MONEY, "demo/package.json": SHOP["package.json"], "demo/a.ts": SHOP["src/cart.ts"] },
  });
  expect([imports("app"), imports("byGit"), imports("fork")]).toEqual([
    [],
    ["a.js -> [other] index.js"],
    [],
  ]);
});
