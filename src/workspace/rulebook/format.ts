import { Document, isMap, Scalar, visit } from "yaml";
import type { Rulebook } from "../../protocol/rules/rulebook.js";

/** Reading a file drops spaces at the end of a line, and printing it escapes hidden characters. */
const NEEDS_ESCAPES = /[^\S\n]$|[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/mu;

/** Leaves out what is empty, and never folds a line, so that a diff shows only what changed. */
export function formatRulebook(rulebook: Rulebook): string {
  const brain = Object.entries(rulebook.brain ?? {}).map(([part, entries = []]) => {
    const brief = entries.map(({ text, category, folder, resolved }) =>
      category === null && !folder && !resolved
        ? text
        : { text, category, folder, resolved: resolved || null },
    );
    return [part, brief] as const;
  });
  const sections = Object.entries({ ...rulebook, brain: Object.fromEntries(brain) })
    .map(([name, section]) => [name, withoutEmpty(section)] as const)
    .filter(([, section]) => !isEmpty(section) && Object.keys(section as object).length > 0);
  const document = new Document(Object.fromEntries(sections));
  visit(document, {
    Scalar(_, node) {
      if (NEEDS_ESCAPES.test(String(node.value))) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  if (isMap<Scalar>(document.contents)) {
    for (const { key } of document.contents.items.slice(1)) key.spaceBefore = true;
  }
  return document.toString({ lineWidth: 0, blockQuote: "literal", doubleQuotedAsJSON: true });
}

function isEmpty(value: unknown): boolean {
  return (value ?? "") === "" || (Array.isArray(value) && value.length === 0);
}

function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty);
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).filter(([, field]) => !isEmpty(field));
  return Object.fromEntries(fields.map(([name, field]) => [name, withoutEmpty(field)]));
}
