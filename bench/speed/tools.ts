import { join, resolve } from "node:path";
import type { Command } from "./measure.js";

/** A tool's commands, which run in the checkout. */
export interface Tool {
  readonly name: string;
  /** All that it keeps between runs. Removing it makes the next run cold. */
  readonly stateFolder: string;
  readonly cold: Command;
  readonly update: Command;
  /** Must print the path of the file that defines the symbol, which shows that the index is real. */
  query(symbol: string, path: string): Command;
  /** The uses of a function, and again the path of its file. */
  refs?(symbol: string): Command;
  /** It follows package.json files, so a change to one is timed too. */
  readonly readsManifests?: boolean;
}

export function madebook(name: string, home: string, settings: Command["env"] = {}): Tool {
  const command = (...args: string[]): Command => ({
    argv: [process.execPath, resolve("bin/madebook.js"), ...args],
    env: { MADEBOOK_HOME: home, ...settings },
  });
  return {
    name,
    stateFolder: home,
    cold: command("index", "."),
    update: command("index", "."),
    query: (symbol) => command("select", ".", `${symbol} returns the wrong result for a new file`),
    refs: (symbol) => command("refs", ".", symbol),
    readsManifests: true,
  };
}

const NO_TELEMETRY = {
  CI: "1",
  DO_NOT_TRACK: "1",
  NO_UPDATE_CHECK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

/** `installation` is a folder in which the peers' npm packages are installed for that Node.js. */
export function peers(installation: string, node: string, checkout: string): Tool[] {
  const program =
    (script: string) =>
    (...args: string[]): Command => ({
      argv: [node, join(installation, "node_modules", script), ...args],
      env: NO_TELEMETRY,
    });
  const optave = program("@optave/codegraph/dist/cli.js");
  const colby = program("@colbymchenry/codegraph/npm-shim.js");
  const cruiser = program("dependency-cruiser/bin/dependency-cruiser.mjs");
  const cruiserCache = join(checkout, "node_modules");
  const cruise = (...args: string[]): Command =>
    cruiser(".", "--no-config", "--ts-pre-compilation-deps", "--cache", cruiserCache, ...args);
  return [
    {
      name: "@optave/codegraph",
      stateFolder: join(checkout, ".codegraph"),
      cold: optave("build"),
      update: optave("build"),
      query: (symbol) => optave("query", symbol),
      refs: (symbol) => optave("query", symbol),
    },
    {
      name: "@colbymchenry/codegraph",
      stateFolder: join(checkout, ".codegraph"),
      cold: colby("init"),
      update: colby("sync"),
      query: (symbol) => colby("query", symbol),
    },
    {
      name: "dependency-cruiser",
      stateFolder: cruiserCache,
      cold: cruise("--output-type", "null"),
      update: cruise("--output-type", "null"),
      query: (_, path) => cruise("--output-type", "text", "--focus", path),
    },
  ];
}
