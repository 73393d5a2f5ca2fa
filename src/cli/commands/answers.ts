// Prints `impact` and `refs`, whether the engine or a server gave them.
import type {
  DependentsElsewhere,
  Impact,
  OtherRepository,
  References,
  UsesElsewhere,
} from "../../model/answers.js";
import { counted } from "../../model/wording.js";
import { printNotice, printTable } from "../output.js";

const SHORT_COMMIT = 7;

interface Among<Other> {
  readonly commit: string | null;
  /** Only a server gives these. */
  readonly repository?: string;
  readonly branch?: string | null;
  readonly other_repositories?: readonly Other[];
}

const labelled = (path: string, repository: string | undefined): string =>
  repository === undefined ? path : `[${repository}] ${path}`;

function printStates({
  repository,
  branch = null,
  commit,
  other_repositories: others = [],
}: Among<OtherRepository>): void {
  if (repository === undefined) return;
  const states = [{ repository, branch, commit }, ...others].map(
    (each) =>
      `${each.repository} (${each.branch ?? "commit"} at ${each.commit?.slice(0, SHORT_COMMIT) ?? "no commit"})`,
  );
  printNotice(`From ${states.join(", ")}.`);
}

function dependentRows(
  { dependents, tests }: Pick<Impact, "dependents" | "tests">,
  repository?: string,
): string[][] {
  const testPaths = new Set(tests.map((test) => test.path));
  return dependents.map((dependent) => {
    const { path, distance, through, through_repository, route, certain = true } = dependent;
    const way = (route ? `${route} in ` : "") + labelled(through, through_repository);
    return [
      labelled(path, repository),
      testPaths.has(path) ? "test" : "file",
      counted(distance, "step"),
      `through ${way}${certain ? "" : " (uncertain)"}`,
    ];
  });
}

export function printImpact(impact: Impact & Among<DependentsElsewhere>, asked: string): void {
  const { other_repositories: others = [] } = impact;
  const rows = [
    ...dependentRows(impact),
    ...others.flatMap((other) => dependentRows(other, other.repository)),
  ];
  if (rows.length === 0 && impact.complete)
    printNotice(`No other indexed file depends on ${asked}.`);
  else printTable(rows);
  printStates(impact);
  for (const warning of impact.warnings) printNotice(warning);
}

export function printReferences(
  references: References & Among<UsesElsewhere>,
  symbol: string,
): void {
  const { definitions, complete, warnings, other_repositories: others = [] } = references;
  const uses = [
    ...references.uses,
    ...others.flatMap(({ repository, uses }) =>
      uses.map((use) => ({ ...use, path: labelled(use.path, repository) })),
    ),
  ];
  printTable(rowsOf({ definitions, uses }));
  printStates(references);
  const uncertain = uses.filter(({ certain }) => !certain).length;
  if (uses.length === 0 && complete) printNotice(`No indexed file uses ${symbol}.`);
  if (uncertain > 0) {
    const why =
      definitions[0]?.kind === "route"
        ? "the path matches, but nothing proves which server is called"
        : "the name matches, but no scope, import or declared type proves it";
    printNotice(`${counted(uncertain, "use is", "uses are")} uncertain: ${why}.`);
  }
  for (const warning of warnings) printNotice(warning);
}

/** Each definition with its certain uses, and then the uncertain ones. */
function rowsOf({ definitions, uses }: Pick<References, "definitions" | "uses">): string[][] {
  const rowsFor = (definition: number | null): string[][] =>
    uses
      .filter((use) => use.definition === definition)
      .map(({ path, line, kind, certain, in: around }) => [
        `${path}:${line}`,
        certain ? kind : `${kind} (uncertain)`,
        around === null ? "" : `in ${around}`,
      ]);
  return [
    ...definitions.flatMap(({ path, line, kind, name, container, repository }, position) => [
      [
        `${labelled(path, repository)}:${line}`,
        "definition",
        `${kind} ${container === null ? "" : `${container}.`}${name}`,
      ],
      ...rowsFor(position),
    ]),
    ...rowsFor(null),
  ];
}
