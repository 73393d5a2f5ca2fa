import { expect, test } from "vitest";
import { originOfPath, roleOf } from "../../src/model/file-roles.js";

const PATHS_BY_ROLE = {
  source:
    "src/a.ts build/a.ts src/latest.py src/Contest.java src/main/java/org/acme/samples/A.java",
  test: "a.test.ts a_test.go tests/a.py test_a.py spec/a_spec.rb ATest.java App.Tests/A.cs",
  fixture: "test/fixtures/a.js pkg/testdata/a.go __snapshots__/a.snap",
  example: "examples/a.py playground/a.ts src/Button.stories.tsx",
  benchmark: "benches/a.rs",
  docs: "README.md docs/conf.py guide/a.rst",
  changelog: "CHANGELOG.md .changeset/a.md",
  config: "package.json vite.config.ts Dockerfile go.mod requirements-dev.txt .gitignore",
  ci: ".github/workflows/test.yml .gitlab-ci.yml Jenkinsfile",
  script: "scripts/release.sh",
  data: "cities.csv",
};

test.each(Object.entries(PATHS_BY_ROLE))("%s: %s", (role, paths) => {
  expect(paths.split(" ").filter((path) => roleOf(path) !== role)).toEqual([]);
});

test.each([
  ["node_modules/a/index.js", "vendored"],
  ["lib/vendor/a.go", "vendored"],
  ["webapp/assets/vendors/ace/ace.js", "vendored"],
  ["app/vendors/models.py", "own"],
  ["app.min.js", "generated"],
  ["pnpm-lock.yaml", "generated"],
  ["api.pb.go", "generated"],
  ["dist/a.ts", "own"],
  ["env/build/target/a.py", "own"],
])("%j is %s", (path, origin) => expect(originOfPath(path)).toBe(origin));
