import { execFileSync } from "node:child_process";

/** Child processes (parsers, the command, workers) run from dist/, so tests need it current. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
