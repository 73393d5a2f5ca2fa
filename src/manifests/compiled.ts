import type { ManifestFormat } from "./format.js";

export const COMPILED_FORMATS: readonly ManifestFormat[] = [];
