// The few shapes in which people's words appear in a section. `heading`, `labelled` and
// `bullet` make their text inert; the others only join.
import { inertProse } from "../../engine/section/prose.js";
import { inertLine } from "../../engine/section/text.js";
import { code } from "../../model/wording.js";

export function heading(depth: 3 | 4, title: string): string {
  return `${"#".repeat(depth)} ${inertLine(title)}`;
}

/** Empty text gives nothing. Several lines stand below the label, where a code block can open. */
export function labelled(label: string, text: string): string {
  if (text === "") return "";
  return text.includes("\n")
    ? `${label}:\n\n${inertProse(text)}\n`
    : `${label}: ${inertLine(text)}`;
}

export function bullet(text: string): string {
  return inertProse(`- ${text.replaceAll("\n", "\n  ")}`);
}

export function codeList(names: readonly string[]): string {
  return names.map(code).join(", ");
}

export function lines(...parts: readonly string[]): string {
  return parts.filter(Boolean).join("\n").trimEnd();
}

export function paragraphs(...parts: readonly string[]): string {
  return parts.filter(Boolean).join("\n\n");
}
