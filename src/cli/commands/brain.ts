import type { Command } from "commander";
import { examples } from "../arguments.js";
import type { SourceFlags } from "./local/open.js";

export function addBrainCommands(program: Command): void {
  program
    .command("brain")
    .description("Print what a repository shows about itself: stack, standards, architecture")
    .argument("<source>", "a git URL, a bare repository, or a folder as it is on disk")
    .option("--ref <ref>", "read this branch, tag or commit")
    .option("-v, --verbose", "log each step on stderr")
    .option("--json", "print the proposals and their evidence as JSON")
    .addHelpText("after", examples("brain .", "brain https://github.com/pallets/flask --json"))
    .action(async (source: string, flags: SourceFlags) => {
      const { runBrain } = await import("./brain-proposals.js");
      await runBrain(source, flags);
    });
}
