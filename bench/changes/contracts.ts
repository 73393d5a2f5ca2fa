// Counts the reported changes of contract against labels.json, which is model-labelled.
// docs/check.md gives the method. Usage: npm run bench:contracts -- 'clones/{owner}+{name}'
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkChange } from "../../src/index.js";

type Labels = Record<string, Record<string, string[]>>;

const labels = JSON.parse(readFileSync("bench/changes/labels.json", "utf8")) as Labels;
const pattern = process.argv[2] ?? ".cache/bench/{owner}+{name}";
const home = mkdtempSync(join(tmpdir(), "madebook-bench-"));
// History plays no part in a comparison, and would be most of the time.
process.env.MADEBOOK_MAX_HISTORY_COMMITS = "0";

try {
  const rows = ["| Repository | Commits | Right | False | Missed |", "|-|-|-|-|-|"];
  for (const [repository, commits] of Object.entries(labels)) {
    const [owner, name] = repository.split("/") as [string, string];
    const clone = pattern.replace("{owner}", owner).replace("{name}", name);
    const counts = { right: 0, false: 0, missed: 0 };
    for (const [ref, labelled] of Object.entries(commits)) {
      const { symbols } = await checkChange(clone, { base: `${ref}^`, ref, home });
      const missed = [...labelled];
      for (const { symbol, path, contract_detail } of symbols.filter(
        (each) => each.contract_changed,
      )) {
        const isRight = missed.includes(symbol);
        counts[isRight ? "right" : "false"]++;
        if (isRight) missed.splice(missed.indexOf(symbol), 1);
        else console.log(`False in ${ref.slice(0, 8)}: ${path} ${symbol}: ${contract_detail}`);
      }
      counts.missed += missed.length;
      for (const symbol of missed) console.log(`Missed in ${ref.slice(0, 8)}: ${symbol}`);
    }
    rows.push(
      `| ${[repository, Object.keys(commits).length, ...Object.values(counts)].join(" | ")} |`,
    );
  }
  console.log(rows.join("\n"));
} finally {
  rmSync(home, { recursive: true, force: true });
}
