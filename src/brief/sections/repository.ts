import { NO_REPOSITORY } from "../../repositories/warnings.js";
import type { NamedRepository, SelectedFile, Selection } from "../../selection/selection.js";
import { renderRepositorySection } from "../repository/section.js";
import { wholeSection, type Section } from "../section.js";

const NAME = "Repository";
const NOT_INDEXED =
  "The workspace's code has not been indexed yet, so no files are listed. Read your checkout.";

export interface Code {
  /** Those that have an index. */
  readonly repositories: readonly NamedRepository[];
  /** What is missing or behind. */
  readonly warnings: readonly string[];
  readonly selection: Selection;
}

/** Never with file bodies: the agent has the checkout. */
export function repositorySection(
  { repositories, warnings, selection }: Code,
  budget: number,
): Section & { readonly files: readonly SelectedFile[] } {
  if (repositories.length === 0) {
    const why = warnings.includes(NO_REPOSITORY) ? NO_REPOSITORY : NOT_INDEXED;
    const section = wholeSection({ name: NAME, opening: [`## ${NAME}`, why], items: [] });
    return { ...section, budget, warnings, files: [] };
  }
  // One character is kept for the empty line that ends every section.
  const section = renderRepositorySection({ repositories, selection, budget: budget - 1 });
  return {
    ...section,
    name: NAME,
    text: `${section.text}\n`,
    budget,
    warnings: [...warnings, ...section.warnings],
  };
}
