import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test } from "vitest";
import { indexSource } from "../../src/indexing/index-source.js";
import { ParserPool } from "../../src/indexing/parser-pool.js";
import { answersOf } from "../support/incremental.js";
import { DEFAULT_SETTINGS, indexOf, inlineSource, sharedStore } from "../support/indexes.js";
import { temporaryFolder } from "../support/repositories.js";

let pool: ParserPool;
afterEach(() => pool.close());

async function index(contents, signal = undefined) {
  const job = { source: inlineSource(contents), store: sharedStore(), pool, signal };
  return (await indexSource({ ...job, settings: DEFAULT_SETTINGS })).snapshot;
}

const modules = Object.fromEntries(
  Array.from({ length: 200 }, (_, n) => [
    `m${n}.ts`,
    `import "./m${n + 1}.js";\nexport function refund${n}() {}`,
  ]),
);

/** The real parser process, killed when a batch meets the condition. */
function crashingParser(condition: string) {
  const parser = pathToFileURL("dist/parser-child.js");
  const program = `
    import "${parser}";
    const [answer] = process.listeners("message");
    process.removeAllListeners("message").on("message", (batch) => {
      const has = (word) => batch.files.some(({ bytes }) => Buffer.from(bytes).includes(word));
      if (${condition}) process.kill(process.pid, "SIGKILL");
      answer(batch);
    });`;
  return join(temporaryFolder({ "parser.mjs": program }), "parser.mjs");
}

test("several processes, shared by two runs, build the index that one does", async () => {
  pool = new ParserPool(3);
  const expected = answersOf(await indexOf(modules), ["refund"]);
  for (const snapshot of await Promise.all([index(modules), index(modules)])) {
    expect(answersOf(snapshot, ["refund"])).toEqual(expected);
  }
});

test("stopping idle processes spares the batches under way, and later runs", async () => {
  pool = new ParserPool(3);
  const expected = answersOf(await indexOf(modules), ["refund"]);
  const job = { source: inlineSource(modules), store: sharedStore(), settings: DEFAULT_SETTINGS };
  const { snapshot } = await indexSource({ ...job, pool, onProgress: () => pool.stopIdle() });
  expect(answersOf(snapshot, ["refund"])).toEqual(expected);
  expect(answersOf(await index(modules), ["refund"])).toEqual(expected);
});

test("a file that brings its parser down keeps its words, and costs no other file", async () => {
  pool = new ParserPool(2, crashingParser(`has("poison") && !batch.wordsOnly`));
  const snapshot = await index({ ...modules, "m7.ts": "export const poison = 1;" });
  const degraded = snapshot.files.filter((file) => file.degraded);
  expect(degraded).toMatchObject([{ path: "m7.ts", degraded: "parse-failed" }]);
  expect(snapshot.words.inChunks("poison").units).toHaveLength(1);
  expect(snapshot.graph.edgeCount()).toBe(198);
});

test("a parser that cannot run at all fails the run, and says so", async () => {
  pool = new ParserPool(1, crashingParser("true"));
  await expect(index({ "a.ts": "" })).rejects.toMatchObject({ code: "parser-failed" });
});

test("an aborted run ends with the signal's reason", async () => {
  pool = new ParserPool(1);
  await expect(index(modules, AbortSignal.abort(new Error("stop")))).rejects.toThrow("stop");
});
