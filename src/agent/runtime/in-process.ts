// With no server, the routes come from a bundle of their own, so that the hook and the plugin stay small.
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { tuneEngineForShortRun } from "../../engine/indexing/engine.js";
import { MadebookError } from "../../model/errors.js";
import type { Connection, Transport } from "../../protocol/client.js";
import type { Caller, openComparer, openTransport } from "../../server/in-process/transport.js";
import { agentsFolder, fileNameFor } from "./checkout.js";
import { requireCompiled } from "./compiled.js";

const BUNDLE = "in-process.cjs";

const NOT_INSTALLED =
  "With no server, this plugin needs the madebook command on the PATH, for its parsers. Install the package madebook-indexer globally and restart the client, or set MADEBOOK_URL and MADEBOOK_TOKEN.";

const NO_PARSERS =
  "This plugin needs the madebook command on the PATH, for its parsers. Install the package madebook-indexer globally and restart the client.";

interface Bundle {
  readonly openTransport: typeof openTransport;
  readonly openComparer: typeof openComparer;
  /** Call it once the code has done its work. */
  readonly keepCompiled: () => void;
}

/** A process has one connection to the database, however often it reads its settings. */
const transports = new Map<string, Transport>();

/** Loads nothing before the first call. */
export function inProcess(caller: Caller, environment: NodeJS.ProcessEnv): Connection {
  return {
    async transport(endpoint, request) {
      const key = JSON.stringify([caller, environment]);
      const transport = transports.get(key) ?? transportOf(caller, environment, endpoint, request);
      transports.set(key, transport);
      return transport(endpoint, request);
    },
  };
}

function transportOf(
  caller: Caller,
  environment: NodeJS.ProcessEnv,
  ...[first, { query }]: Parameters<Transport>
): Transport {
  const loaded = load(environment, query?.via === "hook" ? first : undefined);
  if (loaded === undefined) throw new MadebookError("invalid-input", NOT_INSTALLED);
  const transport = loaded.openTransport(caller, environment);
  return (endpoint, request) => transport(endpoint, request).finally(loaded.keepCompiled);
}

/** `hook` names the kind of hook that asks, if one does. */
export async function withComparer<Result>(
  environment: NodeJS.ProcessEnv,
  hook: string | undefined,
  use: (comparer: ReturnType<typeof openComparer>) => Promise<Result> | Result,
): Promise<Result> {
  const loaded = load(environment, hook);
  if (loaded === undefined) throw new MadebookError("invalid-input", NO_PARSERS);
  const result = await use(loaded.openComparer(environment));
  // With no server, the calls that follow run more of it.
  if (hook !== undefined) process.once("beforeExit", loaded.keepCompiled);
  return result;
}

let bundle: Bundle | undefined;

/** Each kind of hook runs other functions, so each has compiled code of its own. */
function load(environment: NodeJS.ProcessEnv, hook: string | undefined): Bundle | undefined {
  const file = bundle ? undefined : (ownBundle() ?? installedBundle(environment));
  if (file === undefined) return bundle;
  if (hook === undefined) {
    return (bundle = { ...(createRequire(file)(file) as Bundle), keepCompiled: () => undefined });
  }
  // First, as compiled code is only taken under the flags that it was made with.
  tuneEngineForShortRun();
  const loaded = requireCompiled(
    file,
    join(agentsFolder(environment), "compiled", fileNameFor(hook)),
  );
  return (bundle = { ...(loaded.exports as Bundle), keepCompiled: () => loaded.keepCompiled() });
}

/** A plugin that was copied out of the package has none. */
function ownBundle(): string | undefined {
  try {
    return createRequire(import.meta.url).resolve(`#dist/${BUNDLE}`);
  } catch {
    return undefined;
  }
}

/** The command is a link to its file or, on Windows, a script beside `node_modules`. */
function installedBundle({ PATH, Path }: NodeJS.ProcessEnv): string | undefined {
  return (PATH ?? Path ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && existsSync(join(folder, "madebook")))
    .flatMap((folder) => [
      join(dirname(realpathSync(join(folder, "madebook"))), "..", "dist", BUNDLE),
      join(folder, "node_modules", "madebook-indexer", "dist", BUNDLE),
    ])
    .find((file) => existsSync(file));
}
