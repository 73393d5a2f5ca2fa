import type { LanguageId } from "../../model/languages.js";
import { CARGO } from "./cargo.js";
import { CMAKE } from "./cmake.js";
import { COMPOSER } from "./composer.js";
import { DENO } from "./deno.js";
import { COMPOSE, DOCKERFILE } from "./docker.js";
import type { ManifestFormat } from "./format.js";
import { GEMFILE, GEMSPEC } from "./gems.js";
import { GO_MOD, GO_WORK } from "./go.js";
import { GRADLE, GRADLE_CATALOG, GRADLE_SETTINGS } from "./gradle.js";
import { MAKE } from "./make.js";
import { MAVEN } from "./maven.js";
import { MIX } from "./mix.js";
import { MSBUILD } from "./msbuild.js";
import { LERNA, PNPM_WORKSPACE, RUSH } from "./npm-workspaces.js";
import { PACKAGE_JSON } from "./package-json.js";
import { PUBSPEC } from "./pubspec.js";
import { PIPFILE, PYPROJECT } from "./pyproject.js";
import { REQUIREMENTS } from "./python-requirements.js";
import { SBT } from "./sbt.js";
import { SETUP_CFG, SETUP_PY } from "./setuptools.js";
import { ROCKSPEC } from "./rockspec.js";
import { SWIFT_PACKAGE } from "./swift-package.js";
import { TSCONFIG, TSCONFIG_BASE } from "./tsconfig.js";

const FORMATS: readonly ManifestFormat[] = [
  GO_MOD,
  GO_WORK,
  CARGO,
  MAVEN,
  GRADLE,
  GRADLE_SETTINGS,
  GRADLE_CATALOG,
  SBT,
  SWIFT_PACKAGE,
  PUBSPEC,
  MSBUILD,
  CMAKE,
  MAKE,
  DOCKERFILE,
  COMPOSE,
  PACKAGE_JSON,
  PNPM_WORKSPACE,
  LERNA,
  RUSH,
  TSCONFIG,
  DENO,
  PYPROJECT,
  PIPFILE,
  SETUP_CFG,
  SETUP_PY,
  REQUIREMENTS,
  GEMFILE,
  GEMSPEC,
  COMPOSER,
  MIX,
  ROCKSPEC,
  // Last, because it matches every JSON file.
  TSCONFIG_BASE,
];

/** The formats that decide where a language's imports lead. */
const STEERING: readonly (readonly [LanguageId, readonly ManifestFormat[]])[] = [
  ["javascript", [PACKAGE_JSON, PNPM_WORKSPACE, LERNA, RUSH, TSCONFIG, DENO]],
  ["python", [PYPROJECT, SETUP_CFG, SETUP_PY]],
  ["go", [GO_MOD, GO_WORK]],
  ["rust", [CARGO]],
  ["java", [MAVEN, GRADLE, SBT]],
  ["swift", [SWIFT_PACKAGE]],
  ["dart", [PUBSPEC]],
  ["csharp", [MSBUILD]],
  ["c", [CMAKE, MAKE]],
  ["ruby", [GEMFILE, GEMSPEC]],
  ["php", [COMPOSER]],
  ["elixir", [MIX]],
  ["lua", [ROCKSPEC]],
];

export function languageSteeredBy(path: string): LanguageId | undefined {
  const format = manifestFormatOf(path);
  return format && STEERING.find(([, formats]) => formats.includes(format))?.[0];
}

export function manifestFormatOf(path: string): ManifestFormat | undefined {
  return FORMATS.find((format) => format.matches(path));
}

export function manifestFormatWithId(id: string): ManifestFormat | undefined {
  return FORMATS.find((format) => format.id === id);
}
