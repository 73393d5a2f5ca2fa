import type { ManifestFormat } from "./format.js";
import { LERNA, PNPM_WORKSPACE, RUSH } from "./npm-workspaces.js";
import { PACKAGE_JSON } from "./package-json.js";
import { TSCONFIG, TSCONFIG_BASE } from "./tsconfig.js";

export const SCRIPTING_FORMATS: readonly ManifestFormat[] = [
  PACKAGE_JSON,
  PNPM_WORKSPACE,
  LERNA,
  RUSH,
  TSCONFIG,
  // Last, because it matches every JSON file.
  TSCONFIG_BASE,
];
