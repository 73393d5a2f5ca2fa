import { COMPONENTS } from "./components/language.js";
import { JAVASCRIPT } from "./javascript/language.js";
import type { Language } from "./language.js";
import { PHP } from "./php/language.js";
import { PYTHON } from "./python/language.js";
import { RUBY } from "./ruby/language.js";

export const SCRIPTING_LANGUAGES: readonly Language[] = [JAVASCRIPT, COMPONENTS, PYTHON, RUBY, PHP];
