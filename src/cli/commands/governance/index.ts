import type { Command } from "commander";

export function addGovernanceCommands(program: Command): void {
  void program;
}
