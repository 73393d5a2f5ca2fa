import type { LanguageId } from "../model/languages.js";
import { COMPILED_LANGUAGES } from "./compiled.js";
import type { Language } from "./language.js";
import { SCRIPTING_LANGUAGES } from "./scripting.js";

const PARSED_LANGUAGES: readonly Language[] = [...SCRIPTING_LANGUAGES, ...COMPILED_LANGUAGES];

const BY_ID = new Map(
  PARSED_LANGUAGES.flatMap((language) => language.ids.map((id) => [id, language] as const)),
);

/** Undefined for a language that is searchable by its words alone. */
export function parsedLanguage(id: LanguageId): Language | undefined {
  return BY_ID.get(id);
}
