import { GO_ORACLE } from "./go.js";
import { JAVA_ORACLE } from "./java.js";
import type { Oracle } from "./oracle.js";
import { RUST_ORACLE } from "./rust.js";

export const COMPILED_ORACLES: readonly Oracle[] = [GO_ORACLE, JAVA_ORACLE, RUST_ORACLE];
