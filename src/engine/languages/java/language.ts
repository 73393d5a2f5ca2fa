import type { Language } from "../language.js";
import { scanSymbols } from "../scan/reader.js";
import { extractJava } from "./extract.js";
import { resolveJvm } from "./resolve.js";
import { JAVA_DIALECT, JAVA_NAMING } from "./symbols.js";

export const JAVA: Language = {
  ids: ["java"],
  extract: (text, _id, parse) => extractJava(text, parse),
  scan: (text, _id, definitions) => scanSymbols(text, JAVA_DIALECT, definitions),
  naming: JAVA_NAMING,
  resolve: resolveJvm,
};
