import type { Oracle } from "./oracle.js";

export const COMPILED_ORACLES: readonly Oracle[] = [];
