import { MadebookError } from "../model/errors.js";
import type { Limits } from "../model/limits.js";

export function checkTaskLength(characters: number, { taskCharacters }: Limits): void {
  if (characters <= taskCharacters) return;
  throw new MadebookError(
    "limit-exceeded",
    `The task is longer than ${taskCharacters.toLocaleString("en")} characters. Shorten it, or raise MADEBOOK_MAX_TASK_CHARACTERS.`,
  );
}
