import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { MadebookError } from "../../model/errors.js";
import type { DocumentBatch } from "../snapshot/documents.js";
import type { Batch } from "./batch.js";

export type ParserReply =
  | { readonly kind: "extracted"; readonly batch: DocumentBatch }
  | { readonly kind: "failed"; readonly message: string };

/** The process ended while it held the batch. */
export class ParserCrash extends Error {}

/** No answer came in time. That says nothing of the files: either process may have been paused. */
export class ParserSilence extends ParserCrash {}

/** Beyond this the parent, which reads and files for all of them, is the bottleneck. */
const MAX_PROCESSES = 8;
/** One being parsed and one waiting, so that a process is never idle while the parent is busy. */
const BATCHES_PER_PROCESS = 2;
const SILENCE_MILLISECONDS = 60_000;
/** For less work, a parser on the last core would cost more to start and warm up than it saves. */
const FILES_FOR_ALL_CORES = 500;
/** From either on, a run is long enough to let the heaps grow. */
export const MUCH_WORK = { files: 4_000, textBytes: 8_000_000 };

interface Job {
  readonly batch: Batch;
  readonly silences: number;
  resolve(batch: DocumentBatch): void;
  reject(error: Error): void;
}

interface Parser {
  readonly child: ChildProcess;
  /** The first is being parsed. */
  readonly jobs: Job[];
  watchdog?: NodeJS.Timeout;
}

/**
 * Processes, not threads: a native parser that crashes or hangs takes only itself down. They start
 * when there is work for them, and an idle pool keeps no program alive.
 */
export class ParserPool {
  private readonly parsers: Parser[] = [];
  private readonly waiting: Job[] = [];
  private readonly work = { files: 0, textBytes: 0 };

  constructor(
    readonly size: number = Math.min(availableParallelism(), MAX_PROCESSES),
    private readonly program: string = createRequire(import.meta.url).resolve(
      "#dist/parser-child.js",
    ),
    private readonly silenceMilliseconds: number = SILENCE_MILLISECONDS,
  ) {}

  /** How many batches one caller should have under way to keep the pool busy. */
  get capacity(): number {
    return this.size * BATCHES_PER_PROCESS;
  }

  /** Starts processes ahead of their work, so that they load while the source is being listed. */
  warmUp(count: number = this.size): void {
    while (this.parsers.length < Math.min(count, this.worthStarting())) this.start();
  }

  /** Tells of files that are about to come. */
  expect(files: number): void {
    this.work.files += files;
    if (files > 0) this.warmUp(1);
  }

  /** Each earlier silence over these files doubles the wait. */
  extract(batch: Batch, silences = 0): Promise<DocumentBatch> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ batch, silences, resolve, reject });
      this.dispatch();
    });
  }

  /** Gives back the memory of the processes that hold no batch. Later work starts new ones. */
  stopIdle(): void {
    for (const parser of this.parsers.filter(({ jobs }) => jobs.length === 0)) this.retire(parser);
  }

  close(): void {
    const jobs = this.waiting.splice(0);
    for (const parser of [...this.parsers]) jobs.push(...this.retire(parser));
    for (const job of jobs) job.reject(new Error("The parser pool was closed."));
  }

  private hasMuchWork(): boolean {
    const { files, textBytes } = this.work;
    return files >= MUCH_WORK.files || textBytes >= MUCH_WORK.textBytes;
  }

  private worthStarting(): number {
    const usesAll = this.work.files >= FILES_FOR_ALL_CORES || this.hasMuchWork();
    return usesAll ? this.size : Math.max(1, this.size - 1);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const parser =
        this.parsers.find(({ jobs }) => jobs.length === 0) ??
        (this.parsers.length < this.worthStarting() ? this.start() : undefined) ??
        this.parsers.find(({ jobs }) => jobs.length < BATCHES_PER_PROCESS);
      if (parser === undefined) return;
      const job = this.waiting.shift()!;
      if (parser.jobs.push(job) === 1) this.watch(parser);
      parser.child.send({ ...job.batch, isOfMany: this.hasMuchWork() } satisfies Batch);
    }
  }

  private start(): Parser {
    const child = fork(this.program, {
      serialization: "advanced",
      // The other cores have parsers too. Three threads fewer for V8 save each about 4 MB.
      execArgv: ["--v8-pool-size=1"],
      // A parser has no use for the tokens in this process's environment.
      env: {},
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const parser: Parser = { child, jobs: [] };
    child.on("message", (reply: ParserReply) => this.settle(parser, reply));
    child.on("exit", (code, signal) =>
      this.recover(parser, new ParserCrash(signal ?? `exit code ${code}`)),
    );
    child.on("error", (error) => this.recover(parser, new ParserCrash(error.message)));
    child.unref();
    child.channel?.unref();
    this.parsers.push(parser);
    return parser;
  }

  /** The timer is also what keeps the program alive while a batch is under way. */
  private watch(parser: Parser): void {
    clearTimeout(parser.watchdog);
    if (parser.jobs[0] === undefined) return;
    const { batch, silences } = parser.jobs[0];
    const patience =
      (this.silenceMilliseconds + batch.files.length * batch.parseMilliseconds) * 2 ** silences;
    parser.watchdog = setTimeout(
      () => this.recover(parser, new ParserSilence("no answer")),
      Math.min(patience, 2 ** 30),
    );
  }

  private settle(parser: Parser, reply: ParserReply): void {
    const job = parser.jobs.shift();
    if (reply.kind === "extracted") {
      for (const { lines, bytes } of reply.batch.documents) {
        if (lines > 0) this.work.textBytes += bytes;
      }
      job?.resolve(reply.batch);
      this.watch(parser);
    } else {
      job?.reject(new MadebookError("parser-failed", `Cannot parse files: ${reply.message}`));
      // It may hold half of that batch's terms.
      this.waiting.unshift(...this.retire(parser));
    }
    this.dispatch();
  }

  private recover(parser: Parser, crash: ParserCrash): void {
    const [current, ...untouched] = this.retire(parser);
    current?.reject(crash);
    this.waiting.unshift(...untouched);
    this.dispatch();
  }

  private retire(parser: Parser): Job[] {
    const position = this.parsers.indexOf(parser);
    if (position >= 0) this.parsers.splice(position, 1);
    clearTimeout(parser.watchdog);
    parser.child.kill("SIGKILL");
    return parser.jobs.splice(0);
  }
}
