// Times `check` of a ten-file change beside the index of a one-file change, both on a warm index.
// docs/check.md gives the method. Usage: npm run bench:check -- <clone> [runs] [processor]
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { measure } from "../speed/measure.js";
import { checkOut, git } from "../speed/round.js";

const RULEBOOK = `policies:
  - { key: api, name: Stable API, severity: high, action: warn, trigger: { kind: contract_changed } }
constitution:
  rules:
    - { title: Dates, ruling: Use Temporal., do_not_use: [moment] }
`;
const FUNCTION = /^export (?:async )?function \w+\(/m;

const [repository = ".", runs = "5", clock = "wall"] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "madebook-bench-"));
const { folder, changedPath } = checkOut(resolve(repository), join(scratch, "checkout"));
const home = join(scratch, "home");

/** Linux's `perf` adds up the processor time of the command, its parsers and git. */
async function run(...args: string[]): ReturnType<typeof measure> {
  const counts = join(scratch, "counts");
  const perf =
    clock === "processor" ? ["perf", "stat", "-x,", "-e", "task-clock", "-o", counts] : [];
  const argv = [...perf, process.execPath, resolve("dist/cli.js"), ...args];
  const measured = await measure({ argv, env: { MADEBOOK_HOME: home } }, folder, "time");
  if (perf.length === 0) return measured;
  const milliseconds = /^([\d.]+),msec,/m.exec(readFileSync(counts, "utf8"))![1];
  return { ...measured, seconds: Number(milliseconds) / 1000 };
}

try {
  writeFileSync(join(folder, "madebook.yaml"), RULEBOOK);
  git(folder, "add", "madebook.yaml");
  git(folder, "commit", "--quiet", "--message", "Add rules");
  const sources = git(
    folder,
    "grep",
    "-lE",
    "^export (async )?function \\w+\\(",
    "--",
    "*/src/*.ts",
  )
    .split("\n")
    .filter(
      (path) => path !== "" && path !== changedPath && !/test|playground|template/.test(path),
    );
  const ten = Array.from(
    { length: 10 },
    (_, at) => sources[Math.floor((at * sources.length) / 10)]!,
  );

  const index: number[] = [];
  const check: number[] = [];
  await run("index", ".");
  for (let round = 0; round < Number(runs); round++) {
    appendFileSync(join(folder, changedPath), `\nexport function added${round}() {}\n`);
    git(folder, "commit", "--quiet", "--all", "--message", "Add a function");
    index.push((await run("index", ".")).seconds);

    // Each file gets a new function, and three get a new parameter, so that uses are looked up.
    ten.forEach((path, at) => {
      const text = readFileSync(join(folder, path), "utf8");
      const edited = at < 3 ? text.replace(FUNCTION, `$&added${round}: string, `) : text;
      writeFileSync(join(folder, path), `${edited}\nexport function added${round}() {}\n`);
    });
    git(folder, "commit", "--quiet", "--all", "--message", "Change ten files");
    const { seconds, output } = await run("check", ".", "--base", "HEAD^", "--json");
    const { files, violations } = JSON.parse(output) as Record<string, unknown[]>;
    if (files?.length !== 10 || violations?.length !== 3) throw new Error("It missed the change.");
    check.push(seconds);
  }
  const [one, all] = [index, check].map((times) => times.sort((a, b) => a - b)[times.length >> 1]!);
  console.log("| One-file index | Ten-file check | Ratio |\n|-|-|-|");
  console.log(`| ${one!.toFixed(2)} s | ${all!.toFixed(2)} s | ${(all! / one!).toFixed(2)} |`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
