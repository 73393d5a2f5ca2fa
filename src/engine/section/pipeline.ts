// The one way from a task to the repository section, for the command, the library and the service.
import { MadebookError } from "../../model/errors.js";
import { type Warning, wordWarnings } from "../../model/warnings.js";
import { type SelectionRules, selectFiles } from "../selection/select.js";
import type {
  SelectedFile,
  Selection,
  NamedRepository,
  SelectionRequest,
} from "../selection/selection.js";
import { DEFAULT_FILE_LIMIT, DEFAULT_SECTION_BUDGET } from "../../model/limits.js";
import { entriesOf, focusOf, type Focus } from "./focus.js";
import { subjectsOf } from "./subjects.js";
import { inertLine } from "./text.js";
import { type RepositorySection, type SectionRequest, renderRepositorySection } from "./section.js";
import type { Bodies } from "./selected-files.js";

/** The indexes that a task is asked of. */
export interface Code<Repository extends NamedRepository = NamedRepository> {
  readonly repositories: readonly Repository[];
  /** Each way in which they fall short of what was asked for. */
  readonly warnings: readonly Warning[];
}

export interface SelectedCode extends Code {
  readonly request: SelectionRequest;
  readonly selection: Selection;
  readonly focus: Focus;
}

/** With no limit, no budget and no bodies, the text holds only what is in focus. */
export interface TaskRequest<Repository> extends Omit<SelectionRequest, "limit"> {
  readonly limit?: number | undefined;
  /** In characters. */
  readonly budget?: number | undefined;
  /** Gives files' redacted text by path. Without it, the section holds no bodies. */
  readonly readTexts?: TextReader<Repository> | undefined;
}

export type TextReader<Repository = NamedRepository> = (
  repository: Repository,
  paths: readonly string[],
) => Promise<ReadonlyMap<string, string>>;

export async function sectionForTask<Repository extends NamedRepository>(
  code: Code<Repository>,
  request: TaskRequest<Repository>,
  rules: SelectionRules,
): Promise<RepositorySection> {
  const { limit = DEFAULT_FILE_LIMIT, budget = DEFAULT_SECTION_BUDGET, readTexts } = request;
  const selected = selectCode(code, { ...request, limit }, rules);
  if (!readTexts) {
    const wantsMore = request.limit !== undefined || request.budget !== undefined;
    return sectionOfCode(selected, { budget, focusedFor: wantsMore ? undefined : "selection" });
  }
  const { bodies, warnings } = await readBodies(code, selected.selection, readTexts);
  const section = sectionOfCode(selected, { budget, bodies });
  return { ...section, warnings: [...section.warnings, ...warnings] };
}

/** A brief takes the two steps apart, since its other sections depend on the selected files. */
export function selectCode(
  code: Code,
  request: SelectionRequest,
  rules: SelectionRules,
): SelectedCode {
  const selection = selectFiles(code.repositories, request, rules);
  return { ...code, request, selection, focus: focusOf(selection, request.task) };
}

export function sectionOfCode(
  { repositories, warnings, request, selection, focus }: SelectedCode,
  { budget, bodies, focusedFor }: Pick<SectionRequest, "budget" | "bodies" | "focusedFor">,
): RepositorySection {
  if (repositories.length === 0) {
    const text = ["## Repository", ...wordWarnings(warnings).map((line) => inertLine(line)), ""];
    return {
      text: text.join("\n").slice(0, budget),
      files: [],
      definitions: [],
      held: [],
      cut: [],
      warnings,
      manifest: [],
    };
  }
  // With nothing asked there is nothing to focus on, and the section is an overview.
  const isAsked = request.task.trim() !== "" || selection.files[0]?.via === "named";
  const section = renderRepositorySection({
    repositories,
    selection,
    focus,
    budget,
    bodies,
    subjects: subjectsOf(repositories, request.symbols, selection, focus),
    focusedFor: isAsked ? focusedFor : undefined,
  });
  return { ...section, warnings: [...warnings, ...section.warnings] };
}

/** A remote that cannot be reached costs the answer its bodies, and nothing more. */
async function readBodies<Repository extends NamedRepository>(
  { repositories }: Code<Repository>,
  selection: Selection,
  readTexts: TextReader<Repository>,
): Promise<{ bodies: Bodies; warnings: Warning[] }> {
  const bodies = new Map<SelectedFile, string>();
  const warnings: Warning[] = [];
  for (const repository of repositories) {
    const files = entriesOf(selection).filter((file) => file.repository === repository);
    try {
      const texts = await readTexts(
        repository,
        files.map(({ path }) => path),
      );
      for (const file of files) {
        const text = texts.get(file.path);
        if (text !== undefined) bodies.set(file, text);
      }
    } catch (error) {
      if (!(error instanceof MadebookError)) throw error;
      warnings.push({ kind: "bodies-left-out", repository: repository.name, cause: error.message });
    }
  }
  return { bodies, warnings };
}
