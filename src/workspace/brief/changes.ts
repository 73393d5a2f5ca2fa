// A brief for a reader who still has the last one.
import { headingsOf } from "../../engine/section/prose.js";
import { inertLine } from "../../engine/section/text.js";
import type { ManifestEntry } from "../../model/answers.js";
import { quote, someOf } from "../../model/wording.js";
import type { Brief } from "./brief.js";
import { bullet, lines, paragraphs } from "./layout.js";

export type Earlier = Pick<Brief, "text" | "sections" | "manifest">;

/** From one heading of a section or an item to the next. */
interface Part {
  readonly heading: string;
  readonly text: string;
}

const DEEPEST_HEADING = 3;
const MOST_FILES_NAMED = 10;
const OPENING =
  "This is only what differs from your last brief. A section here replaces the earlier one, unless the rest of it is named as unchanged. If that brief is no longer in view, call madebook_context without changes_only.";

/** The `amended` sections are given whole, as the reader has been told other things of them since. */
export function changesSince(
  earlier: Earlier,
  brief: Brief,
  amended: readonly string[],
): { text: string; unchanged: string[] } {
  const before = sectionTexts(earlier);
  const unchanged: string[] = [];
  const changed: string[] = [];
  for (const [name, text] of sectionTexts(brief)) {
    const known = amended.includes(name) ? "" : (before.get(name) ?? "");
    if (known === text) {
      unchanged.push(name);
      continue;
    }
    const knownParts = new Set(partsOf(known).map((part) => part.text));
    const [opening, ...items] = partsOf(text);
    const fresh = items.filter((part) => !knownParts.has(part.text));
    const isOpeningKnown = knownParts.has(opening!.text);
    if (isOpeningKnown || fresh.length < items.length) unchanged.push(`the rest of ${name}`);
    if (isOpeningKnown && fresh.length === 0) continue;
    changed.push(
      isOpeningKnown ? opening!.heading : opening!.text,
      ...fresh.map((part) => part.text),
    );
  }
  const removed = removedSince(earlier, brief).map(bullet);
  const text = paragraphs(
    OPENING,
    unchanged.length > 0 ? inertLine(`Unchanged: ${unchanged.join("; ")}.`) : "",
    removed.length > 0 ? paragraphs("No longer in the brief:", lines(...removed)) : "",
    ...changed,
  );
  return { text: `${text}\n`, unchanged };
}

function sectionTexts({ text, sections }: Earlier): Map<string, string> {
  let start = 0;
  return new Map(
    sections.map(({ name, characters }) => [name, text.slice(start, (start += characters))]),
  );
}

function partsOf(section: string): Part[] {
  const all = section.split("\n");
  const starts = headingsOf(section, DEEPEST_HEADING);
  return starts.map((start, position) => ({
    heading: all[start]!,
    text: all
      .slice(position === 0 ? 0 : start, starts[position + 1])
      .join("\n")
      .trimEnd(),
  }));
}

/** A line for each kind of item. */
function removedSince(earlier: Earlier, brief: Brief): string[] {
  const keyOf = ({
    kind,
    entity,
    reference,
  }: Pick<ManifestEntry, "kind" | "entity" | "reference">): string =>
    `${kind}\0${entity}\0${reference}`;
  const held = new Set(brief.manifest.map(keyOf));
  const cut = new Set(brief.cut?.map(keyOf));
  const byKind = new Map<string, string[]>();
  for (const entry of earlier.manifest.filter((each) => !held.has(keyOf(each)))) {
    const name = quote(entry.reference) + (cut.has(keyOf(entry)) ? " (only for want of room)" : "");
    byKind.set(entry.kind, [...(byKind.get(entry.kind) ?? []), name]);
  }
  return [...byKind].map(
    ([kind, names]) => `${kind}: ${someOf(names, kind === "file" ? MOST_FILES_NAMED : Infinity)}`,
  );
}
