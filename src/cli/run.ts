import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf, systemCodeOf } from "../model/errors.js";
import { UsageError } from "./arguments.js";
import { hideLoginsFromProcessList, withoutLogin } from "./logins.js";
import { printNotice } from "./output.js";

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

/** Carries out this process's arguments, and sets its exit code. */
export async function runProgram(addCommands: (program: Command) => void): Promise<void> {
  process.stdout.on("error", (error) => {
    // A reader such as `head` has all that it wants.
    if (systemCodeOf(error) === "EPIPE") process.exit();
    process.exit(report(new Error(`Cannot write the result: ${messageOf(error)}.`)));
  });
  // With stderr gone there is nobody to tell, and the result may still be wanted.
  process.stderr.on("error", () => undefined);

  hideLoginsFromProcessList();
  try {
    const program = new Command("madebook")
      .description("Index a repository and brief a coding agent: the right files first.")
      .version(manifest.version)
      .exitOverride()
      .configureOutput({ outputError: printUsageError });
    addCommands(program);
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}
