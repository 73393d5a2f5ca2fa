import { expect, test } from "vitest";
import { originOf, roleOf } from "../../src/model/file-roles.js";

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
  [{ path: "node_modules/a/index.js" }, "vendored"],
  [{ path: "lib/vendor/a.go" }, "vendored"],
  [{ path: "app.min.js" }, "generated"],
  [{ path: "pnpm-lock.yaml" }, "generated"],
  [{ path: "api.pb.go" }, "generated"],
  [{ path: "a.js", degraded: "minified" }, "generated"],
  [{ path: "vendor/a.js", declaredOrigin: "own" }, "own"],
  [{ path: "dist/a.ts" }, "own"],
  [{ path: "env/build/target/a.py" }, "own"],
])("%j is %s", (file, origin) => expect(originOf(file)).toBe(origin));
