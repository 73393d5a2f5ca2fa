import { COMPONENTS } from "./components/language.js";
import { JAVASCRIPT } from "./javascript/language.js";
import type { Language } from "./language.js";
import { PYTHON } from "./python/language.js";

export const SCRIPTING_LANGUAGES: readonly Language[] = [JAVASCRIPT, COMPONENTS, PYTHON];
