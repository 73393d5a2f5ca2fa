// Counts the reported changes of contract against a sample of commits, which is model-labelled.
// docs/check.md gives the method. Usage: npm run bench:contracts -- <sample> 'clones/{owner}+{name}'
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compareWithBase } from "../../src/engine/changes/compare.js";
import { indexSource } from "../../src/engine/indexing/index-source.js";
import { ParserPool } from "../../src/engine/indexing/parser-pool.js";
import type { Snapshot } from "../../src/engine/snapshot/snapshot.js";
import { openGitSource } from "../../src/engine/sources/open.js";
import { DEFAULT_LIMITS } from "../../src/model/limits.js";
import { git } from "../speed/round.js";

type Labels = Record<string, Record<string, string[]>>;

const [sample = "fourth", pattern = ".cache/bench/{owner}+{name}"] = process.argv.slice(2);
const labels = JSON.parse(readFileSync(`bench/changes/${sample}.json`, "utf8")) as Labels;
const cacheFolder = mkdtempSync(join(tmpdir(), "madebook-bench-"));
// History plays no part in a comparison, and would be most of the time.
const settings = { limits: { ...DEFAULT_LIMITS, historyCommits: 0 }, secretPatterns: [] };
const pool = new ParserPool(1);

try {
  const rows = ["| Repository | Commits | Right | False | Missed |", "|-|-|-|-|-|"];
  for (const [repository, commits] of Object.entries(labels)) {
    const [owner, name] = repository.split("/") as [string, string];
    const clone = pattern.replace("{owner}", owner).replace("{name}", name);
    const counts = { right: 0, false: 0, missed: 0 };
    // In the order of their dates, each index is a small step from the last.
    const dated = git(clone, "rev-list", "--no-walk", "--parents", ...Object.keys(commits));
    let snapshot: Snapshot | undefined;
    for (const line of dated.trim().split("\n")) {
      const [ref, base] = line.split(" ") as [string, string];
      const source = await openGitSource({ location: clone, ref, cacheFolder });
      ({ snapshot } = await indexSource({ source, previous: snapshot, pool, settings }));
      const { symbols } = await compareWithBase({ source, snapshot, base, pool, settings });
      // A name counts once, although it is reported where it is defined and where it is passed on.
      const changed = symbols.filter((each) => each.contract_changed);
      const reported = new Map(changed.map((each) => [each.symbol, each]));
      const missed = new Set(commits[ref]);
      for (const { symbol, path, contract_detail } of reported.values()) {
        const isRight = missed.delete(symbol);
        counts[isRight ? "right" : "false"]++;
        if (!isRight)
          console.log(`False in ${ref.slice(0, 8)}: ${path} ${symbol}: ${contract_detail}`);
      }
      counts.missed += missed.size;
      for (const symbol of missed) console.log(`Missed in ${ref.slice(0, 8)}: ${symbol}`);
    }
    rows.push(
      `| ${[repository, Object.keys(commits).length, ...Object.values(counts)].join(" | ")} |`,
    );
  }
  console.log(rows.join("\n"));
} finally {
  pool.close();
  rmSync(cacheFolder, { recursive: true, force: true });
}
