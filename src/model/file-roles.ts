import type { FileRole, Origin } from "./files.js";
import { type LanguageId, LANGUAGES, languageOf } from "./languages.js";
import { nameOf } from "./paths.js";

interface RoleRow {
  readonly role: FileRole;
  /** A folder is matched with its closing slash. */
  readonly about: "folder" | "name";
  readonly pattern: RegExp;
}

function inFolder(role: FileRole, names: string, flags = "i"): RoleRow {
  return { role, about: "folder", pattern: new RegExp(`(?:^|/)(?:${names})/`, flags) };
}

function inRootFolder(role: FileRole, names: string): RoleRow {
  return { role, about: "folder", pattern: new RegExp(`^(?:${names})/`, "i") };
}

function named(role: FileRole, names: string): RoleRow {
  return { role, about: "name", pattern: new RegExp(`^(?:${names})$`, "i") };
}

function endingIn(role: FileRole, endings: string, flags = "i"): RoleRow {
  return { role, about: "name", pattern: new RegExp(`(?:${endings})$`, flags) };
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
  endingIn("test", String.raw`\.bats|_(?:test|spec)\.(?:sh|bash|zsh)|_test\.lua`),
  inFolder(
    "test",
    String.raw`src/(?:[a-z]\w{0,30}Test|test(?!Fixtures)[A-Z]\w{0,30})|[\w ]{1,60}Tests`,
    "",
  ),
  inFolder("test", "integration_test|test_driver|src/it"),
  named("test", String.raw`test_[^/]{1,200}\.(?:py|rb|c|cpp|lua)|conftest\.py|tests\.(?:py|rs)`),
  inFolder("test", String.raw`tests?|__tests?__|spec|e2e|cypress|testsuite`),
  inFolder("test", String.raw`[\w.]{1,60}[._-]tests|(?:android|integration|unit)-?tests?`),
  inRootFolder("test", String.raw`testing|specs|t|tests?[_-]\w{1,30}`),
  inFolder("benchmark", String.raw`bench(?:es|marks?)?|\w{1,20}[_-]bench(?:marks)?`),
  inFolder("example", "(?<!(?:com|org|net)/)(?:example|sample|demo)s?"),
  inFolder("example", "playgrounds?|tutorials?|stories"),
  endingIn("example", String.raw`\.stories\.\w{2,6}`),
  named("changelog", String.raw`(?:change(?:s|log)|history|news|releases?)(?:\.(?:md|rst|txt))?`),
  inFolder("changelog", String.raw`\.changeset|changelogs?(?:_unreleased|\.d)?|release[-_]?notes`),
  inRootFolder("docs", "docs?|documentation|website|man"),
  named("config", String.raw`(?:requirements|constraints)[\w.-]{0,40}\.txt|go\.(?:mod|sum|work)`),
  named(
    "config",
    String.raw`setup\.py|mix\.exs|noxfile\.py|gemfile|rakefile|procfile|justfile|codeowners`,
  ),
  named("config", "(?:berks|brew|cap|danger|fast|guard|pod|puppet|steep|vagrant)file|appraisals"),
  named("config", String.raw`\.[^/]{1,60}|(?:gulp|grunt)file\.\w{2,3}`),
  endingIn(
    "config",
    String.raw`\.(?:conf(?:ig)?\.[cm]?[jt]s|(?:gem|pod|rock)spec|gradle(?:\.kts)?|sbt|lock)`,
  ),
  named("config", String.raw`package(?:@swift-[\d.]{1,9})?\.swift`),
  inRootFolder("script", "scripts?|tools|hack"),
];

const ROLE_OF_CATEGORY = {
  code: "source",
  markup: "source",
  prose: "docs",
  config: "config",
  data: "data",
} as const;

/** Below it, folders spell a package such as `org/acme/samples`, and say nothing of a file's role. */
const PACKAGE_ROOT =
  /(?:^|\/)src\/(?:main|[a-z]\w{0,30}Main)\/(?:java|kotlin|scala(?:-[\d.+]{1,9})?|groovy)\//;

/** Paths mostly come in order, so the last folder's answer saves a third of the time on django. */
let last: { folder: string; row: RoleRow | undefined } = { folder: "", row: undefined };

function rowOfFolder(folder: string): RoleRow | undefined {
  if (folder !== last.folder) {
    const packages = folder.search(PACKAGE_ROOT);
    const judged = packages < 0 ? folder : folder.slice(0, packages + 1);
    const row = ROLE_ROWS.find(({ about, pattern }) => about === "folder" && pattern.test(judged));
    last = { folder, row };
  }
  return last.row;
}

export function roleOf(path: string, language: LanguageId = languageOf(path)): FileRole {
  const name = nameOf(path);
  const ofFolder = rowOfFolder(path.slice(0, path.length - name.length));
  for (const row of ROLE_ROWS) {
    if (row === ofFolder || (row.about === "name" && row.pattern.test(name))) return row.role;
  }
  return ROLE_OF_CATEGORY[LANGUAGES[language].category];
}

// Elsewhere, `vendors` is as often a shop's own code.
const VENDORED_FOLDER =
  /(?:^|\/)(?:node_modules|bower_components|_?vendor(?:ed)?|(?:assets|static|public)\/vendors|third[-_]?party|3rdparty|site-packages|Pods|\.yarn)\//;

const GENERATED_FOLDER = /(?:^|\/)(?:__generated__|__snapshots__|\.next|\.nuxt|\.svelte-kit)\//;

const GENERATED_ENDING =
  /(?:[.-]min\.(?:[cm]?js|css)|\.bundle\.js|\.(?:[cm]?js|css|ts)\.map|\.snap|\.lock|\.lockfile|\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.pyi?|\.(?:gen|generated)\.\w{1,4}|\.(?:g|designer|freezed|mocks|pb)\.(?:cs|dart))$/i;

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
export function originOfPath(path: string): Origin {
  if (VENDORED_FOLDER.test(path)) return "vendored";
  const generated =
    LOCKFILES.has(nameOf(path)) || GENERATED_ENDING.test(path) || GENERATED_FOLDER.test(path);
  return generated ? "generated" : "own";
}
