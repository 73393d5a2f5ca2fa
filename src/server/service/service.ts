import { destination, pino, type DestinationStream, type Logger } from "pino";
import { AddressGuard } from "../../platform/access/addresses.js";
import type { Cipher } from "../../platform/access/cipher.js";
import { forgetSecretFiles } from "../../workspace/brain/secret-files.js";
import type { Database } from "../../platform/control/database.js";
import { explainDamage, explainFailedWrite, isDamage } from "../../platform/control/faults.js";
import { openDatabase } from "../../platform/control/open.js";
import { messageOf } from "../../model/errors.js";
import type { Dispatcher } from "../../platform/queue/dispatcher.js";
import { InProcessDispatcher } from "../../platform/queue/in-process.js";
import { Queue } from "../../platform/queue/queue.js";
import { repeat } from "../../platform/queue/repeat.js";
import type { Compute } from "../../workspace/repositories/computation.js";
import type { RepositoryContext } from "../../workspace/repositories/context.js";
import { Indexes } from "../../workspace/repositories/indexes.js";
import { Storage } from "../../workspace/repositories/storage.js";
import { tidyMachine } from "../../workspace/repositories/upkeep.js";
import { secretNameMatcher } from "../../engine/secrets/names.js";
import { LOG_GATE } from "../../engine/secrets/typed.js";
import type { ServiceSettings } from "../../platform/settings/service.js";
import type { Bucket } from "../../engine/snapshot/s3-bucket.js";
import { Admission } from "../threads/admission.js";
import { ThreadPool } from "../threads/pool.js";
import { createChecks } from "./checks.js";
import { Metrics } from "./metrics.js";
import { regateIfDue } from "./regate.js";
import { Readiness } from "./readiness.js";
import { openCipher } from "./secret-key.js";

/** What one process of the service holds open. */
export interface Service extends RepositoryContext {
  readonly indexes: Indexes;
  /** For requests. */
  readonly compute: Compute;
  readonly admission: Admission;
  /** For the brain's surveys, so that no request waits behind one. */
  readonly surveyor: Pick<ThreadPool, "compute">;
  readonly metrics: Metrics;
  readonly readiness: Readiness;
  close(): Promise<void>;
}

const LONGEST_TIDY_MILLISECONDS = 60_000;
/** Long enough to spare a run of pushes a start each. Its memory then goes back. */
const SURVEYOR_IDLE_MILLISECONDS = 10_000;

export async function openService(settings: ServiceSettings): Promise<Service> {
  const log = pino({ level: settings.logLevel, hooks: LOG_GATE }, logDestination());
  const addresses = new AddressGuard(settings.allowedSources, settings.folder);
  const bucket = await openBucket(settings);
  const database = await openDatabase(settings.database);
  const cipher = await prepareData(settings, database, log).catch(async (error: unknown) => {
    await database.destroy();
    if (isDamage(error)) throw explainDamage(messageOf(error));
    throw explainFailedWrite(error) ?? error;
  });
  const installation = await database
    .selectFrom("installation")
    .select("id")
    .executeTakeFirstOrThrow();
  const storage = new Storage(settings, installation.id, bucket);
  const queue = new Queue(await openDispatcher(settings, installation.id, log), log);
  const context = { settings, database, queue, cipher, addresses, storage, log };

  const readiness = new Readiness(await createChecks(context), log);
  const stopWatching = readiness.watch();
  const stopTidying = repeat(
    Math.min(settings.maintenanceMilliseconds, LONGEST_TIDY_MILLISECONDS),
    () => tidyMachine(context).then(() => regateIfDue(database, log, "upkeep")),
    (error) => log.warn(`Cannot tidy this machine's caches: ${messageOf(error)}`),
  );
  const threads = new ThreadPool({ size: settings.threads, cache: storage.cache });
  const surveyor = new ThreadPool({ size: 1, idleMilliseconds: SURVEYOR_IDLE_MILLISECONDS });
  return {
    ...context,
    compute: threads.compute,
    admission: new Admission(settings),
    surveyor,
    indexes: new Indexes(context),
    metrics: new Metrics(),
    readiness,
    async close() {
      await Promise.all([stopWatching(), stopTidying(), threads.close(), surveyor.close()]);
      await queue.dispatcher.close();
      storage.close();
      await database.destroy();
    },
  };
}

/** Changes nothing before it knows that the key is the right one. */
async function prepareData(
  settings: ServiceSettings,
  database: Database,
  log: Logger,
): Promise<Cipher> {
  const { keyFile, secretKeys } = settings;
  const cipher = await openCipher(settings, database);
  if (settings.database.kind === "postgres" && secretKeys.length === 0) {
    log.warn(
      `MADEBOOK_SECRET_KEY is not set, so the key is ${keyFile}. All machines need the same.`,
    );
  }
  await regateIfDue(database, log, "start");
  await forgetSecretFiles(database, secretNameMatcher(settings.secretPatterns));
  return cipher;
}

/** A log on a disk that is full must not end the process. Its lines wait for room. */
function logDestination(): DestinationStream {
  return destination({ fd: 2, sync: true }).on("error", () => undefined);
}

async function openBucket({ s3Url }: ServiceSettings): Promise<Bucket | undefined> {
  return s3Url === undefined
    ? undefined
    : new (await import("../../engine/snapshot/s3-bucket.js")).Bucket(s3Url);
}

async function openDispatcher(
  { redisUrl, claimMilliseconds }: ServiceSettings,
  installation: string,
  log: Logger,
): Promise<Dispatcher> {
  if (redisUrl === undefined) return new InProcessDispatcher();
  const { BullDispatcher } = await import("../../platform/queue/bullmq.js");
  const prefix = `madebook-${installation}`;
  const dispatcher = new BullDispatcher({
    url: redisUrl,
    prefix,
    stallMilliseconds: claimMilliseconds,
    log,
  });
  await dispatcher.firstContact();
  return dispatcher;
}
