// One process of the parser pool. It answers batches in order, and ends when its parent does.
import type { Batch } from "../src/engine/indexing/batch.js";
import { letHeapGrow, tuneEngineForShortRun } from "../src/engine/indexing/engine.js";
import { extractBatch } from "../src/engine/indexing/extraction.js";
import type { ParserReply } from "../src/engine/indexing/parser-pool.js";
import { ParserTrap } from "../src/engine/languages/runtimes.js";
import { messageOf } from "../src/model/errors.js";
import type { DocumentBatch } from "../src/engine/snapshot/documents.js";

async function extract(batch: Batch): Promise<DocumentBatch> {
  if (batch.processorMilliseconds === undefined) return extractBatch(batch);
  const { withinProcessorTime } = await import("../src/engine/indexing/processor-watch.js");
  return withinProcessorTime(batch.processorMilliseconds, () => extractBatch(batch));
}

async function answer(batch: Batch): Promise<void> {
  if (batch.isOfMany) letHeapGrow();
  let reply: ParserReply;
  try {
    reply = { kind: "extracted", batch: await extract(batch) };
  } catch (error) {
    // As after a native crash, the pool then finds the file that caused it.
    if (error instanceof ParserTrap) process.exit(1);
    reply = { kind: "failed", message: messageOf(error) };
  }
  // The turn of the event loop also lets finished syntax trees be freed.
  await new Promise((sent) => process.send!(reply, () => setImmediate(sent)));
}

tuneEngineForShortRun();
let answered = Promise.resolve();
process.on("message", (batch: Batch) => {
  answered = answered.then(() => answer(batch));
});
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group, and the parent may want to finish its job first.
process.on("SIGINT", () => {});
