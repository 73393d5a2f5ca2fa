import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { examples } from "./arguments.js";
import { addBrainCommands } from "./commands/brain.js";
import { addGovernanceCommands } from "./commands/governance/index.js";
import { addLocalCommands } from "./commands/local/index.js";
import { addServiceCommands } from "./commands/service/index.js";
import { addSessionCommands } from "./commands/sessions/index.js";
import { withoutLogin } from "./logins.js";
import { printNotice } from "./output.js";

/** Every run loads what declares a command. What carries one out is imported by its action. */
export function createProgram(): Command {
  const program = new Command("madebook")
    .description("Index a repository and brief a coding agent: the right files first.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: printUsageError })
    .addHelpText("after", examples('select . "refunds ignore the tax rate"', "select --help"));
  addLocalCommands(program.commandsGroup("Index and ask, with no service:"));
  addServiceCommands(program.commandsGroup("Run and use the service:"));
  addBrainCommands(program.commandsGroup("Describe and govern a workspace:"));
  addGovernanceCommands(program);
  addSessionCommands(program.commandsGroup("Connect an agent:"));
  return program;
}

/** Commander repeats what it did not understand, and that may be a URL with a token in it. */
function printUsageError(text: string): void {
  const message = withoutLogin(text.replace(/^error: /, ""))
    .trim()
    .replaceAll("\n", " ");
  const advice = message.startsWith("too many arguments")
    ? " Put quotes around text with spaces."
    : "";
  printNotice(message + advice);
}
