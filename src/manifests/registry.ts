import { COMPILED_FORMATS } from "./compiled.js";
import type { ManifestFormat } from "./format.js";
import { SCRIPTING_FORMATS } from "./scripting.js";

const FORMATS: readonly ManifestFormat[] = [...COMPILED_FORMATS, ...SCRIPTING_FORMATS];

export function manifestFormatOf(path: string): ManifestFormat | undefined {
  return FORMATS.find((format) => format.matches(path));
}

export function manifestFormatWithId(id: string): ManifestFormat | undefined {
  return FORMATS.find((format) => format.id === id);
}
