import type { IndexedFile, Origin } from "./files.js";
import { LANGUAGES, languageOf } from "./languages.js";
import { nameOf } from "./paths.js";

/** What a file is for. A fixture is the input or expected output of a test. */
export type FileRole =
  | "source"
  | "test"
  | "fixture"
  | "example"
  | "benchmark"
  | "docs"
  | "changelog"
  | "config"
  | "ci"
  | "script"
  | "data";

interface RoleRow {
  readonly role: FileRole;
  readonly pattern: RegExp;
}

function inFolder(role: FileRole, names: string): RoleRow {
  return { role, pattern: new RegExp(`(?:^|/)(?:${names})/`, "i") };
}

function inRootFolder(role: FileRole, names: string): RoleRow {
  return { role, pattern: new RegExp(`^(?:${names})/`, "i") };
}

function named(role: FileRole, names: string, flags = "i"): RoleRow {
  return { role, pattern: new RegExp(`(?:^|/)(?:${names})$`, flags) };
}

function endingIn(role: FileRole, endings: string, flags = "i"): RoleRow {
  return { role, pattern: new RegExp(`(?:${endings})$`, flags) };
}

/** The first row that fits decides. */
const ROLE_ROWS: readonly RoleRow[] = [
  inRootFolder("ci", String.raw`\.(?:github|gitea|forgejo)/(?:workflows|actions)`),
  inRootFolder("ci", String.raw`\.?ci|\.(?:circleci|buildkite|woodpecker|azure-pipelines)`),
  named("ci", String.raw`\.(?:gitlab-ci|travis|drone|cirrus|woodpecker)\.ya?ml|jenkinsfile`),
  named("ci", String.raw`\.?(?:azure-pipelines|bitbucket-pipelines|appveyor|cloudbuild)\.ya?ml`),
  inFolder("fixture", "_{0,2}(?:fixtures|snapshots|mocks)__|fixtures|test[-_]?(?:data|fixtures)"),
  endingIn("fixture", String.raw`\.(?:snap|golden|ambr)`),
  endingIn("test", String.raw`[._-](?:test|spec|cy|e2e)(?:-d)?\.[cm]?[jt]sx?|_spec\.(?:rb|lua)`),
  endingIn("test", String.raw`_(?:unit)?tests?\.(?:go|py|rb|rs|c|cc|cpp|exs|dart)`),
  endingIn("test", String.raw`(?:\wTests?|[a-z]IT)\.(?:java|kt|scala|groovy|cs|php|swift)`, ""),
  named("test", String.raw`test_[^/]{1,200}\.(?:py|rb|c|cpp)|conftest\.py|tests\.(?:py|rs)`),
  inFolder("test", String.raw`tests?|__tests?__|spec|e2e|cypress|testsuite`),
  inFolder("test", String.raw`[\w.]{1,60}[._-]tests|(?:android|integration|unit)-?tests?`),
  inRootFolder("test", String.raw`testing|specs|t|tests?[_-]\w{1,30}`),
  inFolder("benchmark", String.raw`bench(?:es|marks?)?|\w{1,20}[_-]bench(?:marks)?`),
  // A Java package is often com/example/, and that says nothing of its files.
  { role: "example", pattern: /(?:^|\/)(?<!(?:com|org|net)\/)(?:example|sample|demo)s?\//i },
  inFolder("example", "playgrounds?|tutorials?|stories"),
  endingIn("example", String.raw`\.stories\.\w{2,6}`),
  named("changelog", String.raw`(?:change(?:s|log)|history|news|releases?)(?:\.(?:md|rst|txt))?`),
  inFolder("changelog", String.raw`\.changeset|changelogs?(?:_unreleased|\.d)?|release[-_]?notes`),
  inRootFolder("docs", "docs?|documentation|website|man"),
  named("config", String.raw`(?:requirements|constraints)[\w.-]{0,40}\.txt|go\.(?:mod|sum|work)`),
  named("config", String.raw`setup\.py|noxfile\.py|gemfile|rakefile|procfile|justfile|codeowners`),
  named("config", String.raw`\.[^/]{1,60}|(?:gulp|grunt)file\.\w{2,3}`),
  endingIn("config", String.raw`\.(?:conf(?:ig)?\.[cm]?[jt]s|gemspec|gradle(?:\.kts)?|lock)`),
  inRootFolder("script", "scripts?|tools|hack"),
];

const ROLE_OF_CATEGORY = {
  code: "source",
  markup: "source",
  prose: "docs",
  config: "config",
  data: "data",
} as const;

export function roleOf(path: string): FileRole {
  const row = ROLE_ROWS.find(({ pattern }) => pattern.test(path));
  return row?.role ?? ROLE_OF_CATEGORY[LANGUAGES[languageOf(path)].category];
}

const VENDORED_FOLDER =
  /(?:^|\/)(?:node_modules|bower_components|_?vendor(?:ed)?|third[-_]?party|3rdparty|site-packages|Pods|\.yarn)\//;

const GENERATED_FOLDER = /(?:^|\/)(?:__generated__|__snapshots__|\.next|\.nuxt|\.svelte-kit)\//;

const GENERATED_ENDING =
  /(?:[.-]min\.(?:[cm]?js|css)|\.bundle\.js|\.(?:[cm]?js|css|ts)\.map|\.snap|\.lock|\.lockfile|\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.pyi?|\.(?:gen|generated)\.\w{1,4}|\.(?:g|designer)\.(?:cs|dart))$/i;

const LOCKFILES = new Set([
  "package-lock.json",
  "npm-shrinkwrap.json",
  "pnpm-lock.yaml",
  "packages.lock.json",
  "Package.resolved",
  "go.sum",
  "go.work.sum",
  ".terraform.lock.hcl",
]);

/** A folder named `build`, `dist`, `target` or `env` proves nothing: people keep source there. */
export function originOf({ path, declaredOrigin, degraded }: IndexedFile): Origin {
  if (declaredOrigin !== undefined) return declaredOrigin;
  if (VENDORED_FOLDER.test(path)) return "vendored";
  const generated =
    degraded === "minified" ||
    LOCKFILES.has(nameOf(path)) ||
    GENERATED_ENDING.test(path) ||
    GENERATED_FOLDER.test(path);
  return generated ? "generated" : "own";
}
