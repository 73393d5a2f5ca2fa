import type { Command } from "commander";

export function addBrainCommands(program: Command): void {
  void program;
}
