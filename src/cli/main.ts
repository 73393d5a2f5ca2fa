#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf, systemCodeOf } from "../model/errors.js";
import { UsageError } from "./arguments.js";
import { hideLoginsFromProcessList } from "./logins.js";
import { printNotice } from "./output.js";
import { createProgram } from "./program.js";

const FAILURE = 1;
const WRONG_USAGE = 2;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  printNotice(messageOf(error));
  if (/^(debug|trace)$/i.test(process.env.MADEBOOK_LOG_LEVEL ?? "") && error instanceof Error) {
    for (const frame of error.stack?.match(/^ +at .*/gm) ?? []) printNotice(frame);
  }
  return error instanceof UsageError ? WRONG_USAGE : FAILURE;
}

process.stdout.on("error", (error) => {
  // A reader such as `head` has all that it wants.
  if (systemCodeOf(error) === "EPIPE") process.exit();
  process.exit(report(new Error(`Cannot write the result: ${messageOf(error)}.`)));
});
// With stderr gone there is nobody to tell, and the result may still be wanted.
process.stderr.on("error", () => undefined);

hideLoginsFromProcessList();
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
