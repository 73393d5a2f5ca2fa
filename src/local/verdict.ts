// The rules of a rulebook, and what they make of a comparison.
import { pastOfSource } from "../engine/changes/compare.js";
import { withoutSecrets } from "../engine/secrets/typed.js";
import { pathIn } from "../engine/sources/listing/path-rules.js";
import type { Source } from "../engine/sources/source.js";
import type { Comparison, ObservedViolation } from "../model/changes.js";
import { MadebookError } from "../model/errors.js";
import { RULEBOOK_FILE } from "../model/paths.js";
import { counted, quote, someOf } from "../model/wording.js";
import type { Constitution } from "../protocol/rules/constitution.js";
import type { Policy } from "../protocol/rules/policy.js";
import type { Listed, Rulebook } from "../protocol/rules/rulebook.js";
import {
  type CheckedRules,
  doubtfulFiles,
  observedViolations,
} from "../workspace/governance/violations.js";
import {
  cannotCheck,
  readCommittedRulebook,
  readRulebookFiles,
} from "../workspace/rulebook/files.js";
import type { ParsedRulebook } from "../workspace/rulebook/parse.js";
import type { Check, CheckViolation } from "./api.js";

const GRAVEST_FIRST = ["hard_stop", "require_decision", "remediate", "warn"];

interface Rules extends CheckedRules, Pick<Check, "folder" | "rulebook"> {
  /** What stands before the source's paths in the rules' patterns. */
  readonly prefix: string;
}

/** A source that is a subfolder is held to its own rulebook, or else to that of its repository. */
export async function readRules(base: Source, path: string | undefined): Promise<Rules> {
  const past = pastOfSource(base);
  const { folder } = past;
  const rulesOf = (name: string, parsed: ParsedRulebook, prefix = ""): Rules => {
    if ("mistakes" in parsed)
      throw new MadebookError("invalid-input", cannotCheck(name, parsed.mistakes));
    return { ...inForce(parsed.rulebook), folder, rulebook: withoutSecrets(name), prefix };
  };
  if (path !== undefined) return rulesOf(path, await readRulebookFiles([path]));
  for (const home of new Set([folder, ""])) {
    const file = pathIn(home, RULEBOOK_FILE);
    const entry = await past.entryAt(base.commit!, file);
    if (entry === undefined) continue;
    const parsed = await readCommittedRulebook(
      past.read,
      entry.kind === "file" ? entry.id : undefined,
    );
    return rulesOf(
      `${file} in commit ${base.commit!.slice(0, 7)}`,
      parsed,
      home === folder ? "" : folder,
    );
  }
  return { ...inForce({}), folder, rulebook: null, prefix: "" };
}

/** As after `madebook apply`: no status means approved, and a draft constitution only warns. */
function inForce({ organization, policies, constitution }: Rulebook): CheckedRules {
  const approved = (
    listed: readonly Listed[] | undefined,
    prefix: string,
  ): CheckedRules["policies"] =>
    (listed ?? [])
      .filter(({ status = "approved" }) => status === "approved")
      .map((policy) => ({ id: prefix + policy.key!, content: policy as Listed & Policy }));
  const { status = "approved" } = constitution ?? { status: "retired" };
  const content = constitution as Listed & Constitution;
  return {
    policies: [...approved(organization?.policies, "organization/"), ...approved(policies, "")],
    constitution: status === "retired" ? undefined : { approved: status === "approved", content },
  };
}

export function verdictOn(comparison: Comparison, rules: Rules, branch: string | null): Check {
  const { folder, rulebook, prefix } = rules;
  const violations = observedViolations(
    rules,
    movedInto(prefix, comparison),
    branch && withoutSecrets(branch),
  )
    .sort((left, right) => GRAVEST_FIRST.indexOf(left.action) - GRAVEST_FIRST.indexOf(right.action))
    .flatMap((violation) => byPlace(violation, prefix));
  const passed = violations.every(({ action }) => action === "warn");
  if (passed) requireAllSeen(comparison, rules);
  const warnings = [...comparison.warnings];
  if (rulebook === null)
    warnings.push(
      `The base has no ${RULEBOOK_FILE}, so no rule of yours was checked. Commit one there, or give --rulebook.`,
    );
  if (branch === null && rules.policies.some(({ content }) => content.trigger.kind === "branch"))
    warnings.push(
      "The change is on no branch, so policies on branches were not checked. Give --branch.",
    );
  const { base, commit, uncommitted, files, symbols } = comparison;
  const { dependencies_added, imports_added, secrets_added, unread } = comparison;
  return {
    ...{ base, commit, uncommitted, folder, rulebook, files, symbols },
    ...{ dependencies_added, imports_added, secrets_added, unread, violations, warnings },
    passed,
  };
}

/** A change does not pass while a file that was not read could break a rule that fails it. */
function requireAllSeen(comparison: Comparison, rules: Rules): void {
  const doubtful = doubtfulFiles(rules, comparison, (path) => pathIn(rules.prefix, path));
  if (doubtful.length === 0) return;
  const named = doubtful.map(({ path, reason }) => `${quote(path)} (${reason})`);
  throw new MadebookError(
    "invalid-input",
    `Cannot tell whether the rules hold, as ${counted(named.length, "changed file")} could not be read: ${someOf(named, 10)}. Mend a syntax error, raise MADEBOOK_MAX_FILE_BYTES for a large file, or list a file that needs no check in the base's .madebookignore.`,
  );
}

function movedInto(folder: string, comparison: Comparison): Comparison {
  const moved = <Item extends { path: string; previous_path?: string }>(
    items: readonly Item[],
  ): Item[] =>
    items.map((item) => ({
      ...item,
      path: pathIn(folder, item.path),
      ...(item.previous_path && { previous_path: pathIn(folder, item.previous_path) }),
    }));
  return {
    ...comparison,
    files: moved(comparison.files),
    symbols: moved(comparison.symbols),
    dependencies_added: moved(comparison.dependencies_added),
    imports_added: moved(comparison.imports_added),
    names_used: moved(comparison.names_used),
    secrets_added: moved(comparison.secrets_added),
  };
}

/** A rulebook is typed text, and here nothing has stored it and so redacted it. */
function byPlace(violation: ObservedViolation, prefix: string): CheckViolation[] {
  const [key, rule, fault, fix] = [
    violation.key,
    violation.rule,
    violation.fault,
    violation.fix,
  ].map((text) => withoutSecrets(text));
  return violation.places.map((place) => {
    const path = prefix === "" ? place.path : place.path.slice(prefix.length + 1);
    const subject = place.subject === place.path ? path : place.subject;
    return {
      ...{ key: key!, rule: rule!, action: violation.action, fault: fault!, fix: fix! },
      ...{ ...place, path, subject },
      message: `${rule}, ${fault}: ${quote(subject)}${place.detail ? ` (${place.detail})` : ""}.`,
    };
  });
}
