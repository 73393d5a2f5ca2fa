import type { Command } from "commander";
import { examples, positiveInteger, workspaceOption } from "../arguments.js";
import type { DraftFlags } from "./brain-policy.js";
import type { BrainFlags } from "./brain-proposals.js";

export function addBrainCommands(program: Command): void {
  program
    .command("brain")
    .description("Print what a repository shows about itself: commands, rules, stack")
    .argument("<source>", "a git URL, a bare repository, or a folder as it is on disk")
    .option("--ref <ref>", "read this branch, tag or commit")
    .option("-v, --verbose", "log each step on stderr")
    .option("--policies", "print what history shows as draft policies, for madebook.yaml")
    .option("--json", "print the proposals and their evidence as JSON")
    .addHelpText("after", examples("brain .", "brain https://github.com/pallets/flask --json"))
    .action(async (source: string, flags: BrainFlags) => {
      const { runBrain } = await import("./brain-proposals.js");
      await runBrain(source, flags);
    });

  program
    .command("draft-policy")
    .description("draft a policy from what history shows, or list what it shows")
    .argument("[proposal]", "the id of a proposal of the brain", positiveInteger)
    .addOption(workspaceOption())
    .option("--json", "print JSON")
    .addHelpText("after", examples("draft-policy", "draft-policy 12"))
    .action(async (proposal: number | undefined, flags: DraftFlags) =>
      (await import("./brain-policy.js")).runDraftPolicy(proposal, flags),
    );
}
