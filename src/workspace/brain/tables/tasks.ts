import type { Proposal } from "../proposal.js";

interface TaskRow {
  readonly verb: string;
  readonly usefulness: Proposal["usefulness"];
  /** The names of scripts and targets that do it, with `-` between words. */
  readonly names: RegExp;
}

/** In the order of the proposals. Of the rows that fit a name, the last decides. */
// prettier-ignore
export const TASKS = {
  test: { verb: "Run the tests", usefulness: "tests", names: /^(?:run-)?(?:(?:unit-?|(?:backend|frontend|server|client|api|web|ui|go|js|py|php)-)?tests?|spec|phpunit|jest|vitest|pytest)(?:-(?:unit|all|ci|run|backend|frontend|server|client|go|js|py|php|api|web|sqlite))?$/ },
  generate: { verb: "Regenerate", usefulness: "upkeep", names: /(?:^|-)(?:(?:re)?gen(?:erate)?|codegen|sqlc|protoc?|update-(?:swagger|openapi|schema))(?:-|$)/ },
  migration: { verb: "Create a migration", usefulness: "upkeep", names: /make-?migrations?|migrations?-(?:create|generate|new|make)$|(?:create|generate|new)-migrations?$/ },
  migrate: { verb: "Migrate the database", usefulness: "upkeep", names: /^(?:(?:db|prisma|run)-)?migrate(?:-(?:db|up|dev|latest))?$|^migrations?-run$/ },
  lint: { verb: "Lint", usefulness: "checks", names: /^(?:(?:(?:backend|frontend|ui|go|js|py|php)-)?lint|eslint|clippy|rubocop)(?:-(?:all|check|js|go|py|php|backend|frontend))?$/ },
  types: { verb: "Check types", usefulness: "checks", names: /^(?:type-?check|(?:check|test|lint)-types|types-check|tsc|mypy|phpstan)$/ },
  format: { verb: "Format", usefulness: "checks", names: /^(?:format|fmt)(?:-(?:write|fix|all))?$|^prettier-(?:write|format|fix)$/ },
  build: { verb: "Build", usefulness: "checks", names: /^build$/ },
  e2e: { verb: "Run the end-to-end tests", usefulness: "checks", names: /^(?:tests?-)?e2e(?:-tests?)?$/ },
} as const satisfies Record<string, TaskRow>;

export type Task = keyof typeof TASKS;

export interface Toolchain {
  /** One of these files lies where its commands work. */
  readonly home: RegExp;
  readonly sources: RegExp;
  /** What may stand before a tool's name. */
  readonly launcher?: RegExp;
  /** The last two are what works with nothing said, and the files or `+dependencies` that show it. */
  readonly tools: readonly (readonly [Task, command: RegExp, usual?: string, shownBy?: string])[];
}

// prettier-ignore
export const TOOLCHAINS: Readonly<Record<string, Toolchain>> = {
  npm: { home: /^package\.json$/, sources: /\.[cm]?[jt]sx?$/, launcher: /^(?:npx|bunx|pnpm(?: exec)?|yarn) /, tools: [
    ["test", /^(?:vitest|jest|mocha|bun test|node --test)/], ["e2e", /^(?:playwright test|cypress run)/],
    ["lint", /^(?:eslint|biome (?:check|lint)|oxlint)/], 
    ["generate", /^prisma generate/], ["migration", /^drizzle-kit generate/], ["migrate", /^prisma migrate (?:dev|deploy)/]] },
  python: { home: /^(?:pyproject\.toml|setup\.(?:py|cfg)|requirements.*\.txt|Pipfile|tox\.ini|manage\.py)$/, sources: /\.py$/,
    launcher: /^(?:(?:uv|poetry|pdm|pipenv) run (?:--\S+ )*)?(?:(?:python3?|coverage run)(?: -m)? |\.\/)?/, tools: [
    ["test", /^pytest/, "pytest", "conftest.py tests/conftest.py pytest.ini +pytest"], ["test", /^(?:tox|nox)$|^unittest|^\S*runtests\.py/],
    ["test", /^manage\.py test/, "python manage.py test", "manage.py"],
    ["migration", /^manage\.py makemigrations(?!.*--(?:check|dry))/, "python manage.py makemigrations", "manage.py"],
    ["migrate", /^manage\.py migrate$/, "python manage.py migrate", "manage.py"],
    ["migration", /^alembic revision/], ["migrate", /^alembic upgrade head/, "alembic upgrade head", "alembic.ini"],
    ["lint", /^(?:ruff check|flake8|pylint|pre-commit run)/], ["types", /^(?:mypy|pyright)/], ["format", /^(?:ruff format|black)/]] },
  go: { home: /^go\.mod$/, sources: /\.go$/, tools: [
    ["test", /^go test.* \.\/\.\.\./, "go test ./...", "go.mod"], ["lint", /^(?:golangci-lint run|go vet)/],
    ["generate", /^(?:go generate|swag init)/], ["build", /^go build/]] },
  cargo: { home: /^Cargo\.toml$/, sources: /\.rs$/, tools: [
    ["test", /^cargo (?:test|nextest run)/, "cargo test", "Cargo.toml"], ["lint", /^cargo clippy/],
    ["format", /^cargo (?:\+\w+ )?fmt/], ["build", /^cargo build/]] },
  ruby: { home: /^Gemfile$/, sources: /\.rb$/, launcher: /^(?:bundle exec )?(?:(?:\.\/)?bin\/)?/, tools: [
    ["test", /^rspec/, "rspec", ".rspec spec/spec_helper.rb"], ["test", /^(?:rails|rake) (?:test|spec)$/, "rails test", "test/application_system_test_case.rb"],
    ["e2e", /^rails test:system/], ["lint", /^(?:rubocop|standardrb)/],
    ["migrate", /^(?:rails|rake) db:migrate$/, "rails db:migrate", "db/schema.rb db/structure.sql"]] },
  php: { home: /^composer\.json$/, sources: /\.php$/, launcher: /^(?:php )?(?:\.\/)?(?:vendor\/bin\/)?/, tools: [
    ["test", /^(?:phpunit|pest|artisan test)/, "vendor/bin/phpunit", "phpunit.xml phpunit.xml.dist phpunit.dist.xml"],
    ["lint", /^phpcs/], ["types", /^(?:phpstan|psalm)/], ["format", /^(?:pint|php-cs-fixer fix)/],
    ["migrate", /^artisan migrate$|^bin\/console doctrine:migrations:migrate/, "php artisan migrate", "artisan"]] },
  maven: { home: /^pom\.xml$/, sources: /\.(?:java|kt|scala)$/, launcher: /^\.\//, tools: [
    ["test", /^mvnw?(?!.*[sS]kip).* (?:test|verify)/, "mvn test", "pom.xml"], ["build", /^mvnw? (?:.* )?(?:package|install)/],
    ["format", /^mvnw? \S+:apply/]] },
  gradle: { home: /^(?:settings|build)\.gradle(?:\.kts)?$/, sources: /\.(?:java|kt|scala|groovy)$/, launcher: /^\.\//, tools: [
    ["test", /^gradlew? (?!.*-x )(?:.* )?(?:test\w*|check)/, "gradle test", "settings.gradle settings.gradle.kts build.gradle build.gradle.kts"],
    ["build", /^gradlew? (?:.* )?(?:build|assemble\w*)/], ["lint", /^gradlew? (?:lint\w*|spotlessCheck|detekt|ktlintCheck)/],
    ["format", /^gradlew? (?:.* )?(?:spotlessApply|ktlintFormat)/]] },
  dotnet: { home: /\.(?:sln[xf]?|[cf]sproj)$/, sources: /\.[cf]s$/, tools: [
    ["test", /^dotnet test/], ["build", /^dotnet build/], ["format", /^dotnet format/],
    ["migration", /^dotnet ef migrations add/], ["migrate", /^dotnet ef database update/]] },
  mix: { home: /^mix\.exs$/, sources: /\.exs?$/, tools: [
    ["test", /^mix test/, "mix test", "mix.exs"], ["lint", /^mix credo/], ["types", /^mix dialyzer/],
    ["format", /^mix format/, "mix format", ".formatter.exs"], ["migrate", /^mix ecto\.migrate/, "mix ecto.migrate", "+ecto_sql"]] },
  buf: { home: /^buf\.gen\.yaml$/, sources: /\.proto$/, tools: [["generate", /^buf generate/, "buf generate", "buf.gen.yaml"]] },
  sqlc: { home: /^sqlc\.ya?ml$/, sources: /\.sql$/, tools: [["generate", /^sqlc generate/, "sqlc generate", "sqlc.yaml sqlc.yml"]] },
  swift: { home: /^Package\.swift$/, sources: /\.swift$/, tools: [["test", /^swift test/, "swift test", "Package.swift"], ["build", /^swift build/]] },
  dart: { home: /^pubspec\.yaml$/, sources: /\.dart$/, tools: [
    ["test", /^(?:flutter|dart) test/], ["lint", /^(?:flutter|dart) analyze/], ["generate", /^(?:flutter pub|dart) run build_runner build/]] },
  sbt: { home: /^build\.sbt$/, sources: /\.scala$/, tools: [["test", /^sbt (?:.* )?test/, "sbt test", "build.sbt"]] },
  cmake: { home: /^CMakeLists\.txt$/, sources: /\.c(?:c|pp)?$/, tools: [["test", /^ctest --(?:test-dir|preset)/]] },
};
