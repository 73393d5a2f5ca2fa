import { append } from "../../model/lists.js";
import { pacer } from "../../model/pace.js";
import { changeBrain } from "../brain/rows.js";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import type { Actor } from "../../platform/access/principal.js";
import type { Database } from "../../platform/control/database.js";
import type { BrainEntry, EntryContent } from "../../protocol/rules/brain-entry.js";
import { BRAIN_PARTS } from "../../protocol/rules/brain-parts.js";
import {
  type Change,
  type Outcome,
  type Rulebook,
  nameOfEntry,
} from "../../protocol/rules/rulebook.js";
import { insertEntry, editEntry, removeEntry, standingEntries } from "../brain/entries.js";
import { firstOfEach } from "../brain/survey.js";

export interface BrainJob {
  readonly database: Database;
  readonly actor: Actor;
  readonly workspaceId: number;
  readonly prune: boolean;
}

/** An entry has no key, so it is known by its part and its text, and among equals by its folder. */
export async function applyBrain(
  job: BrainJob,
  brain: NonNullable<Rulebook["brain"]>,
): Promise<Outcome> {
  const { database, actor, workspaceId } = job;
  const confirmed = await changeBrain(database, workspaceId, (locked) =>
    standingEntries(locked, workspaceId),
  );
  const pace = pacer();
  const outcome: Outcome = { changes: [], unlisted: [] };
  for (const part of BRAIN_PARTS) {
    if (brain[part] === undefined) continue;
    // Entries that differ only in their secrets become one.
    const listed = firstByName(withoutSecrets(brain[part]));
    const section = `brain.${part}`;
    const stored = confirmed.filter((entry) => entry.part === part);
    const byName = firstByName(stored);
    const unlisted = new Set(stored.filter((entry) => !listed.has(nameOfEntry(entry))));
    const unlistedByText = new Map<string, BrainEntry[]>();
    for (const entry of unlisted) append(unlistedByText, entry.text.trim(), entry);
    for (const [name, content] of listed) {
      await pace();
      const entry = byName.get(name) ?? unlistedByText.get(content.text)?.shift();
      if (entry) unlisted.delete(entry);
      const action = await reach(job, { part, ...content }, entry);
      if (action) outcome.changes.push({ action, section, name: content.text });
    }
    for (const { id, text } of unlisted) {
      if (job.prune) {
        await removeEntry(database, actor, workspaceId, id);
        outcome.changes.push({ action: "removed", section, name: text });
      } else {
        outcome.unlisted.push({ section, name: text });
      }
    }
  }
  return outcome;
}

/** Two repositories can show the same thing. The first entry then stands for both. */
export function firstByName<Entry extends Pick<EntryContent, "text" | "folder">>(
  entries: readonly Entry[],
): Map<string, Entry> {
  return new Map(firstOfEach(entries, nameOfEntry, 1).map((entry) => [nameOfEntry(entry), entry]));
}

async function reach(
  { database, actor, workspaceId }: BrainJob,
  content: EntryContent,
  stored: BrainEntry | undefined,
): Promise<Change["action"] | undefined> {
  if (stored === undefined) {
    await insertEntry(database, actor, workspaceId, content);
    return "created";
  }
  const { category, resolved } = content;
  const folder = content.folder || null;
  if (stored.category === category && stored.folder === folder && stored.resolved === resolved)
    return undefined;
  const changes = { version: stored.version, category, folder, resolved };
  await editEntry(database, actor, workspaceId, stored.id, changes);
  return "updated";
}
