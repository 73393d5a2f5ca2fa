import type { Command } from "commander";

export function addServiceCommands(program: Command): void {
  void program;
}
