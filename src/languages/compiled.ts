import { C } from "./c/index.js";
import { CSHARP } from "./csharp/index.js";
import { GO } from "./go/index.js";
import { JAVA } from "./java/index.js";
import type { Language } from "./language.js";
import { RUST } from "./rust/index.js";

export const COMPILED_LANGUAGES: readonly Language[] = [GO, RUST, JAVA, CSHARP, C];
