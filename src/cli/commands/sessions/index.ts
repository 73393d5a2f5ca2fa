import type { Command } from "commander";

export function addSessionCommands(program: Command): void {
  void program;
}
