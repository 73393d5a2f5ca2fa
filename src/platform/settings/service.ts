import { availableParallelism } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { MadebookError } from "../../model/errors.js";
import { readSettings, type Settings, type Variables } from "./settings.js";

export type DatabaseSettings =
  | { readonly kind: "sqlite"; readonly path: string }
  | { readonly kind: "postgres"; readonly url: string };

export interface ServiceSettings extends Settings {
  /** The part of the home that the service keeps its files in. */
  readonly folder: string;
  readonly database: DatabaseSettings;
  readonly redisUrl: string | undefined;
  readonly s3Url: string | undefined;
  /** The first encrypts; the rest only decrypt. With none, `keyFile` is used. */
  readonly secretKeys: readonly string[];
  readonly keyFile: string;
  readonly allowedSources: readonly string[];
  /** The address at which people and forges reach the server, without a final slash. */
  readonly publicUrl: string | undefined;
  /** Where people are told what waits for them. A secret. */
  readonly notifyUrl: string | undefined;
  /** Pins SSH hosts' keys. Without it, a host's first key is trusted. */
  readonly knownHostsFile: string | undefined;
  readonly requestsPerMinute: number;
  readonly requestBytes: number;
  readonly webhookBytes: number;
  readonly memoryCacheBytes: number;
  readonly diskCacheBytes: number;
  /** That rank and render. */
  readonly threads: number;
  /** How many requests may wait for one of them. */
  readonly queueLength: number;
  readonly jobSlots: number;
  readonly claimMilliseconds: number;
  readonly retryMilliseconds: number;
  readonly sweepMilliseconds: number;
  readonly maintenanceMilliseconds: number;
  /** A segment younger than this is never collected: its run may have yet to move the pointer. */
  readonly retentionMilliseconds: number;
  /** From a session's end. Without it, nothing of a session is ever deleted. */
  readonly keepSessionsMilliseconds: number | undefined;
}

const MEGABYTE = 1024 * 1024;
/** By default. Beyond this the event loop, which reads the database for all of them, is the bottleneck. */
const MOST_THREADS = 8;
const DAY = 24 * 60 * 60_000;
const MOST_DAYS = 36_500;
const SHORTEST_KEY = 16;
/** Node's timers count no further than about 24 days. */
const LONGEST_SECONDS = 2_000_000;

const amount = z.coerce.number("a number above 0").positive("a number above 0");
const count = amount.int("a whole number");
const megabytes = (usual: number): z.ZodType<number> =>
  amount.default(usual).transform((value) => Math.ceil(value * MEGABYTE));
const seconds = (usual: number): z.ZodType<number> =>
  amount
    .max(LONGEST_SECONDS, `at most ${LONGEST_SECONDS}`)
    .default(usual)
    .transform((value) => Math.ceil(value * 1000));
const address = (protocol: RegExp, example: string): z.ZodType<string | undefined> =>
  z.string().regex(protocol, `a URL such as ${example}`).optional();
const list = z
  .string()
  .default("")
  .transform((text) => text.split(",").flatMap((item) => item.trim() || []));

const variables = z.object({
  DATABASE_URL: address(/^postgres(ql)?:\/\//, "postgres://user:password@host/madebook"),
  REDIS_URL: address(/^rediss?:\/\//, "redis://host:6379"),
  MADEBOOK_S3_URL: address(/^(s3|https?):\/\/./, "s3://bucket or https://host/bucket"),
  MADEBOOK_PUBLIC_URL: address(/^https?:\/\/./, "https://madebook.example.com"),
  MADEBOOK_NOTIFY_URL: z
    .string()
    .refine(
      (url) => /^https?:\/\/[^\s/]\S*$/i.test(url) && URL.canParse(url),
      "a URL such as https://chat.example.com/hooks/key",
    )
    .optional(),
  MADEBOOK_SECRET_KEY: list.refine(
    (keys) => keys.every((key) => key.length >= SHORTEST_KEY),
    `at least ${SHORTEST_KEY} characters long; \`openssl rand -hex 32\` makes one`,
  ),
  MADEBOOK_ALLOW_SOURCES: list,
  MADEBOOK_KNOWN_HOSTS: z.string().optional(),
  MADEBOOK_RATE_LIMIT: count.default(120_000),
  MADEBOOK_MAX_REQUEST_MB: megabytes(2),
  MADEBOOK_MAX_WEBHOOK_MB: megabytes(25),
  MADEBOOK_MEMORY_CACHE_MB: megabytes(512),
  MADEBOOK_DISK_CACHE_MB: megabytes(4096),
  MADEBOOK_THREADS: count.default(Math.min(Math.max(2, availableParallelism()), MOST_THREADS)),
  MADEBOOK_QUEUE_LENGTH: count.default(256),
  MADEBOOK_JOB_SLOTS: count.default(Math.max(4, availableParallelism())),
  MADEBOOK_STALL_SECONDS: seconds(15),
  MADEBOOK_RETRY_SECONDS: seconds(1),
  MADEBOOK_SWEEP_SECONDS: seconds(60),
  MADEBOOK_MAINTENANCE_SECONDS: seconds(600),
  MADEBOOK_RETENTION_SECONDS: seconds(10),
  MADEBOOK_KEEP_SESSIONS_DAYS: amount
    .max(MOST_DAYS, `at most ${MOST_DAYS}`)
    .transform((days) => Math.ceil(days * DAY))
    .optional(),
});

/** A blank variable counts as unset. A message never quotes a value, which may hold a password. */
export function readServiceSettings(env: Variables = process.env): ServiceSettings {
  const general = readSettings(env);
  const folder = join(general.home, "service");
  const given = Object.keys(variables.shape).map((name) => [name, env[name]?.trim() || undefined]);
  const { data: read, error } = variables.safeParse(Object.fromEntries(given));
  if (error) {
    const mistakes = error.issues.map(
      ({ path, message }) => `${String(path[0])} must be ${message}.`,
    );
    throw new MadebookError("invalid-input", mistakes.join(" "));
  }
  return {
    ...general,
    folder,
    database: read.DATABASE_URL
      ? { kind: "postgres", url: read.DATABASE_URL }
      : { kind: "sqlite", path: join(folder, "control.sqlite") },
    redisUrl: read.REDIS_URL,
    s3Url: read.MADEBOOK_S3_URL,
    secretKeys: read.MADEBOOK_SECRET_KEY,
    keyFile: join(folder, "secret.key"),
    allowedSources: read.MADEBOOK_ALLOW_SOURCES,
    publicUrl: read.MADEBOOK_PUBLIC_URL?.replace(/\/$/, ""),
    notifyUrl: read.MADEBOOK_NOTIFY_URL,
    knownHostsFile: read.MADEBOOK_KNOWN_HOSTS,
    requestsPerMinute: read.MADEBOOK_RATE_LIMIT,
    requestBytes: read.MADEBOOK_MAX_REQUEST_MB,
    webhookBytes: read.MADEBOOK_MAX_WEBHOOK_MB,
    memoryCacheBytes: read.MADEBOOK_MEMORY_CACHE_MB,
    diskCacheBytes: read.MADEBOOK_DISK_CACHE_MB,
    threads: read.MADEBOOK_THREADS,
    queueLength: read.MADEBOOK_QUEUE_LENGTH,
    jobSlots: read.MADEBOOK_JOB_SLOTS,
    claimMilliseconds: read.MADEBOOK_STALL_SECONDS,
    retryMilliseconds: read.MADEBOOK_RETRY_SECONDS,
    sweepMilliseconds: read.MADEBOOK_SWEEP_SECONDS,
    maintenanceMilliseconds: read.MADEBOOK_MAINTENANCE_SECONDS,
    retentionMilliseconds: read.MADEBOOK_RETENTION_SECONDS,
    keepSessionsMilliseconds: read.MADEBOOK_KEEP_SESSIONS_DAYS,
  };
}
