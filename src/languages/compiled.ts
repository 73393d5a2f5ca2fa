import type { Language } from "./language.js";

export const COMPILED_LANGUAGES: readonly Language[] = [];
