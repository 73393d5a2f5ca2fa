import { COMPOSER } from "./composer.js";
import type { ManifestFormat } from "./format.js";
import { GEMFILE, GEMSPEC } from "./gems.js";
import { LERNA, PNPM_WORKSPACE, RUSH } from "./npm-workspaces.js";
import { PACKAGE_JSON } from "./package-json.js";
import { PIPFILE, PYPROJECT } from "./pyproject.js";
import { REQUIREMENTS } from "./python-requirements.js";
import { SETUP_CFG, SETUP_PY } from "./setuptools.js";
import { TSCONFIG, TSCONFIG_BASE } from "./tsconfig.js";

export const SCRIPTING_FORMATS: readonly ManifestFormat[] = [
  PACKAGE_JSON,
  PNPM_WORKSPACE,
  LERNA,
  RUSH,
  TSCONFIG,
  PYPROJECT,
  PIPFILE,
  SETUP_CFG,
  SETUP_PY,
  REQUIREMENTS,
  GEMFILE,
  GEMSPEC,
  COMPOSER,
  // Last, because it matches every JSON file.
  TSCONFIG_BASE,
];
