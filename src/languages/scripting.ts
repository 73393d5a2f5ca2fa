import type { Language } from "./language.js";

export const SCRIPTING_LANGUAGES: readonly Language[] = [];
