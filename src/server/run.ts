import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import { MadebookError, messageOf, systemCodeOf } from "../model/errors.js";
import type { ServiceSettings } from "../platform/settings/service.js";
import type { Route } from "./http/route.js";
import { createServer } from "./http/server.js";
import { startWork } from "./jobs/work.js";
import { applyNotifySetting } from "./service/notifying.js";
import { openService, type Service } from "./service/service.js";

export interface Duties {
  readonly listen?: Listener | undefined;
  readonly work: boolean;
}

interface Listener {
  readonly host: string;
  readonly port: number;
  /** All of them unless told. */
  readonly routes?: readonly Route[];
}

export interface Running {
  readonly service: Service;
  readonly url: string | undefined;
  /** Lets requests and jobs under way end, and then closes everything. */
  stop(): Promise<void>;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
const REQUEST_GRACE_MILLISECONDS = 5_000;
/** Within the 30 seconds that Kubernetes gives. */
const STOP_MILLISECONDS = 20_000;

export async function start(settings: ServiceSettings, { listen, work }: Duties): Promise<Running> {
  const service = await openService(settings);
  let server: FastifyInstance | undefined;
  let url: string | undefined;
  try {
    server = listen && (await createServer(service, listen.routes));
    url = listen && server && (await listenOn(server, listen));
    // A worker's own port has no console.
    await applyNotifySetting(service, work, listen?.routes ? undefined : url);
  } catch (error) {
    await server?.close();
    await service.close();
    throw error;
  }
  const worker = work ? startWork(service) : undefined;
  return {
    service,
    url,
    async stop() {
      const grace = setTimeout(
        () => server?.server.closeAllConnections(),
        REQUEST_GRACE_MILLISECONDS,
      );
      await Promise.all([server?.close(), worker?.stop()]);
      clearTimeout(grace);
      await service.close();
    },
  };
}

/** A second signal, or a stop that hangs, ends the process at once. Its jobs are not lost. */
export async function runUntilSignal(
  settings: ServiceSettings,
  duties: Duties,
  onStarted: (running: Running) => Promise<void> | void,
): Promise<void> {
  const signalled = new Promise<void>((resolve) => {
    const onSignal = (): void => {
      for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  });
  const running = await start(settings, duties);
  try {
    await onStarted(running);
    await signalled;
  } finally {
    running.service.log.info("Stopping.");
    setTimeout(() => process.exit(1), STOP_MILLISECONDS).unref();
    await running.stop();
  }
}

async function listenOn(server: FastifyInstance, { host, port }: Listener): Promise<string> {
  const name = host.includes(":") ? `[${host}]` : host;
  try {
    await server.listen({ host, port });
    return `http://${name}:${(server.server.address() as AddressInfo).port}`;
  } catch (error) {
    const cause =
      systemCodeOf(error) === "EADDRINUSE" ? "another program has that port" : messageOf(error);
    throw new MadebookError(
      "invalid-input",
      `Cannot listen on ${name}:${port}: ${cause}. Choose another with --host or --port.`,
    );
  }
}
