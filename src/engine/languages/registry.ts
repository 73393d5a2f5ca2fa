import type { LanguageId } from "../../model/languages.js";
import { C } from "./c/language.js";
import { COMPONENTS } from "./components/language.js";
import { CSHARP } from "./csharp/language.js";
import { DART } from "./dart/language.js";
import { ELIXIR } from "./elixir/language.js";
import { GO } from "./go/language.js";
import { JAVA } from "./java/language.js";
import { JAVASCRIPT } from "./javascript/language.js";
import { KOTLIN } from "./kotlin/language.js";
import type { Language } from "./language.js";
import { LUA } from "./lua/language.js";
import { PHP } from "./php/language.js";
import { PYTHON } from "./python/language.js";
import { RUBY } from "./ruby/language.js";
import { RUST } from "./rust/language.js";
import { SHELL } from "./shell/language.js";
import { STYLES } from "./styles/language.js";
import { SCALA } from "./scala/language.js";
import { SWIFT } from "./swift/language.js";

const PARSED_LANGUAGES: readonly Language[] = [
  JAVASCRIPT,
  COMPONENTS,
  PYTHON,
  RUBY,
  PHP,
  GO,
  RUST,
  JAVA,
  KOTLIN,
  SCALA,
  SWIFT,
  DART,
  CSHARP,
  C,
  STYLES,
  ELIXIR,
  LUA,
  SHELL,
];

const BY_ID = new Map(
  PARSED_LANGUAGES.flatMap((language) => language.ids.map((id) => [id, language] as const)),
);

/** Undefined for a language that is searchable by its words alone. */
export function parsedLanguage(id: LanguageId): Language | undefined {
  return BY_ID.get(id);
}
