import { expect, test } from "vitest";
import { claimsOf, json, proposalsOf } from "./proposals.js";

const workflow = (job: string) => ({ ".github/workflows/ci.yml": `jobs:\n  check:\n${job}` });
const fenced = (code: string) => `\`\`\`sh\n${code}\n\`\`\`\n`;
const GO = { "go.mod": "module a\n", "a.go": "package a", "a_test.go": "package a" };
const API = {
  "api/pyproject.toml": '[project]\nname = "a"\n',
  "uv.lock": "version = 1\n",
  "api/a.py": "a = 1",
  "api/tests/test_a.py": "a = 1",
};

test.each([
  [
    "a CI step, in its working directory and the project's environment",
    {
      ...API,
      ...workflow(
        "    defaults: {run: {working-directory: ./api}}\n    steps:\n      - run: pytest\n",
      ),
    },
    ["Run the tests with `uv run pytest`, in `api/` @ .github/workflows/ci.yml:5"],
  ],
  [
    "a nested README, and a script that needs the environment",
    {
      ...API,
      "api/scripts/lint.sh": "#!/bin/bash\nruff check .\n",
      "api/README.md": fenced("$ alembic upgrade head\n$ pytest tests/test_a.py"),
    },
    [
      "Migrate the database with `uv run alembic upgrade head`, in `api/` @ api/README.md:2",
      "Lint with `uv run bash scripts/lint.sh`, in `api/` @ api/scripts/lint.sh:1",
    ],
  ],
  [
    "what CI and the docs agree on",
    {
      ...GO,
      Makefile: "test:\n\tgo test ./...\n",
      justfile: "test:\n  go test ./...\n",
      "CONTRIBUTING.md": "Run `just test` first.",
      ...workflow("    steps:\n      - run: just test\n      - run: go test -race ./...\n"),
    },
    ["Run the tests with `just test` @ justfile:1 CONTRIBUTING.md:1 .github/workflows/ci.yml:4"],
  ],
  [
    "a script with the project's own runner, whatever the docs say",
    {
      "web/package.json": json({ scripts: { codegen: "orval", test: "jest" } }),
      "web/pnpm-lock.yaml": "lockfileVersion: 9",
      "web/a.ts": "",
      "README.md": fenced("cd web && npm run codegen\nnpm run lint\nmake build"),
    },
    ["Regenerate with `pnpm run codegen` (orval), in `web/` @ web/package.json:3 README.md:2"],
  ],
  [
    "the usual command, where CI's needs a variable",
    { ...GO, ...workflow("    steps:\n      - run: go test -tags ${{ matrix.db }} ./...\n") },
    ["Run the tests with `go test ./...` @ go.mod:1"],
  ],
  [
    "a wrapper, a Taskfile, a Rakefile and tox",
    {
      "pom.xml": "<project/>",
      mvnw: "#!/bin/sh",
      "src/test/java/ATest.java": "class ATest {}",
      "Taskfile.yml": "vars:\n  format: x\ntasks:\n  build:\n    cmds: [echo]\n",
      Rakefile: "task :generate do\nend\n",
      "tox.ini": "[testenv:lint]\ncommands = flake8\n",
    },
    [
      "Run the tests with `./mvnw test` @ pom.xml:1",
      "Regenerate with `bundle exec rake generate` @ Rakefile:1",
      "Lint with `tox -e lint` @ tox.ini:1",
      "Build with `task build` @ Taskfile.yml:4",
    ],
  ],
  [
    "CI's flags before the plain command, which a guide warns of",
    {
      "Cargo.toml": '[package]\nname = "a"\n',
      "README.md": "Do not run `cargo test` alone.",
      ...workflow("    steps:\n      - run: cargo test --profile ci --features sqlite\n"),
    },
    ["Run the tests with `cargo test --profile ci --features sqlite` @ .github/workflows/ci.yml:4"],
  ],
  [
    "nothing from a manage.py that is not Django's",
    { ...API, "api/manage.py": "import flask" },
    [],
  ],
  [
    "the documented way, and not a script that nobody mentions",
    {
      ...API,
      "scripts/test.sh": "#!/bin/sh\ndocker compose down -v\n",
      "api/README.md": fenced('pytest\nalembic revision --autogenerate -m "Add a last name"'),
    },
    [
      "Run the tests with `uv run pytest`, in `api/` @ api/README.md:2",
      'Create a migration with `uv run alembic revision --autogenerate -m "<message>"`, in `api/` @ api/README.md:3',
    ],
  ],
  [
    "what a script does, where its name misleads",
    {
      "package.json": json({
        scripts: { generate: "drizzle-kit generate", format: "turbo a", "format:fix": "turbo b" },
      }),
    },
    [
      "Create a migration with `npm run generate` (drizzle-kit generate) @ package.json:3",
      "Format with `npm run format:fix` (turbo b) @ package.json:5",
    ],
  ],
  [
    "a Pipfile's environment",
    { Pipfile: "[packages]\n", "a.py": "a = 1", "conftest.py": "a = 1", "test_a.py": "a = 1" },
    ["Run the tests with `pipenv run pytest` @ conftest.py:1"],
  ],
  [
    "a target under a prefix, and the linter before a formatter's check",
    {
      ...API,
      "Taskfile.yml": "tasks:\n  py:test:\n    cmds: [pytest]\n",
      ...workflow("    steps:\n      - run: cd api; black . --check; ruff check app lib\n"),
    },
    [
      "Run the tests with `task py:test` @ Taskfile.yml:2",
      "Lint with `uv run ruff check app lib`, in `api/` @ .github/workflows/ci.yml:4",
    ],
  ],
  [
    "a gulp task that a contributing guide names, and no hook of the package manager",
    {
      ...API,
      "package.json": json({ scripts: { postinstall: "prisma migrate deploy" } }),
      "gulpfile.js": 'gulp.task("test", test);\n',
      "docs/contributing/changes.md": "Run `gulp test` first.",
    },
    ["Run the tests with `npx gulp test` @ gulpfile.js:1 docs/contributing/changes.md:1"],
  ],
  [
    "a workspace's command once",
    {
      "Cargo.toml": '[workspace]\nmembers = ["server"]\n',
      "server/Cargo.toml": '[package]\nname = "a"\n',
      "README.md": fenced("cargo test --workspace\ncargo clippy --tests -- -D warnings"),
      "server/README.md": fenced("cargo test --workspace"),
    },
    [
      "Run the tests with `cargo test --workspace` @ README.md:2",
      "Lint with `cargo clippy --tests -- -D warnings` @ README.md:3",
    ],
  ],
  [
    "nothing that makes a shell do more than run the tool",
    {
      ...GO,
      "README.md": fenced('go vet & rm -rf ~\ngo build (optional)\ngo generate -x "a; b"'),
    },
    ["Run the tests with `go test ./...` @ go.mod:1"],
  ],
  [
    "commands behind any prompt",
    { ...GO, "README.md": fenced("(env) me@box:~/a$ go vet\nPS C:\\a> go build # all") },
    [
      "Run the tests with `go test ./...` @ go.mod:1",
      "Lint with `go vet` @ README.md:2",
      "Build with `go build` @ README.md:3",
    ],
  ],
  [
    "each target of a rule, in a make file from Windows",
    { Makefile: "\ufefflint fmt: tools\r\n\tx\r\nbuild::\r\n\ty\r\ngenerate ::= z\r\n" },
    [
      "Lint with `make lint` @ Makefile:1",
      "Format with `make fmt` @ Makefile:1",
      "Build with `make build` @ Makefile:3",
    ],
  ],
  [
    "a solution with a space in its name",
    { "My Shop.sln": "a", "Shop.csproj": "<Project/>", "tests/CartTests.cs": "class A {}" },
    ['Run the tests with `dotnet test "My Shop.sln"` @ My Shop.sln:1'],
  ],
  [
    "no more of a guide than its first 500 commands",
    { ...GO, "README.md": fenced("go vet") + fenced("ls").repeat(499) + fenced("go build") },
    ["Run the tests with `go test ./...` @ go.mod:1", "Lint with `go vet` @ README.md:2"],
  ],
  ["nothing from a broken workflow", workflow("   steps: ["), []],
])("procedures: %s", async (_, contents, claims) => {
  expect(await claimsOf(contents, "Commands")).toEqual(claims);
});

test("generated files are named with their tool, and scaffolds and migrations are not", async () => {
  const client = "// This file is auto-generated by @acme/client-maker\n";
  const contents = {
    "web/client/a.ts": client,
    "web/client/b.ts": client,
    "db/query.go": "// Code generated by sqlc. DO NOT EDIT.\npackage db",
    "web/index.ts": "// This file is auto-generated by ./bin/index --all\n",
    "web/map.ts": "// Code generated. DO NOT EDIT.\n// Regenerate with: make map\n",
    "db/db.go": "package db",
    "spec/helper.rb": "# This file was generated by the `rspec --init` command.\n",
    "app/migrations/0001.py": "# Auto-generated by Django\n",
  };
  expect(await claimsOf(contents, "Generated files")).toEqual([
    "The files in `web/client/` are generated by @acme/client-maker, and not edited by hand @ web/client/a.ts:1",
    "`db/query.go` is generated by sqlc, and not edited by hand @ db/query.go:1",
    "`web/index.ts` is generated by ./bin/index --all, and not edited by hand @ web/index.ts:1",
    "`web/map.ts` is generated by `make map`, and not edited by hand @ web/map.ts:2",
  ]);
});

test("history gives a companion only with strong and recent support", async () => {
  const migrations = Array.from({ length: 12 }, (_, number) => `app/migrations/${number}.py`);
  const contents = Object.fromEntries(
    [...migrations, "app/models.py", "app/views.py"].map((path) => [path, "a = 1"]),
  );
  const commit = (...paths: string[]) => ({ message: "Change", paths });
  const together = migrations.map((path) => commit("app/models.py", path));
  const alone = (count: number, path: string) => Array.from({ length: count }, () => commit(path));
  const others = [...alone(4, migrations[0]), ...alone(30, "app/views.py")];
  const tiesIn = async (commits) =>
    (await proposalsOf(contents, commits)).filter(({ companion }) => companion);

  expect(await tiesIn([...together, ...alone(1, "app/models.py"), ...others])).toMatchObject([
    {
      text: "A change to `app/models.py` comes with a migration in `app/migrations/`, in 12 of 13 commits",
      companion: { paths: ["/app/models.py"], companions: ["/app/migrations/"] },
    },
  ]);
  expect(await tiesIn([...together, ...alone(4, "app/models.py"), ...others])).toEqual([]);
  expect(await tiesIn([...alone(3, "app/models.py"), ...together, ...others])).toEqual([]);
});

test("sweeps, a changelog and retired migrations make no companions", async () => {
  const swept = Array.from({ length: 12 }, (_, number) => `c/${number}.py`);
  const paths = ["a/a.py", "b/b.py", "CHANGELOG.md", "db/old_migrations/1.py", "z.py", ...swept];
  const contents = Object.fromEntries(paths.map((path) => [path, "a = 1"]));
  const times = (count: number, ...paths: string[]) =>
    Array.from({ length: count }, () => ({ message: "Change", paths }));
  const tiesIn = async (...commits) =>
    (await proposalsOf(contents, [...commits.flat(), ...times(40, "z.py")])).filter(
      ({ companion }) => companion,
    );
  expect(await tiesIn(times(12, "a/a.py", "b/b.py"))).toHaveLength(1);
  expect(
    await tiesIn(times(6, "a/a.py", "b/b.py"), times(6, "a/a.py", "b/b.py", ...swept)),
  ).toEqual([]);
  expect(await tiesIn(times(12, "a/a.py", "CHANGELOG.md"))).toEqual([]);
  expect(await tiesIn(times(12, "db/old_migrations/1.py", "b/b.py"))).toEqual([]);
});
