import type { Versioned } from "../../governance/governance.js";
import type { Policy, Trigger } from "../../../protocol/rules/policy.js";
import { code, listed } from "../../../model/wording.js";
import { codeList, heading, labelled, lines } from "../layout.js";
import { originOf, wholeSection, type Item, type Section } from "../section.js";

const ROLE =
  "You are an AI coding agent working inside a Madebook-supervised session. Madebook is the layer " +
  "that holds the rules, the memory and the other sessions; you report what you change and it " +
  "tells you what that means.";

const PREAMBLE =
  "These are the organization's rules. They are checked by Madebook on every change you report.";

const SEVERITY_ORDER: readonly Policy["severity"][] = ["critical", "high", "medium", "low"];

const CONSEQUENCES: Record<Policy["action"], string> = {
  warn: "you are warned, and may go on",
  remediate: "you must fix it before you go on",
  require_decision: "a person must decide before that work goes on",
  hard_stop: "the session is stopped",
};

export function policiesSection(policies: readonly Versioned<Policy>[]): Section {
  const gravity = ({ content }: Versioned<Policy>): number =>
    SEVERITY_ORDER.indexOf(content.severity);
  const none = policies.length === 0 ? ["No policies are in force."] : [];
  return wholeSection({
    name: "Role and policies",
    opening: [ROLE, "## Policies in force", PREAMBLE, ...none],
    items: policies.toSorted((left, right) => gravity(left) - gravity(right)).map(policyItem),
  });
}

function policyItem(record: Versioned<Policy>, rank: number): Item {
  const policy = record.content;
  return {
    text: lines(
      heading(3, policy.name),
      labelled("Severity", policy.severity),
      labelled("Triggered when", describeTrigger(policy.trigger)),
      labelled("What happens", CONSEQUENCES[policy.action]),
      labelled("Description", policy.description),
    ),
    rank,
    entry: {
      kind: "policy",
      reference: policy.name,
      ...originOf("policy", record),
      reason: "approved and in force",
    },
  };
}

function describeTrigger(trigger: Trigger): string {
  switch (trigger.kind) {
    case "paths": {
      const change = either(trigger.changes) || "changed";
      return `a file${matching(trigger.paths)}${but(trigger.except)} is ${change}`;
    }
    case "dependency_added":
      return `you add a dependency${matching(trigger.names)}${but(trigger.except)}`;
    case "contract_changed":
      return `a symbol's contract changes in any file${matching(trigger.paths)}`;
    case "size": {
      const files = trigger.max_files ? [`${trigger.max_files} files`] : [];
      const changedLines = trigger.max_lines ? [`${trigger.max_lines} lines`] : [];
      return `a change touches more than ${either([...files, ...changedLines])}`;
    }
    case "missing_companion":
      return `a file${matching(trigger.paths)} is changed, and none${matching(trigger.companions)} is`;
    case "branch":
      return `you work on a branch${matching(trigger.names)}`;
  }
}

function either(items: readonly string[]): string {
  return listed(items, "or");
}

function matching(patterns: readonly string[]): string {
  return patterns.length > 0 ? ` that matches ${either(patterns.map(code))}` : "";
}

function but(exceptions: readonly string[]): string {
  return exceptions.length > 0 ? ` (except ${codeList(exceptions)})` : "";
}
