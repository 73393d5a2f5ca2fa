import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import * as library from "../../src/index.js";
import { indexRepository, listCache, MadebookError, pruneCache } from "../../src/index.js";
import { explainHomeFailure } from "../../src/local/home.js";
import { createRepository, filesUnder, temporaryFolder } from "../support/repositories.js";

const SHOP = {
  "src/refund.ts": 'import { tax } from "./tax.js";\nexport function refund() { return tax; }',
  "src/tax.ts": "export const tax = 1;",
};

const segmentsIn = (home: string) => filesUnder(home).filter((file) => file.includes("/segments/"));

afterEach(() => vi.useRealTimers());

test("the library exports these values and no others", () => {
  expect(Object.keys(library).sort()).toEqual([
    "MadebookError",
    "checkChange",
    "indexRepository",
    "listCache",
    "pruneCache",
  ]);
});

test("a repository answers from the state that it was opened in", async () => {
  const checkout = createRepository(SHOP);
  const phases = new Set<string>();
  const repository = await indexRepository(checkout.path, {
    home: temporaryFolder(),
    onProgress: ({ phase }) => phases.add(phase),
  });
  checkout.write({ "src/refund.ts": "export function edited() {}" });

  expect(repository).toMatchObject({ name: "shop", branch: "main", commit: checkout.head() });
  expect([...phases]).toEqual(["opening", "listing", "parsing", "resolving", "writing"]);
  expect(repository.impact([join(checkout.path, "src/tax.ts")]).dependents).toEqual([
    { path: "src/refund.ts", distance: 1, through: "src/tax.ts" },
  ]);
  const { text } = await repository.select("refund", { bodies: true });
  expect(text).toContain("export function refund()");
  expect(text).not.toContain("edited");
  for (const options of [{ limit: 0 }, { budget: NaN }, { budget: 10 }]) {
    await expect(repository.select("refund", options)).rejects.toBeInstanceOf(MadebookError);
  }
});

test("`.gitattributes` outranks a file's path in saying whose it is", async () => {
  const refund = "export function refund() {}";
  const checkout = createRepository({ "src/refund.ts": refund, "vendor/refund.ts": refund });
  const home = temporaryFolder();
  const first = async () =>
    (await (await indexRepository(checkout.path, { home })).select("refund")).files[0].path;
  expect(await first()).toBe("src/refund.ts");
  checkout.write({ ".gitattributes": "vendor/* -linguist-vendored\nsrc/* linguist-vendored" });
  expect(await first()).toBe("vendor/refund.ts");
});

test("each branch starts from its own snapshot, and a new one from the latest", async () => {
  const checkout = createRepository(SHOP);
  const home = temporaryFolder();
  const parsed = async (ref?: string) =>
    (await indexRepository(checkout.path, { home, ref })).summary().parsed;
  expect(await parsed("main")).toBe(2);
  checkout.branch("feature");
  checkout.commit({ "src/tax.ts": "export const tax = 2;" });
  expect([await parsed("feature"), await parsed("main"), await parsed()]).toEqual([1, 0, 0]);
});

test("the store stays small over many edits", async () => {
  const root = temporaryFolder(SHOP);
  const home = temporaryFolder();
  // Young segments are spared, in case another command is about to point to them.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
  for (let edit = 0; edit < 20; edit++) {
    writeFileSync(join(root, `copy${edit % 3}-${edit}.ts`), SHOP["src/tax.ts"]);
    await indexRepository(root, { home });
  }
  expect(segmentsIn(home).length).toBeLessThan(10);
});

test("a home inside the source is not indexed", async () => {
  for (const root of [temporaryFolder(SHOP), createRepository(SHOP).path]) {
    const home = join(root, "state");
    await indexRepository(root, { home });
    expect((await indexRepository(root, { home })).summary()).toMatchObject({
      files: 2,
      skipped: 0,
    });
  }
});

test.each([
  [
    "a flipped bit",
    "/segments/",
    (bytes: Buffer) => bytes.map((byte, at) => (at === 200 ? ~byte : byte)),
  ],
  ["a cut segment", "/segments/", (bytes: Buffer) => bytes.subarray(0, 100)],
  ["a lost segment", "/segments/", undefined],
  ["a cut list of snapshots", "state.json", (bytes: Buffer) => bytes.subarray(0, 20)],
  ["a list of the wrong shape", "state.json", () => "null"],
])("%s is healed, and said once", async (_, name, damage) => {
  const { path } = createRepository(SHOP);
  const home = temporaryFolder();
  const notices: string[] = [];
  const answer = async () =>
    (await indexRepository(path, { home, onNotice: (text) => notices.push(text) })).select("tax");
  const before = await answer();
  const victim = filesUnder(home).find((file) => file.includes(name));
  if (damage) writeFileSync(victim, damage(readFileSync(victim)));
  else rmSync(victim);

  expect([await answer(), await answer()]).toEqual([before, before]);
  expect(notices).toEqual([expect.stringMatching(/(damaged|missing)\. Indexing again/)]);
});

test("a run whose parent is collected under it still leaves a whole snapshot", async () => {
  const checkout = createRepository({ ...SHOP, "long.txt": [...Array(5000).keys()].join(" w") });
  const home = temporaryFolder();
  await indexRepository(checkout.path, { home });
  const [parent] = segmentsIn(home);
  checkout.write({ "src/tax.ts": "export const tax = 2;" });
  await indexRepository(checkout.path, {
    home,
    onProgress: ({ phase }) => phase === "writing" && rmSync(parent),
  });
  expect((await indexRepository(checkout.path, { home })).summary().parsed).toBe(0);
});

test("pruning takes what is gone or long unused, and leaves the sources alone", async () => {
  const home = temporaryFolder();
  const [kept, old, gone] = [1, 2, 3].map(() => temporaryFolder({ "a.txt": "one" }));
  for (const source of [kept, old, gone]) await indexRepository(source, { home });
  const { folder } = (await listCache({ home })).find(({ source }) => source === old);
  utimesSync(join(folder, "state.json"), 0, 0);
  rmSync(gone, { recursive: true });

  const { removed, freedBytes } = await pruneCache({ home });
  expect(removed.map(({ source }) => source)).toEqual([gone, old]);
  expect(freedBytes).toBe(removed[0].bytes + removed[1].bytes);
  expect(await listCache({ home })).toMatchObject([{ source: kept, snapshots: 1 }]);

  await expect(pruneCache({ home, source: old })).rejects.toThrow(/holds nothing of/);
  await pruneCache({ home, source: `${kept}/` });
  expect(await listCache({ home })).toEqual([]);
  expect([readdirSync(kept), readdirSync(old)]).toEqual([["a.txt"], ["a.txt"]]);
});

test.each(["ENOSPC", "SQLITE_FULL"])("%s is explained as a full disk", (code) => {
  const error = Object.assign(new Error("write"), { code });
  expect(explainHomeFailure("/state", error)).toMatchObject({
    code: "disk-full",
    message: expect.stringContaining("/state: the disk is full"),
  });
});
