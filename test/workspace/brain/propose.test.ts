import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { claimOf, claimsOf, findingsIn, json, proposalsOf } from "./proposals.js";
import { noise } from "../../engine/secrets/fakes.js";

const including = (claims: string[]) => expect.arrayContaining(claims);

test.each([
  [
    "npm",
    {
      "package.json": json({
        dependencies: { express: "^4.18.0" },
        devDependencies: { vitest: "^1" },
      }),
      "package-lock.json": json({ packages: { "node_modules/express": { version: "4.19.2" } } }),
      "src/app.ts": "export const app = 1;",
    },
    [
      "TypeScript is the main language @ src/app.ts:1",
      "npm (package manager) @ package-lock.json:1",
      "Express 4.19.2 (web framework) @ package.json:3 package-lock.json:4",
      "Vitest ^1 (test runner) @ package.json:6",
    ],
  ],
  [
    "Python",
    {
      "pyproject.toml":
        '[project]\nname = "a"\nrequires-python = ">=3.11"\ndependencies = ["Django>=5"]\n',
      "uv.lock": '[[package]]\nname = "django"\nversion = "5.1.2"\n',
      "a/views.py": "def index(): pass",
      "tests/test_views.py": "import pytest",
    },
    [
      "Python is the main language @ a/views.py:1",
      "uv (package manager) @ uv.lock:1",
      "Django 5.1.2 (web framework) @ pyproject.toml:4 uv.lock:3",
      "Python >=3.11 (runtime) @ pyproject.toml:3",
      "pytest (test runner) @ tests/test_views.py:1",
    ],
  ],
  [
    "Go",
    {
      "go.mod": "module a\n\ngo 1.22\n\nrequire github.com/gin-gonic/gin v1.10.0\n",
      "main.go": "package main\nfunc main() {}",
      "main_test.go": "package main\nfunc TestA(t *testing.T) {}",
    },
    [
      "Go modules (package manager) @ go.mod:1",
      "Gin v1.10.0 (web framework) @ go.mod:5",
      "go test (test runner) @ main_test.go:2",
      "A program starts in `main.go` @ main.go:2",
    ],
  ],
  [
    "Rust",
    {
      "Cargo.toml": '[package]\nname = "a"\n[dependencies]\naxum = "0.7"\n',
      "src/lib.rs": "#[test]\nfn works() {}",
    },
    [
      "Cargo (package manager) @ Cargo.toml:1",
      "axum 0.7 (web framework) @ Cargo.toml:4",
      "cargo test (test runner) @ src/lib.rs:1",
    ],
  ],
  [
    "Java",
    {
      "build.gradle":
        "plugins {\n  id 'org.springframework.boot' version '3.3.0'\n}\ndependencies {\n  implementation 'org.springframework.boot:spring-boot-starter-web'\n  testImplementation 'junit:junit:4.13'\n}",
      "src/main/java/a/A.java": "class A {}",
    },
    [
      "Gradle (build tool and package manager) @ build.gradle:1",
      "Spring Boot 3.3.0 (application framework) @ build.gradle:2",
      "JUnit 4.13 (test runner) @ build.gradle:6",
    ],
  ],
  [
    "C#",
    {
      "Shop.csproj":
        '<Project Sdk="Microsoft.NET.Sdk.Web">\n<PropertyGroup><Nullable>enable</Nullable></PropertyGroup></Project>',
      "A.cs": "class A {}",
      "Shop.Tests/Shop.Tests.csproj":
        '<Project><ItemGroup>\n<PackageReference Include="xunit" Version="2.9.0" /></ItemGroup></Project>',
    },
    [
      "ASP.NET Core (web SDK) @ Shop.csproj:1",
      "xUnit 2.9.0 (test runner) @ Shop.Tests/Shop.Tests.csproj:2",
      "C# nullable reference types are on @ Shop.csproj:2",
    ],
  ],
  [
    "Ruby",
    {
      Gemfile: 'gem "rails", "~> 7.1"\ngem "rspec-rails"',
      "Gemfile.lock": "GEM\n  specs:\n    rails (7.1.3)\n",
      "app/a.rb": "class A; end",
    },
    [
      "Bundler (package manager) @ Gemfile.lock:1",
      "Ruby on Rails 7.1.3 (web framework) @ Gemfile:1 Gemfile.lock:3",
      "RSpec (test runner) @ Gemfile:2",
    ],
  ],
  [
    "PHP",
    {
      "composer.json": json({ require: { php: "^8.2", "laravel/framework": "^11" } }),
      "app/A.php": "<?php class A {}",
    },
    ["Laravel ^11 (web framework) @ composer.json:4", "PHP ^8.2 (runtime) @ composer.json:3"],
  ],
  [
    "C++",
    {
      "CMakeLists.txt":
        "cmake_minimum_required(VERSION 3.20)\nset(CMAKE_CXX_STANDARD 20)\nfind_package(GTest)",
      "a.h": "int add(int first, int second);",
      "a.cpp": "int x;",
    },
    [
      "C++ is the main language @ a.h:1",
      "CMake (build system) @ CMakeLists.txt:1",
      "GoogleTest (test runner) @ CMakeLists.txt:3",
    ],
  ],
  [
    "containers",
    {
      Dockerfile: "FROM node:20 AS base\nFROM golang AS tools\nFROM base",
      "compose.yml":
        "services:\n  web:\n    build: .\n    depends_on: [db]\n  db:\n    image: postgres:16\n",
    },
    [
      "Docker: `Dockerfile` builds on `node:20` @ Dockerfile:1",
      "`postgres:16` runs as the compose service `db` @ compose.yml:6",
      "In `compose.yml`, the service `web` depends on `db` @ compose.yml:4",
    ],
  ],
])("the stack of %s is found, each with its line", async (_, contents, claims) => {
  expect((await findingsIn(contents)).map(claimOf)).toEqual(including(claims));
});

test("the stack is one entry for each package, and comes last", async () => {
  const proposals = await proposalsOf({
    "web/package.json": json({
      dependencies: { react: "^19", zod: "^4" },
      scripts: { build: "vite build" },
    }),
    "web/a.ts": "export const a = 1;",
    "api/pyproject.toml": '[project]\nname = "a"\ndependencies = ["fastapi>=1", "alembic>=2"]\n',
    "api/a.py": "def a(): pass",
  });
  expect(proposals.map(({ folder, text }) => [folder, text])).toEqual([
    ["web", "Build with `npm run build` (vite build), in `web/`"],
    ["", "Stack: TypeScript (main language); Python"],
    [
      "api",
      "Stack, in `api/`: pip (package manager); FastAPI >=1 (web framework); Alembic >=2 (database migrations)",
    ],
    [
      "web",
      "Stack, in `web/`: npm (package manager); React ^19 (UI framework); Zod ^4 (validation)",
    ],
  ]);
});

test("what two small packages share is named once, and an unused formatter not at all", async () => {
  const manifest = json({ dependencies: { zod: "^4" }, devDependencies: { prettier: "^3" } });
  const claims = await claimsOf({ "a/package.json": manifest, "b/package.json": manifest });
  expect(claims.join()).toContain("Zod ^4 (validation), in `a/` and `b/`");
  expect(claims.join()).not.toContain("Prettier");
});

test("examples, fixtures, templates and vendored code say nothing of the stack", async () => {
  const react = json({ dependencies: { react: "^19" } });
  const folders = ["examples/a", "test/fixtures/a", "packages/template-react", "node_modules/a"];
  const claims = await claimsOf({
    ...Object.fromEntries(folders.map((folder) => [`${folder}/package.json`, react])),
    "package.json": json({ devDependencies: { express: "^4" } }),
    "index.js": "",
  });
  expect(claims.join()).not.toMatch(/React|Express/);
});

test("standards come from configuration, and not from what it comments out", async () => {
  const claims = await claimsOf(
    {
      "package.json": json({ packageManager: "pnpm@9.1.0", scripts: { test: "vitest run" } }),
      "eslint.config.js": "export default [];",
      "web/.prettierrc": "{}",
      "tsconfig.json":
        '{"compilerOptions": {\n"strict": true\n// "noUncheckedIndexedAccess": true\n}}',
      Makefile: "lint:\n\teslint .\n",
      "test/a.test.ts": "check();",
    },
    "standards",
  );
  expect(claims).toEqual([
    "Run the tests with `pnpm run test` (vitest run) @ package.json:4",
    "Lint with `make lint` @ Makefile:1",
    "Test files are under `test/` and named `*.test.ts` @ test/a.test.ts:1",
    "Tools: Code is linted with ESLint; Code is formatted with Prettier, in `web/`; TypeScript is compiled in strict mode @ eslint.config.js:1 web/.prettierrc:1 tsconfig.json:2",
  ]);
});

test("a commit convention needs most of the recent commits", async () => {
  const history = (messages: string[]) => messages.map((message) => ({ message, paths: ["a.ts"] }));
  const conventional = ["fix: a", "feat(b): c", "docs: d", "fix: e", "chore: f"];
  expect(await claimsOf({ "a.ts": "" }, "standards", history(conventional))).toEqual([
    "Commit messages follow Conventional Commits @ a.ts:1",
  ]);
  const mixed = history([...conventional, "Add g", "Add h", "Add i"]);
  expect(await claimsOf({ "a.ts": "" }, "standards", mixed)).toEqual([]);
});

test("packages and cycles come from the graph, and one folder's use of another is no architecture", async () => {
  const claims = await claimsOf(
    {
      "package.json": json({ workspaces: ["*"] }),
      "db/package.json": json({ name: "db", description: "Storage.", main: "a.ts" }),
      "db/a.ts": `import "./b.js";`,
      "db/b.ts": `\nimport "./a.js";`,
      "web/package.json": json({ name: "web", dependencies: { db: "*" } }),
      "web/page.ts": `import "../db/b.js";\nimport type { View } from "./view.js";`,
      "web/view.ts": `import "./page.js";\nexport type View = 1;`,
    },
    "architecture",
  );
  expect(claims.toSorted()).toEqual([
    "There is an import cycle: `db/a.ts` → `db/b.ts` → `db/a.ts` @ db/a.ts:1 db/b.ts:2",
    "`db/` holds the package `db`: Storage. @ db/package.json:2",
    "`db/a.ts` is an entry point of `db` @ db/package.json:4",
    "`web/` holds the package `web`. It depends on `db`. @ web/package.json:2",
  ]);
});

describe("documents", () => {
  const README = `# Shop

[![CI](https://example.com/ci.svg)](https://example.com)

Shop is a **storefront** for [small bakeries](https://example.com).

## Install

You must run the installer.

\`\`\`
## Known issues
\`\`\`

## Data flow

Orders go from the cart to the queue.

## Known issues

- Refunds ignore the tax rate.
`;

  test("a README gives the product, the data flow and known problems", async () => {
    expect(await claimsOf({ "README.md": README })).toEqual([
      "Shop is a storefront for small bakeries. @ README.md:5",
      "Orders go from the cart to the queue. @ README.md:17",
      "Refunds ignore the tax rate. @ README.md:21",
    ]);
  });

  test("a README that opens in HTML gives its introduction, and not its links", async () => {
    const readme = `<p align="center">Shop is a storefront for small bakeries.</p>
<p align="center">
  <a href="/docs">Docs</a> · <a href="/help">Help</a> · <a href="/news">Notice</a>
</p>

[Try our partner's oven for free today](/oven)
`;
    expect(await claimsOf({ "README.md": readme })).toEqual([
      "Shop is a storefront for small bakeries. @ README.md:1",
    ]);
  });

  test("a README saved as UTF-16 with CRLF gives the same", async () => {
    const saved = Buffer.from(`\uFEFF${README.replaceAll("\n", "\r\n")}`, "utf16le");
    expect(await claimsOf({ "README.md": saved })).toEqual(await claimsOf({ "README.md": README }));
  });

  test("a rule keeps the words that give it its sense", async () => {
    const agents =
      "# Agents\n\nDo not:\n\n- edit generated files\n- skip tests\n\n## Never\n\n- Commit any secrets\n";
    expect(await proposalsOf({ "AGENTS.md": agents })).toMatchObject([
      { part: "standards", text: "Do not: edit generated files; skip tests" },
      { part: "security", text: "Never: Commit any secrets" },
    ]);
  });

  test("a security policy gives its rules for code, and not where to report", async () => {
    const policy =
      "Report problems to security@example.com.\n\nWe do not pay bounties.\n\nCard numbers must never be logged.\n";
    expect(await claimsOf({ "SECURITY.md": policy }, "security")).toEqual([
      "Card numbers must never be logged. @ SECURITY.md:5",
    ]);
  });

  test("code in a rule stays as it is written", async () => {
    const rule = "Always lint `app/**/*.erb`, `_a.erb`, `_b.erb` and `<details><summary>`";
    expect(await claimsOf({ "AGENTS.md": `- **${rule}**` })).toEqual([`${rule} @ AGENTS.md:1`]);
  });

  test("a feature is no rule", async () => {
    const readme =
      "# Reader\n\n## Features\n\n### Privacy and Security\n\n- Provides a media proxy to avoid tracking.\n- Never shows an advertisement.\n\n## Security\n\nAlways report vulnerabilities privately.\n";
    expect(await claimsOf({ "README.md": readme })).toEqual([]);
  });

  test("what a rule file only describes is no rule", async () => {
    const agents =
      "# Shop\n\n## Key features\n\n- Import from other shops\n\n## Jobs\n\n- **Import Jobs**: Process uploaded files\n- `pnpm test`: Run all tests.\n\n## Code style\n\n- Two spaces, double quotes\n\n### Gems\n\n- `sidekiq` - Background job processing\n";
    expect(await claimsOf({ "AGENTS.md": agents })).toEqual([
      "Two spaces, double quotes @ AGENTS.md:14",
    ]);
  });

  test("words to researchers and operators, and steps for users say nothing of the code", async () => {
    const contents = {
      "SECURITY.md":
        "# Policy\n\n## Guidelines\n\n- Don't delete data of others.\n- Allow 90 days before disclosure.\n\n## Model\n\nShop must be run behind a proxy.\n",
      "README.md": "# Shop\n\n## How it works\n\n1. Add your loaves to the shelf.\n",
    };
    expect(await claimsOf(contents)).toEqual([]);
  });

  test.each([
    ["Never log passwords or API keys.", "security"],
    ["Always use the API key helper in request specs.", "standards"],
    ["Do not run `rails secrets` yourself.", "standards"],
    ["Always use constructor injection.", "standards"],
    ['Always read `extra["bank"]["pending"]` first.', "standards"],
  ])("%s belongs to %s", async (text, part) => {
    expect(await proposalsOf({ "AGENTS.md": text })).toMatchObject([{ text, part }]);
  });

  test("under a heading that security shares, a rule goes by its own words", async () => {
    const agents =
      "# Shop\n\n## Paths / Security\n\n- Shop must work on Windows.\n- Traversal checks must reject drive letters.\n";
    const proposals = await proposalsOf({ "AGENTS.md": agents });
    expect(proposals.map(({ part }) => part)).toEqual(["standards", "security"]);
  });

  test("a rule that two clients' files word alike is proposed once", async () => {
    const contents = {
      "AGENTS.md": "- Never add translations to the .json files by hand.\n",
      ".cursorrules": "- IMPORTANT: Never add translations to the `.json` files by hand\n",
    };
    expect(await claimsOf(contents)).toHaveLength(1);
  });

  test("the steps of a recipe stay together, and what leans on a block of code is left out", async () => {
    const agents =
      "# Shop\n\n## Adding a table\n\n1. Create its schema\n2. Generate the code\n3. Run the tests\n\n## Checks\n\n    make all\n\nAll must pass before a merge.\n";
    expect(await claimsOf({ "AGENTS.md": agents })).toEqual([
      "Adding a table: Create its schema; Generate the code; Run the tests @ AGENTS.md:5",
    ]);
  });

  test("a heading that says what the product is stands in for an introduction", async () => {
    const readme = '<h3 align="center">A small storefront for bakeries.</h3>\n\n## Install\n';
    expect(await claimsOf({ "README.md": readme })).toEqual([
      "A small storefront for bakeries. @ README.md:1",
    ]);
  });

  test("an introduction that ends in a list is given with it", async () => {
    const readme = "# Shop\n\nShop is a storefront for bakeries with:\n\n- a cart\n- a till\n";
    expect(await claimsOf({ "README.md": readme })).toEqual([
      "Shop is a storefront for bakeries with: a cart; a till @ README.md:3",
    ]);
  });

  test.each([
    ["- ", "\r"],
    ["- ", " \r\n"],
    ["\t- ", "\n"],
    ["    1. ", "\n"],
    ["• ", "\n"],
    ["\t•\t", "\r\n"],
    ["-", "\n"],
    ["", "\n"],
  ])("rules that start with %j and end with %j are read one by one", async (bullet, end) => {
    const rules = ["Never log an order", "Always round to cents", "Keep handlers thin"];
    const lines = ["---", "globs: api/**", "---", "# Rules", ...rules.map((each) => bullet + each)];
    expect(await claimsOf({ ".cursor/rules/a.mdc": `\ufeff${lines.join(end)}` })).toEqual(
      rules.map((rule, at) => `For \`api/**\`: ${rule} @ .cursor/rules/a.mdc:${at + 5}`),
    );
  });

  test("wrapped prose and an indented list's sub-items stay with their rule", async () => {
    const agents =
      "Never call the API of\nStripe from a handler.\nOnly jobs may.\n\n## Money\n\n\t- Always round:\n\t\t- to cents\n";
    expect(await claimsOf({ "AGENTS.md": agents })).toEqual([
      "Never call the API of Stripe from a handler. Only jobs may. @ AGENTS.md:1",
      "Always round: to cents @ AGENTS.md:7",
    ]);
  });

  test("whatever a document holds, each proposal cites one of its lines", async () => {
    const pieces = ["\r", "\n", "\n\n", "\t", "  ", "- ", "• ", "1. ", "> ", "# ", "---", "==="]
      .concat(["```", "`", "<p>", "<h2>", "<!--", "-->", "[a]: b", "|", ":", "\u2028", "\f"])
      .concat(["Never log an order", "Shop is a small shop for bread", "go vet", "cd a"]);
    const texts = fc.array(fc.constantFrom(...pieces), { minLength: 10, maxLength: 60 });
    const check = async (parts: string[]) => {
      const text = parts.join("");
      const found = await proposalsOf({ "README.md": text, "AGENTS.md": text });
      for (const { line } of found.flatMap(({ evidence }) => evidence))
        expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    };
    await fc.assert(fc.asyncProperty(texts, check), { seed: 1, numRuns: 100 });
  });

  test("a rule in a paragraph is read, and code and Madebook's own block are not", async () => {
    const agents =
      "# Agents\nIt's mandatory to sign every change.\n\n<!-- madebook:begin -->\nAlways call madebook_context first.\n<!-- madebook:end -->\n\n1. Keep handlers thin\n\n   ~~~\n   Never mind this line\n   ~~~\n";
    expect(await claimsOf({ "AGENTS.md": agents, "CLAUDE.md": agents })).toEqual([
      "It's mandatory to sign every change. @ AGENTS.md:2",
      "Keep handlers thin @ AGENTS.md:8",
    ]);
  });

  test.each([
    [".cursorrules", "", "", ""],
    [".windsurfrules", "", "", ""],
    [".clinerules", "", "", ""],
    [".clinerules/style.md", "", "", ""],
    [".github/copilot-instructions.md", "", "", ""],
    ["web/GEMINI.md", "", "web", "In `web/`: "],
    ["web/src/app/deep/AGENTS.md", "", "web/src/app/deep", "In `web/src/app/deep/`: "],
    [
      ".cursor/rules/a.mdc",
      "globs: web/a/*.ts,web/**/*.{css,html}",
      "web",
      "For `web/a/*.ts` and `web/**/*.{css,html}`: ",
    ],
    [".cursor/rules/a.mdc", "globs: web/**\nalwaysApply: true", "", ""],
    ["web/.cursor/rules/a.mdc", "globs: *.ts", "web", "In `web/`, for `*.ts`: "],
    [".github/instructions/a.instructions.md", 'applyTo: "api/**"', "api", "For `api/**`: "],
    [".github/instructions/a.instructions.md", "applyTo: /api/**", "api", "For `/api/**`: "],
    [".claude/rules/a.md", 'paths:\n  - "api/**"', "api", "For `api/**`: "],
  ])("a rule in %s with %j keeps its reach", async (path, field, folder, opening) => {
    const text = `${field && `---\n${field}\n---\n`}Never log an order.\n`;
    expect(await proposalsOf({ [path]: text })).toMatchObject([
      { part: "standards", folder, text: `${opening}Never log an order.` },
    ]);
  });

  test("only decision records in force are proposed", async () => {
    const record = (title, status) =>
      `# 1. ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nWe will use ${title}.\n`;
    const contents = {
      "docs/adr/0001-a.md": record("MySQL", "Superseded by 2"),
      "docs/adr/0002-b.md": record("Postgres", "Accepted"),
    };
    expect(await claimsOf(contents)).toEqual([
      "Postgres: We will use Postgres. @ docs/adr/0002-b.md:9",
    ]);
  });

  test("no secret reaches a proposal or its evidence", async () => {
    const token = `ghp_${noise(36)}`;
    const proposals = await proposalsOf({
      "AGENTS.md": `- Always deploy with ${token} from CI`,
      "package.json": json({ scripts: { test: `API_TOKEN=${token} vitest` } }),
    });
    expect(JSON.stringify(proposals)).toContain("Always deploy with REDACTED");
    expect(JSON.stringify(proposals)).not.toContain(token);
  });
});

test("an empty repository and broken manifests give no proposals and no error", async () => {
  expect(await proposalsOf({})).toEqual([]);
  expect(await proposalsOf({ "package.json": "{", "compose.yml": "services: [" })).toEqual([]);
});
