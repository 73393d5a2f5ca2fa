import { readSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../model/errors.js";
import { checkoutAt, fileNameFor } from "../runtime/checkout.js";
import { rememberEdit } from "../runtime/edits.js";
import { inTime } from "../runtime/time.js";
import { type HookEvent, readEvent } from "./events.js";
import { addedContext, messageToPerson } from "./output.js";

/** The engineer's prompt waits for the hook, so all of its calls together get no longer. */
const PROMPT_MILLISECONDS = 8_000;
const NO_BRIEF =
  "Madebook could not brief you for this prompt. Before you change code, call madebook_session_start with your intent. If that fails too, tell the engineer.";

/**
 * Handles one event from standard input. It never fails, since a client takes a failed hook for a
 * reason to block. Arguments such as `MADEBOOK_URL=…` stand for variables, in any shell.
 */
export async function runHook(assignments: readonly string[]): Promise<void> {
  const environment = { ...process.env, ...variablesIn(assignments) };
  const isQuiet = !["", "0", "false"].includes(environment.MADEBOOK_HOOK_QUIET ?? "");
  let event: HookEvent | undefined;
  try {
    event = readEvent(await readInput(), environment);
    if (event === undefined || (isQuiet && event.moment === "prompt")) return;
    const checkout = checkoutAt(event.folders[0], environment);
    const conversation = fileNameFor(event.conversationId);
    if (event.moment === "edit") {
      // No report holds such a path. It only tells which working tree the agent has entered.
      const entered = event.folders
        .filter((folder) => folder !== event!.folders[0])
        .map((folder) => join(folder, ".git"));
      rememberEdit(checkout, conversation, [...event.editedPaths, ...entered]);
      return;
    }
    // Loaded only now: the edit hook runs far more often, and needs none of it.
    const { answerEvent } = await import("./turns.js");
    const answering = answerEvent(event, { checkout, conversation, environment, isQuiet });
    const answer = await (event.moment === "prompt"
      ? inTime(answering, PROMPT_MILLISECONDS, noBrief)
      : answering);
    if (answer && !isQuiet && (await print(answer.output))) answer.onceShown?.();
  } catch (error) {
    const { withoutSecrets } = await import("../../engine/secrets/typed.js");
    const loss =
      event?.moment === "prompt" ? "no brief for this prompt" : "edits go unreported for now";
    const warning = `Madebook: ${loss}. ${withoutSecrets(messageOf(error))}`;
    process.stderr.write(`${warning}\n`);
    if (event && !isQuiet) await print(failureOutput(event, warning));
    // What is still under way would keep the prompt waiting.
    if (error instanceof TooLate) process.exit(0);
  }
}

class TooLate extends Error {}

function noBrief(): Error {
  return new TooLate(`None came within ${PROMPT_MILLISECONDS / 1000} s.`);
}

function failureOutput(event: HookEvent, warning: string): object | undefined {
  const message = messageToPerson(event, warning);
  if (event.moment === "prompt") return { ...addedContext(event, NO_BRIEF), ...message };
  return event.moment === "start" || event.moment === "stop" ? message : undefined;
}

/** False if the client no longer listens. */
function print(output: object | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    if (output === undefined) return resolve(true);
    process.stdout.once("error", () => resolve(false));
    process.stdout.write(`${JSON.stringify(output)}\n`, (error) => resolve(!error));
  });
}

function variablesIn(assignments: readonly string[]): Record<string, string> {
  const pairs = assignments.map((assignment) => /^(MADEBOOK_\w+)=(.*)$/s.exec(assignment));
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [[pair[1]!, pair[2]!]] : [])));
}

async function readInput(): Promise<unknown> {
  // trim() also takes off the byte-order mark that PowerShell puts before piped text.
  const text = (await readStandardInput()).toString().trim();
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("The hook's standard input is not an event in JSON.");
  }
}

/** Without a stream, which is slow to load. A pipe that would block needs one after all. */
async function readStandardInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for (let chunk = readChunk(); chunk.length > 0; chunk = readChunk()) chunks.push(chunk);
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks);
}

function readChunk(): Buffer {
  const buffer = Buffer.allocUnsafe(65_536);
  return buffer.subarray(0, readSync(0, buffer));
}
