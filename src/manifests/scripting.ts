import type { ManifestFormat } from "./format.js";

export const SCRIPTING_FORMATS: readonly ManifestFormat[] = [];
