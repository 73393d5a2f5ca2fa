import type { Workspace } from "../../platform/access/workspaces.js";
import type { Database } from "../../platform/control/database.js";
import { BRAIN_PARTS } from "../../protocol/rules/brain-parts.js";
import { type Listed, REVIVED, type Rulebook } from "../../protocol/rules/rulebook.js";
import { standingEntries } from "../brain/entries.js";
import { changingRules } from "../governance/lifecycle.js";
import {
  isWithdrawal,
  standingRecords,
  type RecordSet,
  type StoredRecord,
} from "../governance/records.js";
import { firstByName } from "./apply-brain.js";
import { recordsOfChapter } from "./apply.js";
import { CHAPTERS } from "./chapters.js";

/** What is in force or waits for its first approval, as of one moment. */
export function exportRulebook(database: Database, workspace: Workspace): Promise<Rulebook> {
  return changingRules(database, workspace.organization_id, async (reading) => {
    const organization: Record<string, unknown> = {};
    const sections: Record<string, unknown> = { organization };
    for (const chapter of CHAPTERS) {
      const records = await listedOn(reading, recordsOfChapter(chapter, workspace));
      const holder = chapter.inOrganization ? organization : sections;
      holder[chapter.field] = chapter.kind.title ? records : records[0];
    }
    return { ...sections, brain: await brainOf(reading, workspace) };
  });
}

async function listedOn(database: Database, recordSet: RecordSet): Promise<Listed[]> {
  const { kind } = recordSet;
  const records = await standingRecords(database, recordSet);
  const supersededBy = (successors: readonly StoredRecord[]): Set<string | undefined> =>
    new Set(successors.map(({ content }) => kind.supersedes?.(content)));
  const named = supersededBy(records);
  const ended = supersededBy(records.filter(({ status }) => status === "approved"));
  const statusOf = (record: StoredRecord): string | undefined => {
    if (record.status === "approved") return ended.has(record.key) ? REVIVED : undefined;
    return kind.statuses[isWithdrawal(record) ? "retired" : "draft"];
  };
  // A withdrawn decision stays, so that its successor can name it in an empty workspace too.
  return records
    .filter((record) => !isWithdrawal(record) || named.has(record.key))
    .map((record) => {
      const status = statusOf(record);
      return {
        ...(kind.title && { key: record.key }),
        ...(status && { status }),
        ...(record.content as object),
      };
    });
}

async function brainOf(database: Database, workspace: Workspace): Promise<Rulebook["brain"]> {
  const entries = await standingEntries(database, workspace.id);
  const parts = BRAIN_PARTS.map((part) => {
    const distinct = firstByName(entries.filter((entry) => entry.part === part));
    const listed = [...distinct.values()].map(({ text, category, folder, resolved }) => ({
      text: text.trim(),
      category,
      folder,
      resolved,
    }));
    return [part, listed] as const;
  });
  return Object.fromEntries(parts);
}
