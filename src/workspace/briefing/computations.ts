// The part of a selection, a brief and a prompt's brief that ranks and renders.
import { withoutSecrets } from "../../engine/secrets/typed.js";
import {
  type Code,
  type TextReader,
  sectionForTask,
  selectCode,
} from "../../engine/section/pipeline.js";
import type { SelectionRules } from "../../engine/selection/select.js";
import { DEFAULT_FILE_LIMIT, INTENT_CHARACTERS } from "../../model/limits.js";
import { wordWarnings } from "../../model/warnings.js";
import { clipped } from "../../model/wording.js";
import type { Frozen, PartOf, ReplyOf } from "../../protocol/endpoints.js";
import type { Brief, BriefRequest } from "../brief/brief.js";
import { type BriefSources, compileBrief, definitionsOf } from "../brief/compile.js";
import { type Offer, offerOf } from "../brief/short/compile.js";
import type { Shown } from "../brief/short/fit.js";
import { changesTask, statesTask } from "../brief/short/places.js";

/** All that a brief rests on, but for the code. */
export interface BriefBasis {
  readonly sources: Omit<BriefSources, "code">;
  readonly rules: SelectionRules;
}

interface SelectionInput {
  readonly request: PartOf<"POST /workspaces/:id/selection", "body", "output">;
  readonly rules: SelectionRules;
}

export async function selectionAnswer(
  code: Code,
  { request, rules }: SelectionInput,
  readTexts: TextReader,
): Promise<Omit<Frozen<ReplyOf<"POST /workspaces/:id/selection">>, "commit" | "repositories">> {
  const section = await sectionForTask(
    code,
    { ...request, task: request.intent, readTexts: request.bodies ? readTexts : undefined },
    rules,
  );
  return {
    text: section.text,
    manifest: section.manifest,
    files: section.files.map((file) => ({ ...file, repository: file.repository.name })),
    definitions: definitionsOf(section),
    warnings: wordWarnings(section.warnings),
  };
}

export function briefAnswer(
  code: Code,
  input: BriefBasis & { readonly request: BriefRequest },
): Brief {
  return compileBrief(sourcesFor(code, input, input.request), withoutSecrets(input.request));
}

interface PromptInput extends BriefBasis {
  readonly prompt: string;
  /** What the session works on so far. */
  readonly task: Omit<BriefRequest, "intent"> & { readonly intent: string | null };
  readonly shown: Shown;
}

/** A prompt that states no task leaves the session with the one that it has. */
export function promptAnswer(code: Code, input: PromptInput): Offer {
  const { prompt, task, shown, rules } = input;
  const sourcesWithin = (request: BriefRequest): BriefSources =>
    sourcesFor(code, input, {
      ...request,
      intent: request.intent.slice(0, rules.limits.taskCharacters),
    });
  if (statesTask(prompt)) {
    const sources = sourcesWithin({ intent: prompt, files: [], symbols: [] });
    const canTell = task.intent !== null && code.repositories.length > 0;
    if (!canTell || changesTask(prompt, sources.code.selection.files)) {
      const intent =
        prompt.length > INTENT_CHARACTERS ? clipped(prompt, INTENT_CHARACTERS) : prompt;
      return offerOf(sources, { intent, files: [], symbols: [] }, shown, true);
    }
  }
  const request = { ...task, intent: task.intent ?? "" };
  return offerOf(sourcesWithin(request), request, shown, false);
}

function sourcesFor(
  code: Code,
  { sources, rules }: BriefBasis,
  { intent, files, symbols }: BriefRequest,
): BriefSources {
  const request = { task: intent, files, symbols, limit: DEFAULT_FILE_LIMIT };
  return { ...sources, code: selectCode(code, request, rules) };
}
