import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import glob from "fast-glob";
import { expect, onTestFinished, test } from "vitest";
import { readingOf } from "../../../src/engine/indexing/batch.js";
import { indexSource } from "../../../src/engine/indexing/index-source.js";
import { ParserPool } from "../../../src/engine/indexing/parser-pool.js";
import { DEFAULT_SETTINGS, inlineSource, sharedStore } from "../../support/indexes.js";
import { temporaryFolder } from "../../support/repositories.js";

const SAMPLES = {
  "a.ts": `import { b } from "./b.js";\nexport class Cart<T> { total(a: T): number { return b(a); } }`,
  "a.tsx": `import { B } from "./b";\nexport const Page = () => <B title="é">{1}</B>;`,
  "a.js": `const b = require("./b");\nexport default async function* refund(a = /}/) { yield b; }`,
  "a.py": `from . import b\n@cached\nclass Cart(Base):\n    def total(self, é: int = 1): return f"{b}"`,
  "a.go": `package shop\nimport "fmt"\ntype Cart struct{ N int }\nfunc (c *Cart) Total() { fmt.Print(c) }`,
  "a.rs": `use crate::b::B;\npub struct Cart;\nimpl Cart { pub fn total<'a>(b: &'a B) { r#"}"#; } }`,
  "A.java": `package shop;\nimport b.B;\npublic class Cart extends B { int total(B b) { return 1; } }`,
  "A.cs": `using B;\nnamespace Shop;\npublic record Cart(int N) { public string Total() => $"{N}"; }`,
  "a.c": `#include "b.h"\n#define N 1\nstruct cart { int n; };\nint total(struct cart *c) { return N; }`,
  "a.cpp": `#include "b.h"\nnamespace shop { template <class T> class Cart { public: T total(); }; }`,
  "a.rb": `require_relative "b"\nclass Cart < B\n  def total = <<~TEXT\n    #{1}\n  TEXT\nend`,
  "a.php": `<p><?php\nnamespace Shop;\nuse B\\C;\nclass Cart extends C { function total(): int {} }`,
  // WebAssembly reads text in pieces of 5,120 units, and one of these pairs lies across a cut.
  "wide.rb": `A = "${"😀".repeat(3_000)}"\nB  = "${"😀".repeat(3_001)}"\nclass Cart; end`,
};

/** The real parser process, in which the binaries that match do not load. */
function poolWithout(binaries: RegExp, more = "") {
  const program = `
    import "${pathToFileURL("dist/parser-child.js")}";
    const { dlopen } = process;
    process.dlopen = (module, path) => {
      if (${binaries}.test(path)) throw new Error("wrong ELF class");
      dlopen(module, path);
    };
    ${more}`;
  const pool = new ParserPool(1, join(temporaryFolder({ "parser.mjs": program }), "parser.mjs"));
  onTestFinished(() => pool.close());
  return pool;
}

/** Runs `before` ahead of each parse in WebAssembly. */
const aroundWebParse = (before: string) => `
  const { createRequire } = await import("node:module");
  const { Parser } = createRequire("${import.meta.url}")("web-tree-sitter");
  const { parse } = Parser.prototype;
  Parser.prototype.parse = function (text, ...rest) {
    ${before};
    return parse.call(this, text, ...rest);
  };`;

async function index(contents, pool: ParserPool, limits = {}) {
  const settings = { ...DEFAULT_SETTINGS, limits: { ...DEFAULT_SETTINGS.limits, ...limits } };
  const job = { source: inlineSource(contents), store: sharedStore(), pool, settings };
  return (await indexSource(job)).snapshot;
}

const hasNativeParser = glob.sync(
  `dist/parsers/tree-sitter/prebuilds/${process.platform}-${process.arch}/*`,
).length;

test.runIf(hasNativeParser)("native code and WebAssembly give the same facts", async () => {
  const real = glob.sync(["src/engine/graph/*.ts", "src/console/brief/*.tsx", "scripts/*.mjs"]);
  const contents = [...Object.entries(SAMPLES), ...real.map((path) => [path, readFileSync(path)])];
  const files = contents.map(([path, text]) => {
    const bytes = Buffer.from(text!);
    return { ...readingOf(String(path)), blob: "0".repeat(40), size: bytes.length, bytes };
  });
  const batch = { files, parseMilliseconds: 60_000, wordsOnly: false };
  const noWebAssembly = "delete globalThis.WebAssembly";
  const [native, web] = await Promise.all([
    poolWithout(/^$/, noWebAssembly).extract(batch),
    poolWithout(/\.node$/).extract(batch),
  ]);
  expect(web).toEqual(native);
  expect(web.documents.filter(({ degraded }) => degraded)).toEqual([]);
  for (const { definedKeys } of web.documents.slice(0, Object.keys(SAMPLES).length)) {
    expect(definedKeys).not.toHaveLength(0);
  }
});

test("a grammar whose own binary does not load falls back alone", async () => {
  const onlyRuby = aroundWebParse(`if (!text.includes("require_relative")) throw new Error()`);
  const contents = { "a.py": SAMPLES["a.py"], "a.rb": SAMPLES["a.rb"] };
  const snapshot = await index(contents, poolWithout(/ruby/, hasNativeParser ? onlyRuby : ""));
  expect([0, 1].map((file) => snapshot.definitions(file)[0]?.name)).toEqual(["Cart", "Cart"]);
});

test("in WebAssembly, a parse over the limit is stopped, and the next file has its own facts", async () => {
  const contents = { "a.rb": "REFUND = [1, 2, 3]\n".repeat(50_000), "b.rb": "class Cart; end" };
  const snapshot = await index(contents, poolWithout(/\.node$/), { parseMilliseconds: 150 });
  expect(snapshot.files.map(({ degraded }) => degraded)).toEqual(["parse-timeout", undefined]);
  expect(snapshot.definitions(1).map(({ name }) => name)).toEqual(["Cart"]);
});

test("in WebAssembly, a pause that is longer than the limit changes nothing", async () => {
  const marker = join(temporaryFolder(), "stopped");
  const pauseOnce = aroundWebParse(`if (!globalThis.hasPaused) {
    globalThis.hasPaused = true;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1_300);
    const tree = parse.call(this, text, ...rest);
    process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(marker)}, String(!tree));
    return tree;
  }`);
  const contents = { "a.rb": Array.from({ length: 200 }, (_, n) => `class C${n}; end\n`).join("") };
  const pool = poolWithout(/\.node$/, pauseOnce);
  const snapshot = await index(contents, pool, { parseMilliseconds: 1_000 });
  expect(readFileSync(marker, "utf8")).toBe("true");
  expect(snapshot.definitions(0)).toHaveLength(200);
});

test("a file that crashes WebAssembly costs no other file its facts", async () => {
  const trap = aroundWebParse(`globalThis.isUnsound ||= text.includes("poison");
    if (globalThis.isUnsound) throw new WebAssembly.RuntimeError("unreachable")`);
  const contents = { "a.rb": "poison", "b.rb": "class Cart; end" };
  const snapshot = await index(contents, poolWithout(/\.node$/, trap));
  expect(snapshot.files.map(({ degraded }) => degraded)).toEqual(["parse-failed", undefined]);
});
