// The program for the commands that index and ask. It is small enough to load precompiled.
import { addQueries } from "./commands/local/index.js";
import { runProgram } from "./run.js";

export const finished: Promise<void> = runProgram(addQueries);
