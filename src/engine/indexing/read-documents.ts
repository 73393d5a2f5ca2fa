import { MadebookError } from "../../model/errors.js";
import type { Limits } from "../../model/limits.js";
import { documentKey } from "../snapshot/document-table.js";
import { type DocumentBatch, DocumentsBuilder } from "../snapshot/documents.js";
import { SegmentDocuments } from "../snapshot/segment.js";
import type { Source, SourceFile } from "../sources/source.js";
import { type Batch, type BatchFile, readingName, readingOf } from "./batch.js";
import { ParserCrash, type ParserPool, ParserSilence } from "./parser-pool.js";

// Small enough that the processes finish together, and that few syntax trees are alive at once.
const BATCH_BYTES = 256 * 1024;
const BATCH_FILES = 64;

// A file's processor time in all: for the gate and its words, and for parses that start again.
const SUSPECT_MILLISECONDS = 10_000;
const PARSES_PER_FILE = 10;
const MOST_SILENCES = 4;

export interface ReadingJob {
  readonly source: Source;
  readonly pool: ParserPool;
  readonly limits: Limits;
  /** The text that the snapshot already holds, which counts toward the limit. */
  readonly reusedBytes: number;
  readonly signal: AbortSignal | undefined;
  onFilesDone(count: number): void;
}

export interface ReadDocuments {
  readonly documents: SegmentDocuments;
  /** By path, the key of what was read. A file that could not be read has none. */
  readonly keys: ReadonlyMap<string, string>;
}

/** Reads, parses and files at once, with a bounded number of batches under way. */
export async function readDocuments(
  files: readonly SourceFile[],
  job: ReadingJob,
): Promise<ReadDocuments> {
  const builder = new DocumentsBuilder();
  const keys = new Map<string, string>();
  const underWay = new Set<Promise<void>>();
  let textBytes = job.reusedBytes;

  const file = (batch: DocumentBatch): void => {
    builder.add(batch);
    for (const { notText, degraded, bytes } of batch.documents) {
      if (notText === undefined && degraded !== "too-large") textBytes += bytes;
    }
    refuseTooMuchText(textBytes, job.limits);
    job.onFilesDone(builder.documents.length);
  };

  const { parseMilliseconds } = job.limits;
  for await (const batch of batchesOf(files, job, keys)) {
    const extraction = extract(job.pool, { files: batch, parseMilliseconds, wordsOnly: false });
    const work = extraction.then((results) => {
      results.forEach(file);
      underWay.delete(work);
    });
    // A failed batch stays in the set, and is reported by the next wait.
    work.catch(() => {});
    underWay.add(work);
    if (underWay.size > job.pool.capacity) await Promise.race(underWay);
  }
  await Promise.all(underWay);
  return { documents: new SegmentDocuments(await builder.finish()), keys };
}

async function* batchesOf(
  files: readonly SourceFile[],
  { source, limits, signal }: ReadingJob,
  keys: Map<string, string>,
): AsyncGenerator<BatchFile[]> {
  if (files.length === 0) return;
  let batch: BatchFile[] = [];
  let batchBytes = 0;
  for await (const content of source.read(files, limits.fileBytes)) {
    signal?.throwIfAborted();
    if (content.kind === "unreadable") continue;
    const { path, blob } = content.file;
    const reading = readingOf(path);
    const bytes = content.kind === "bytes" ? content.bytes : undefined;
    const size = content.kind === "bytes" ? content.bytes.length : content.size;
    keys.set(path, documentKey({ blob, reading: readingName(reading) }));
    batch.push({ ...reading, blob, size, bytes });
    batchBytes += bytes?.length ?? 0;
    if (batch.length < BATCH_FILES && batchBytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    batchBytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** After a crash each file is tried alone, so that the one at fault loses its facts and no other. */
async function extract(pool: ParserPool, batch: Batch): Promise<DocumentBatch[]> {
  try {
    return [await pool.extract(batch)];
  } catch (error) {
    if (!(error instanceof ParserCrash)) throw error;
  }
  const processorMilliseconds = SUSPECT_MILLISECONDS + PARSES_PER_FILE * batch.parseMilliseconds;
  const results: DocumentBatch[] = [];
  for (const file of batch.files) {
    results.push(await extractAlone(pool, { ...batch, files: [file], processorMilliseconds }));
  }
  return results;
}

/** Only the end of its process costs a file its facts. Silence never does, as it is by the clock. */
async function extractAlone(pool: ParserPool, batch: Batch, silences = 0): Promise<DocumentBatch> {
  try {
    return await pool.extract(batch, silences);
  } catch (error) {
    if (!(error instanceof ParserCrash)) throw error;
    if (error instanceof ParserSilence) {
      if (silences < MOST_SILENCES) return extractAlone(pool, batch, silences + 1);
    } else if (!batch.wordsOnly) {
      return extractAlone(pool, { ...batch, wordsOnly: true }, silences);
    }
    const advice = "Check that the machine has memory to spare, or reinstall Madebook.";
    const message = `The parser process keeps ending (${error.message}). ${advice}`;
    throw new MadebookError("parser-failed", message);
  }
}

function refuseTooMuchText(bytes: number, limits: Limits): void {
  if (bytes <= limits.repositoryBytes) return;
  throw new MadebookError(
    "limit-exceeded",
    `The repository has more than ${limits.repositoryBytes.toLocaleString("en-US")} bytes of text. ` +
      "Leave some out with a .madebookignore, or raise MADEBOOK_MAX_REPOSITORY_BYTES.",
  );
}
