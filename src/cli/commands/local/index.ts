import { InvalidArgumentError, Option, type Command } from "commander";
import { parseWholeNumber } from "../../../platform/settings/settings.js";
import { examples } from "../../arguments.js";
import { addSelectionOptions } from "../selection-options.js";
import type { PruneFlags } from "./cache.js";
import type { CheckFlags } from "./check.js";
import type { GraphFlags } from "./graph.js";
import type { ImpactFlags } from "./impact.js";
import type { SourceFlags } from "./open.js";
import type { RefsFlags } from "./refs.js";
import type { SelectFlags } from "./select.js";

export function addQueries(program: Command): void {
  addSelect(program);
  addIndex(program);
  addGraph(program);
  addRefs(program);
  addImpact(program);
}

export function addLocalCommands(program: Command): void {
  addQueries(program);
  addCheck(program);
  addFiles(program);
  addCache(program);
}

function sourceCommand(program: Command, name: string, summary: string): Command {
  return program
    .command(name)
    .description(summary)
    .argument("<source>", "a git URL, a bare repository, or a folder as it is on disk")
    .option("--ref <ref>", "read this branch, tag or commit")
    .option("-v, --verbose", "log each step on stderr");
}

function addSelect(program: Command): void {
  const summary = "print the repository section for a task: the right files first";
  addSelectionOptions(sourceCommand(program, "select", summary))
    .option("--explain", "show each signal's share of a file's score")
    .addHelpText(
      "after",
      examples(
        'select . "refunds ignore the tax rate"',
        'select . "add a retry" --file src/client.ts --symbol sendRequest',
        "select https://github.com/vitejs/vite --task-file issue.md --budget 20000",
        "select . --limit 10 --json",
      ),
    )
    .action(async (source: string, task: string | undefined, flags: SelectFlags) => {
      const { runSelect } = await import("./select.js");
      await runSelect(source, task, flags);
    });
}

function addIndex(program: Command): void {
  sourceCommand(program, "index", "index a source; a second run reads only what changed")
    .option("--json", "print the commit and the counts as JSON")
    .addHelpText("after", examples("index .", "index git@github.com:vitejs/vite.git --ref v6.0.0"))
    .action(async (source: string, flags: SourceFlags) => {
      const { runIndex } = await import("./summary.js");
      await runIndex(source, flags);
    });
}

function addGraph(program: Command): void {
  const mermaid = new Option(
    "--mermaid [path]",
    "draw a folder, or a file's neighbours (default: the whole repository)",
  );
  sourceCommand(program, "graph", "print which file imports which")
    .addOption(mermaid.conflicts("json"))
    .option("--json", "print edges and unresolved imports as JSON")
    .addHelpText(
      "after",
      examples("graph . --json", "graph . --mermaid src/billing", "graph . --mermaid src/app.ts"),
    )
    .action(async (source: string, flags: GraphFlags) => {
      const { runGraph } = await import("./graph.js");
      await runGraph(source, flags);
    });
}

function addRefs(program: Command): void {
  sourceCommand(program, "refs", "list every use of a symbol")
    .argument("<symbol>", 'name, Container.name, or a route such as "GET /articles"')
    .option("--file <path>", "the file or folder that defines it, to pick among namesakes")
    .option("--json", "print definitions and uses as JSON")
    .addHelpText("after", examples("refs . Cart.total", "refs . parse --file src/dates.ts --json"))
    .action(async (source: string, symbol: string, flags: RefsFlags) => {
      const { runRefs } = await import("./refs.js");
      await runRefs(source, symbol, flags);
    });
}

function addImpact(program: Command): void {
  sourceCommand(program, "impact", "list the files and tests that depend on a path or a symbol")
    .argument("[paths...]", "files or folders, from the repository's root, or one symbol")
    .option("--symbol <name>", "a symbol, as name or Container.name: its users and their tests")
    .option("--file <path>", "the file or folder that defines the symbol, to pick among namesakes")
    .option("--json", "print dependents and tests as JSON")
    .addHelpText(
      "after",
      examples(
        "impact . src/billing/tax.ts",
        "impact . packages/db --json",
        "impact . --symbol Cart.total",
      ),
    )
    .action(async (source: string, paths: string[], flags: ImpactFlags) => {
      const { runImpact } = await import("./impact.js");
      await runImpact(source, paths, flags);
    });
}

function addCheck(program: Command): void {
  sourceCommand(
    program,
    "check",
    "check what has changed against the rules; exit 3 if it breaks one",
  )
    .requiredOption("--base <ref>", "the branch, tag or commit that the change is meant for")
    .option("--rulebook <path>", "the rules (default: madebook.yaml as committed at the base)")
    .option("--branch <name>", "the branch of a detached head (default: what CI says)")
    .option("--json", "print the change and its violations as JSON")
    .addOption(new Option("--sarif", "print the violations as SARIF 2.1.0").conflicts("json"))
    .addHelpText(
      "after",
      examples(
        "check . --base origin/main",
        "check . --base v2.0.0 --ref HEAD --sarif > rules.sarif",
      ),
    )
    .action(async (source: string, flags: CheckFlags) => {
      const { runCheck } = await import("./check.js");
      await runCheck(source, flags);
    });
}

function addFiles(program: Command): void {
  sourceCommand(program, "files", "list what is indexed, and what is left out and why")
    .option("--json", "print files and skipped files as JSON")
    .addHelpText("after", examples("files .", "files . | grep skipped"))
    .action(async (source: string, flags: SourceFlags) => {
      const { runFiles } = await import("./files.js");
      await runFiles(source, flags);
    });
}

function addCache(program: Command): void {
  const cache = program
    .command("cache")
    .description("list or prune the indexes in MADEBOOK_HOME")
    .addHelpText("after", examples("cache list", "cache prune"));
  cache
    .command("list", { isDefault: true })
    .description("list the indexed sources, the most recently used first")
    .option("--json", "print them as JSON")
    .action(async (flags: { json?: boolean }) => {
      const { runCacheList } = await import("./cache.js");
      runCacheList(flags);
    });
  cache
    .command("prune")
    .description("delete the indexes of folders that are gone and of sources long unused")
    .argument("[source]", "delete this source's index and no other")
    .option("--older-than <days>", "unused for this many days (default: 30)", days)
    .addOption(new Option("--all", "delete every index").conflicts("olderThan"))
    .option("--json", "print what was deleted as JSON")
    .addHelpText(
      "after",
      examples("cache prune --older-than 7", "cache prune .", "cache prune --all"),
    )
    .action(async (source: string | undefined, flags: PruneFlags) => {
      const { runCachePrune } = await import("./cache.js");
      await runCachePrune(source, flags);
    });
}

function days(text: string): number {
  const number = parseWholeNumber(text.replace(/d$/, ""));
  if (number === undefined) throw new InvalidArgumentError("It must be a whole number of days.");
  return number;
}
