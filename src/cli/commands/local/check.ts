import { append } from "../../../model/lists.js";
import type { Check, CheckViolation } from "../../../local/api.js";
import { checkLocal } from "../../../local/check.js";
import { counted, quote, someOf } from "../../../model/wording.js";
import { oneLine, printJson, printNotice, printText } from "../../output.js";
import { type SourceFlags, withProgress } from "./open.js";
import { sarifOf } from "./sarif.js";

export interface CheckFlags extends SourceFlags {
  readonly base: string;
  readonly rulebook?: string;
  readonly branch?: string;
  readonly sarif?: boolean;
}

const RULE_BROKEN = 3;
const MOST_USES_SHOWN = 8;
const MOST_LINES_SHOWN = 50;

/** Where GitHub and Gitea, GitLab and Bitbucket name the branch of the head that they detach. */
const BRANCH_VARIABLES = [
  "GITHUB_HEAD_REF",
  "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
  "CI_COMMIT_BRANCH",
  "BITBUCKET_BRANCH",
];

const ACTIONS: Record<CheckViolation["action"], string> = {
  hard_stop: "Stop",
  require_decision: "A lead must decide",
  remediate: "To fix",
  warn: "Warning",
};

export async function runCheck(source: string, flags: CheckFlags): Promise<void> {
  const { base, rulebook, branch } = flags;
  const likelyBranch = BRANCH_VARIABLES.map((name) => process.env[name]).find(Boolean);
  const check = await withProgress(source, flags, (request) =>
    checkLocal({ ...request, base, rulebook, branch, likelyBranch }),
  );
  // Before anything is printed: a reader that stops early must not turn it into a pass.
  if (!check.passed) process.exitCode = RULE_BROKEN;
  if (flags.json) return printJson(check);
  if (flags.sarif) printJson(sarifOf(check));
  else
    printText(
      paragraphsOf(check)
        .map((lines) => lines.map(oneLine).join("\n"))
        .join("\n\n"),
    );
  for (const warning of check.warnings) printNotice(warning);
}

function paragraphsOf(check: Check): string[][] {
  const contracts = check.symbols.filter((symbol) => symbol.contract_changed);
  const ofContracts = contracts.flatMap(
    ({ path, line, symbol, contract_detail, uses_not_updated = [] }) => {
      const uses = uses_not_updated.map(
        (use) => `${use.path}:${use.line}${use.certain ? "" : " (uncertain)"}`,
      );
      const left =
        uses.length === 0
          ? []
          : [`    not updated: ${someOf([...new Set(uses)], MOST_USES_SHOWN)}`];
      return [`  ${path}:${line}  ${symbol}: ${contract_detail}`, ...left];
    },
  );
  const ofDependencies = check.dependencies_added.map(
    ({ path, line = 1, name }) => `  ${path}:${line}  ${name}`,
  );
  const byRule = new Map<string, CheckViolation[]>();
  for (const violation of check.violations) append(byRule, violation.key, violation);
  return [
    ...titled("Contracts changed", ofContracts),
    ...titled("Dependencies added", ofDependencies),
    ...[...byRule.values()].map(linesOfRule),
    [
      summaryOf(
        check,
        [...byRule.values()].map(([first]) => first!),
      ),
    ],
  ];
}

function titled(title: string, lines: readonly string[]): string[][] {
  return lines.length === 0 ? [] : [[title, ...firstOf(lines)]];
}

function firstOf(lines: readonly string[]): string[] {
  const rest = lines.length - MOST_LINES_SHOWN;
  return [
    ...lines.slice(0, MOST_LINES_SHOWN),
    ...(rest > 0 ? [`  … and ${counted(rest, "more line")}: see --json`] : []),
  ];
}

function linesOfRule(violations: readonly CheckViolation[]): string[] {
  const { action, rule, fault, fix } = violations[0]!;
  const places = violations.map(({ path, line, subject, detail }) => {
    const said = [subject === path ? undefined : quote(subject), detail].filter(Boolean).join(": ");
    return `  ${path}:${line}  ${said}`;
  });
  return [`${ACTIONS[action]}: ${rule}, ${fault}`, ...firstOf(places), `  ${fix}`];
}

function summaryOf(
  { files, base, uncommitted, passed, rulebook }: Check,
  rules: readonly CheckViolation[],
): string {
  const warnings = rules.filter(({ action }) => action === "warn").length;
  const changed = `${counted(files.length, "file")} changed since ${base.slice(0, 7)}${uncommitted ? ", with the edits on disk" : ""}`;
  const broken = passed
    ? rulebook === null
      ? "There is no rulebook to hold it to"
      : "No rule is broken"
    : `${counted(rules.length - warnings, "rule is", "rules are")} broken`;
  return `${changed}. ${broken}${warnings > 0 ? `, with ${counted(warnings, "warning")}` : ""}.`;
}
