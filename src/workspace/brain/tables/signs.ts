import type { BrainPart } from "../../../protocol/rules/brain-parts.js";

/** A file whose presence shows something, or a line in one. `$1` in the text is the line's group. */
export interface Sign {
  readonly key: string;
  readonly part: BrainPart;
  readonly category: string;
  readonly text: string;
  readonly places: readonly (readonly [file: RegExp, line?: RegExp])[];
}

/** A file's name or the end of its path, and the line to find in it. */
type Place = string | readonly [file: string, line: RegExp];

function signs(part: BrainPart, category: string) {
  return (key: string, text: string, ...places: Place[]): Sign => ({
    key,
    part,
    category,
    text,
    places: places.map((place) => {
      const [file, line] = typeof place === "string" ? [place] : place;
      const pattern = new RegExp(`(?:^|/)(?:${file.replaceAll(/\.(?![*+])/g, "\\.")})$`, "i");
      return line ? [pattern, line] : [pattern];
    }),
  });
}

const runtime = signs("stack", "runtime");
const platform = signs("stack", "platform");
const linting = signs("standards", "Linting");
const formatting = signs("standards", "Formatting");
const strictness = signs("standards", "Compiler strictness");
const testing = signs("standards", "Testing");
const commits = signs("standards", "Commits");

const WORKFLOW = ".github/workflows/[^/]+.ya?ml";
const PYTHON_SETUP = "pyproject.toml|setup.cfg|tox.ini";
const JVM_BUILD = "pom.xml|build.gradle(?:.kts)?";
const MSBUILD = "[^/]+.csproj|Directory.Build.props";
const PRE_COMMIT = ".pre-commit-config.ya?ml";
const CONTRIBUTING = "(?:contributing|agents|claude|commit-convention).md";

const pythonTool = (name: string): Place => [
  PYTHON_SETUP,
  new RegExp(`^\\[(?:tool[.:])?${name}[\\].]`),
];
const hook = (id: string): Place => [PRE_COMMIT, new RegExp(`id: ${id}\\s*$`)];
const npmPackage = (name: string): Place => ["package.json", new RegExp(`"${name}": ?["{]`)];

/** The shallowest file that shows a sign is its evidence. */
// prettier-ignore
export const SIGNS: readonly Sign[] = [
  runtime("node", "Node.js $1 (runtime)",
    [".nvmrc|.node-version", /^v?(\d\S*|lts\/\S+)/], ["package.json", /"node": ?"([\^~<>=v]*\d[^"]*)"/],
    [".tool-versions", /^node(?:js)? (\S+)/]),
  runtime("python", "Python $1 (runtime)",
    [PYTHON_SETUP, /^(?:requires-python|python_requires|python) ?= ?["']?([\^~<>=]* ?\d[^"']*)/],
    ["setup.py", /python_requires ?= ?["']([^"']+)/], [".python-version", /^(\d\S*)/],
    [".tool-versions", /^python (\S+)/]),
  runtime("go", "Go $1 (toolchain)", ["go.mod", /^go (\d\S*)/]),
  runtime("rust", "Rust $1 (toolchain)",
    ["rust-toolchain(?:.toml)?", /^(?:channel ?= ?")?((?:\d|stable|nightly|beta)[\w.-]*)/]),
  runtime("rust minimum", "Rust $1 is the oldest supported version", ["Cargo.toml", /^rust-version ?= ?"([^"]+)"/]),
  runtime("rust edition", "Rust edition $1", ["Cargo.toml", /^edition ?= ?"(\d+)"/]),
  runtime("java", "Java $1 (language level)",
    ["pom.xml", /<(?:java\.version|maven\.compiler\.(?:release|source))>(\d[\d.]*)</],
    [JVM_BUILD, /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility ?= ?(?:['"]|JavaVersion\.VERSION_))(\d+(?:\.\d+)?)(?!\w)/]),
  runtime("dotnet", ".NET, targeting $1", [MSBUILD, /<TargetFrameworks?>(net[^<$]+)</]),
  runtime("dotnet sdk", ".NET SDK $1", ["global.json", /"version": ?"(\d[^"]*)"/]),
  runtime("ruby", "Ruby $1 (runtime)",
    [".ruby-version", /^(?:ruby-)?(\d\S*)/], ["Gemfile", /^ruby ["']([^"']+)/],
    ["[^/]+.gemspec", /required_ruby_version\s*=[^"']*["']([^"']+)/]),
  runtime("php", "PHP $1 (runtime)", ["composer.json", /"php": ?"([^"]+)"/]),
  runtime("c++", "C++$1 (language standard)",
    ["CMakeLists.txt", /(?:CMAKE_CXX_STANDARD |cxx_std_)(\d\d)\b/]),
  runtime("deno", "Deno (runtime)", "deno.jsonc?"),

  platform("asp.net", "ASP.NET Core (web SDK)", [MSBUILD, /Sdk="Microsoft\.NET\.Sdk\.Web"/]),
  platform("github actions", "GitHub Actions (continuous integration)",
    [".github/workflows/[^/]*(?:\\bci|test|build)[^/]*.ya?ml", /^jobs:/],
    [WORKFLOW, /\bpull_request\b/]),
  platform("gitlab ci", "GitLab CI (continuous integration)", ".gitlab-ci.yml"),
  platform("circleci", "CircleCI (continuous integration)", ".circleci/config.yml"),
  platform("jenkins", "Jenkins (continuous integration)", "Jenkinsfile"),
  platform("azure pipelines", "Azure Pipelines (continuous integration)", ".?azure-pipelines.ya?ml"),
  platform("bitbucket pipelines", "Bitbucket Pipelines (continuous integration)", "bitbucket-pipelines.yml"),
  platform("travis", "Travis CI (continuous integration)", ".travis.yml"),
  platform("buildkite", "Buildkite (continuous integration)", ".buildkite/pipeline.ya?ml"),
  platform("terraform", "Terraform (infrastructure)", ["(?:main|versions|providers).tf", /^(?:terraform|provider|resource|module)\b/]),
  platform("helm", "Helm (Kubernetes packaging)", ["Chart.yaml", /^apiVersion:/]),
  platform("kustomize", "Kustomize (Kubernetes configuration)", "kustomization.ya?ml"),
  platform("bazel", "Bazel (build system)", "MODULE.bazel|WORKSPACE.bazel"),
  platform("meson", "Meson (build system)", ["meson.build", /^project\(/]),
  platform("autotools", "Autotools (build system)", ["configure.ac", /AC_INIT/]),
  platform("vercel", "Vercel (hosting)", "vercel.json"),
  platform("netlify", "Netlify (hosting)", "netlify.toml"),
  platform("cloudflare", "Cloudflare Workers (hosting)", "wrangler.(?:toml|jsonc?)"),
  platform("fly", "Fly.io (hosting)", "fly.toml"),
  platform("serverless", "Serverless Framework (deployment)", "serverless.ya?ml"),

  linting("eslint", "Code is linted with ESLint", "eslint.config.[cm]?[jt]s|.eslintrc(?:.\\w+)?", npmPackage("eslint")),
  linting("biome", "Biome checks the code", "biome.jsonc?"),
  linting("oxlint", "Code is linted with Oxlint", ".oxlintrc.json", npmPackage("oxlint")),
  linting("stylelint", "Styles are linted with Stylelint", "stylelint.config.[cm]?js|.stylelintrc(?:.\\w+)?"),
  linting("ruff", "Python is linted with Ruff", ".?ruff.toml", pythonTool("ruff"), hook("ruff(?:-check)?")),
  linting("flake8", "Python is linted with Flake8", ".flake8", pythonTool("flake8"), hook("flake8")),
  linting("pylint", "Python is linted with Pylint", ".?pylintrc", pythonTool("pylint")),
  linting("mypy", "Python types are checked with mypy", ".?mypy.ini", pythonTool("mypy"), hook("mypy")),
  linting("pyright", "Python types are checked with Pyright", "pyrightconfig.json", pythonTool("pyright")),
  linting("golangci", "Go is linted with golangci-lint", ".golangci.(?:ya?ml|toml|json)"),
  linting("clippy", "Rust is linted with Clippy",
    ".?clippy.toml", ["Cargo.toml", /^\[(?:workspace\.)?lints\.clippy\]/], [WORKFLOW, /cargo (?:\S+ )?clippy/]),
  linting("checkstyle", "Checkstyle checks the code", [JVM_BUILD, /maven-checkstyle-plugin|id\W+checkstyle/]),
  linting("spotbugs", "SpotBugs checks the code", [JVM_BUILD, /spotbugs-maven-plugin|com\.github\.spotbugs["']/]),
  linting("error prone", "Error Prone checks the code", [JVM_BUILD, /error_prone_core/]),
  linting("detekt", "Kotlin is linted with detekt", "detekt.ya?ml"),
  linting("stylecop", "C# is linted with StyleCop", "stylecop.json", [MSBUILD, /StyleCop\.Analyzers/]),
  linting("rubocop", "Ruby is linted with RuboCop", ".rubocop.yml"),
  linting("phpstan", "PHP is analysed with PHPStan", "phpstan(?:.\\w+)?.neon(?:.dist)?"),
  linting("psalm", "PHP is analysed with Psalm", "psalm.xml(?:.dist)?"),
  linting("phpcs", "PHP is linted with PHP_CodeSniffer", ".?phpcs.xml(?:.dist)?"),
  linting("clang-tidy", "C and C++ are linted with clang-tidy", ".clang-tidy"),
  linting("pre-commit", "Checks run before each commit, through pre-commit", [PRE_COMMIT, /^repos:/]),
  linting("git hooks", "Checks run before each commit, through a git hook",
    ".husky/pre-commit", ["lefthook.ya?ml", /^pre-commit:/], ["package.json", /"pre-commit": ?"[a-z]/]),

  formatting("prettier", "Code is formatted with Prettier", "prettier.config.[cm]?[jt]s|.prettierrc(?:.\\w+)?", ["package.json", /"prettier": ?(?:\{|"(?![\^~<>=]*\d|catalog:))|[" ]prettier (?:-|\.|\\?["'])/]),
  formatting("oxfmt", "Code is formatted with Oxfmt", ".oxfmtrc.jsonc?", npmPackage("oxfmt")),
  formatting("dprint", "Code is formatted with dprint", ".?dprint.jsonc?"),
  formatting("black", "Python is formatted with Black", pythonTool("black"), hook("black")),
  formatting("ruff format", "Python is formatted with Ruff", pythonTool("ruff\\.format"), hook("ruff-format")),
  formatting("isort", "Python imports are sorted with isort", pythonTool("isort"), hook("isort")),
  formatting("gofumpt", "Go is formatted with $1", [".golangci.ya?ml", /^\s*- (gofumpt|gofmt)\b/]),
  formatting("rustfmt", "Rust is formatted with rustfmt", ".?rustfmt.toml", [WORKFLOW, /cargo (?:\S+ )?fmt|rustfmt --check/]),
  formatting("spotless", "Code is formatted with Spotless", [JVM_BUILD, /spotless-maven-plugin|com\.diffplug\.spotless/]),
  formatting("spring format", "Java is formatted with Spring Java Format", [JVM_BUILD, /spring-javaformat-maven-plugin|io\.spring\.javaformat["']/]),
  formatting("php-cs-fixer", "PHP is formatted with PHP CS Fixer", ".php-cs-fixer(?:.dist)?.php"),
  formatting("pint", "PHP is formatted with Laravel Pint", "pint.json"),
  formatting("clang-format", "Code is formatted with clang-format", ".clang-format"),
  formatting("editorconfig", "Indentation and line endings follow `.editorconfig`", [".editorconfig", /^indent_(?:style|size)/]),

  strictness("typescript strict", "TypeScript is compiled in strict mode", ["tsconfig(?:.[\\w-]+)?.json", /"strict": ?true/]),
  strictness("typescript index", "TypeScript checks indexed access (`noUncheckedIndexedAccess`)",
    ["tsconfig(?:.[\\w-]+)?.json", /"noUncheckedIndexedAccess": ?true/]),
  strictness("python strict", "Python types are checked in strict mode", ["pyproject.toml|.?mypy.ini", /^(?:strict ?= ?[Tt]rue|typeCheckingMode ?= ?"strict")/]),
  strictness("unsafe", "Unsafe Rust is not allowed (`unsafe_code` is $1)", ["Cargo.toml", /^unsafe_code ?= ?("forbid"|"deny")/]),
  strictness("nullable", "C# nullable reference types are on", [MSBUILD, /<Nullable>enable</]),
  strictness("warnings", "Compiler warnings are errors",
    [MSBUILD, /<TreatWarningsAsErrors>true</i], [JVM_BUILD, /<failOnWarning>true<|-Werror\b/]),
  strictness("phpstan level", "PHPStan runs at level $1", ["phpstan(?:.\\w+)?.neon(?:.dist)?", /^\s*level: ?["']?(\w+)/]),

  testing("nox", "nox defines the test sessions", ["noxfile.py", /nox\.session/]),
  testing("coverage", "Test coverage must be at least $1%",
    [`${PYTHON_SETUP}|.coveragerc`, /(?:^fail_under ?= ?|--cov-fail-under[= ])(\d+)/]),

  commits("commit style", "Commit messages follow Conventional Commits",
    ["commitlint.config.[cm]?[jt]s|.commitlintrc(?:.\\w+)?|package.json", /config-conventional/],
    [CONTRIBUTING, /(?:follow|use|using|must)\b[^.]{0,80}conventional.?commit/i]),
  commits("sign-off", "Commits must be signed off (Developer Certificate of Origin)",
    [CONTRIBUTING, /Developer Certificate of Origin|\bDCO\b/]),
  commits("changesets", "Changes are recorded for release with Changesets", npmPackage("@changesets/cli")),
];
