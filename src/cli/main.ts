import { examples } from "./arguments.js";
import { addBrainCommands } from "./commands/brain.js";
import { addGovernanceCommands } from "./commands/governance/index.js";
import { addLocalCommands } from "./commands/local/index.js";
import { addServiceCommands } from "./commands/service/index.js";
import { addSessionCommands } from "./commands/sessions/index.js";
import { runProgram } from "./run.js";

// Every run loads what declares a command. What carries one out is imported by its action.
await runProgram((program) => {
  program.addHelpText("after", examples('select . "refunds ignore the tax rate"', "select --help"));
  addLocalCommands(program.commandsGroup("Index and ask, with no service:"));
  addServiceCommands(program.commandsGroup("Run and use the service:"));
  addBrainCommands(program.commandsGroup("Describe and govern a workspace:"));
  addGovernanceCommands(program);
  addSessionCommands(program.commandsGroup("Connect an agent:"));
});
