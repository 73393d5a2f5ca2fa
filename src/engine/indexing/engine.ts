import { setFlagsFromString } from "node:v8";

const VERSION = process.versions.v8.split(".", 2).join(".");

const SHORT_RUN = [
  "--max-inlined-bytecode-size-cumulative=100",
  // The young generation stays small, which takes a cold index of vite from 289 MB to 220.
  "--semi-space-growth-factor=1",
];

/** By V8's version, as flags are no stable interface. From Node.js 24 on, the defaults do as well. */
const FLAGS: Readonly<Record<string, readonly string[]>> = {
  "11.3": [...SHORT_RUN, "--interrupt-budget=300000"],
  "12.4": [...SHORT_RUN, "--invocation-count-for-turbofan=20000"],
};

/**
 * In a run of seconds, V8's optimising compiler costs more than it saves, and takes a core from the
 * parsers. This makes it compile later and less, which saves the command a fifth of its processor
 * time in a cold index of vite on Node.js 20. It affects the whole process, so it is for our own
 * programs only. Call it once the modules are loaded: new flags void Node's cache of compiled code.
 */
export function tuneEngineForShortRun(): void {
  for (const flag of FLAGS[VERSION] ?? []) setFlagsFromString(flag);
}

let mayGrow = false;

/** A small young generation costs about 5% in collections, which a large run is spared. */
export function letHeapGrow(): void {
  if (!mayGrow && VERSION in FLAGS) setFlagsFromString("--semi-space-growth-factor=16");
  mayGrow = true;
}
