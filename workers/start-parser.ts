import { runPrecompiled } from "../src/platform/precompiled.js";

runPrecompiled("parser");
