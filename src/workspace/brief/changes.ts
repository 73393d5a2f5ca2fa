// A brief for a reader who still has the last one.
import { headingsOf } from "../../engine/section/prose.js";
import { inertLine } from "../../engine/section/text.js";
import type { ManifestEntry } from "../../model/answers.js";
import { append } from "../../model/lists.js";
import { quote, someOf } from "../../model/wording.js";
import type { Brief } from "./brief.js";
import { bullet, lines, paragraphs } from "./layout.js";

type Entry = Pick<ManifestEntry, "kind" | "entity" | "reference">;
type Earlier = Pick<Brief, "text" | "sections" | "manifest">;

/** From one heading of a section or an item to the next. */
interface Part {
  readonly heading: string;
  readonly text: string;
}

const DEEPEST_HEADING = 3;
const MOST_FILES_NAMED = 10;
const OPENING =
  "This is only what differs from your last brief. A section here replaces the earlier one; where the rest of it is named as unchanged, each heading replaces its namesake. If that brief is no longer in view, call madebook_context without changes_only.";

/** The `amended` sections are given whole, as the reader has been told other things of them since. */
export function changesSince(
  earlier: Earlier,
  brief: Brief,
  amended: readonly string[],
): { text: string; unchanged: string[] } {
  const before = sectionTexts(earlier);
  const removed = removedSince(earlier, brief);
  const unchanged: string[] = [];
  const changed: string[] = [];
  for (const [name, text] of sectionTexts(brief)) {
    const known = amended.includes(name) ? "" : (before.get(name) ?? "");
    if (known === text) {
      unchanged.push(name);
      continue;
    }
    const [opening, ...items] = partsOf(text);
    const earlierParts = partsOf(known);
    const isPatchable = isAccountedFor(earlierParts.slice(1), items, removed);
    const knownParts = new Set(isPatchable ? earlierParts.map((part) => part.text) : []);
    const fresh = items.filter((part) => !knownParts.has(part.text));
    const isOpeningKnown = knownParts.has(opening!.text);
    if (isOpeningKnown || fresh.length < items.length) unchanged.push(`the rest of ${name}`);
    if (isOpeningKnown && fresh.length === 0) continue;
    changed.push(
      isOpeningKnown ? opening!.heading : opening!.text,
      ...fresh.map((part) => part.text),
    );
  }
  const gone = linesOnRemoved(removed, brief).map(bullet);
  const text = paragraphs(
    OPENING,
    unchanged.length > 0 ? inertLine(`Unchanged: ${unchanged.join("; ")}.`) : "",
    gone.length > 0 ? paragraphs("No longer in the brief:", lines(...gone)) : "",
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

/** Whether each heading means one part, and each earlier one is still there or named as removed. */
function isAccountedFor(
  earlier: readonly Part[],
  later: readonly Part[],
  removed: readonly Entry[],
): boolean {
  const headingsIn = (parts: readonly Part[]): Set<string> =>
    new Set(parts.map(({ heading }) => heading));
  const staying = headingsIn(later);
  return (
    [earlier, later].every((parts) => headingsIn(parts).size === parts.length) &&
    earlier.every(
      ({ heading }) =>
        staying.has(heading) || removed.some(({ reference }) => heading.includes(reference)),
    )
  );
}

function keyOf({ kind, entity, reference }: Entry): string {
  return `${kind}\0${entity}\0${reference}`;
}

function removedSince(earlier: Earlier, brief: Brief): Entry[] {
  const held = new Set(brief.manifest.map(keyOf));
  return earlier.manifest.filter((each) => !held.has(keyOf(each)));
}

/** A line for each kind of item. */
function linesOnRemoved(removed: readonly Entry[], brief: Brief): string[] {
  const cut = new Set(brief.cut?.map(keyOf));
  const byKind = new Map<string, string[]>();
  for (const entry of removed) {
    const name = quote(entry.reference) + (cut.has(keyOf(entry)) ? " (only for want of room)" : "");
    append(byKind, entry.kind, name);
  }
  return [...byKind].map(
    ([kind, names]) => `${kind}: ${someOf(names, kind === "file" ? MOST_FILES_NAMED : Infinity)}`,
  );
}
