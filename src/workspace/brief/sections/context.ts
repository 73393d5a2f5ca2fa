import { compareText, isInside } from "../../../model/paths.js";
import { code } from "../../../model/wording.js";
import type { BrainEntry } from "../../../protocol/rules/brain-entry.js";
import { BRAIN_PARTS, PART_TITLES, type BrainPart } from "../../../protocol/rules/brain-parts.js";
import type { Profile } from "../../../protocol/rules/profile.js";
import type { Versioned } from "../../governance/governance.js";
import { bullet, heading, labelled, lines } from "../layout.js";
import { fittedSection, originOf, type Item, type Section } from "../section.js";

const NAME = "Workspace and context";

const NOT_FILLED_IN =
  "Not yet filled in. You have no stated architecture, standards or security rules for this " +
  "workspace. Where you need one, say what you assumed rather than presenting a guess as fact.";

const SECURITY_REMINDER = "Above all, keep the security rules in this section.";

const FLAG_NOTES = {
  "evidence-gone": " (the code no longer shows this)",
  "evidence-changed": " (the code behind this has changed)",
};

export const RANKS = { workspace: 0, security: 1, profile: 2, nearest: 3, near: 4, firstEntry: 5 };

/** So many entries of a part may stand before the selected files themselves in a short brief. */
const MOST_NEAREST = 4;

export interface WorkspaceContext {
  readonly workspace: { readonly id: number; readonly name: string };
  readonly profile: Versioned<Profile> | undefined;
  readonly brain: readonly BrainEntry[];
  /** The names of those that are connected. */
  readonly repositories: readonly string[];
  /** Named or selected for the task, the best first. */
  readonly files: readonly { readonly path: string; readonly repository?: string | undefined }[];
}

export function contextSection(context: WorkspaceContext, budget: number): Section {
  const entries = context.brain.filter(
    ({ status, resolved }) => status === "confirmed" && !resolved,
  );
  const origins = entries.flatMap(({ repository }) => repository ?? []);
  const showsRepository = context.repositories.length > 1 || new Set(origins).size > 1;
  const brainItems = BRAIN_PARTS.flatMap((part) =>
    partItems(part, entries, context, showsRepository),
  );
  const items = [...workspaceItems(context), ...brainItems];
  const isEmpty = entries.length === 0;
  const closing = isEmpty ? () => [NOT_FILLED_IN] : endOnSecurity;
  const section = fittedSection({ name: NAME, opening: [`## ${NAME}`], items, closing }, budget);
  return isEmpty ? { ...section, warnings: [{ kind: "no-brain" }, ...section.warnings] } : section;
}

/** A model weights the end of a section most, and two parts may follow the security rules. */
function endOnSecurity(kept: readonly Item[]): string[] {
  const isSecurity = (item: Item): boolean => item.rank === RANKS.security;
  return kept.some(isSecurity) && !isSecurity(kept.at(-1)!) ? [SECURITY_REMINDER] : [];
}

function workspaceItems({ workspace, profile }: WorkspaceContext): Item[] {
  const name: Item = {
    text: lines(labelled("Workspace", workspace.name)),
    rank: RANKS.workspace,
    entry: {
      kind: "workspace",
      reference: workspace.name,
      entity: `workspace:${workspace.id}`,
      version: null,
      reason: "the workspace that is briefed",
    },
  };
  if (profile === undefined) return [name];
  const fields = Object.entries({
    Mission: profile.content.mission,
    "Business objective": profile.content.business_objective,
    "Target date": profile.content.target_date ?? "",
    Description: profile.content.description,
  });
  const stated = fields
    .filter(([, text]) => text !== "")
    .map(([label, text]) => ({
      text: lines(labelled(label, text)),
      rank: RANKS.profile,
      entry: {
        kind: "profile",
        reference: label,
        ...originOf("profile", profile),
        reason: "says what the workspace is for",
      },
    }));
  return [name, ...stated];
}

/** The parts take turns in the ranking, so that a long one cannot crowd out those after it. */
function partItems(
  part: BrainPart,
  all: readonly BrainEntry[],
  context: WorkspaceContext,
  showRepository: boolean,
): Item[] {
  const title = PART_TITLES[part] + (part === "security" ? " — these are not negotiable" : "");
  const placed = all
    .filter((entry) => entry.part === part)
    .map((entry) => {
      const distance = distanceOf(entry, context);
      const isNear = distance < context.files.length;
      // Entries without a heading come first, or they would seem to stand under another's.
      const group = (part === "standards" && !isNear && entry.category) || "";
      return { entry, distance, isNear, group };
    })
    .sort(
      (left, right) =>
        left.distance - right.distance ||
        (left.isNear
          ? compareText(right.entry.folder!, left.entry.folder!)
          : compareText(left.group, right.group)) ||
        left.entry.id - right.entry.id,
    );
  return placed.map(({ entry, isNear, group }, position) => {
    const nearRank = position < MOST_NEAREST ? RANKS.nearest : RANKS.near;
    const rank = isNear ? nearRank : RANKS.firstEntry + position;
    return {
      text: entryText(entry, showRepository),
      rank: part === "security" ? RANKS.security : rank,
      headings: [heading(3, title), ...(group ? [heading(4, group)] : [])],
      entry: {
        kind: "context",
        reference: firstWords(entry.text),
        entity: `brain:${entry.id}`,
        version: String(entry.version),
        reason: `confirmed, under "${PART_TITLES[part]}"${isNear ? `, for files in ${entry.folder}/` : ""}`,
      },
    };
  });
}

/** The position of the first of the task's files that lies in the entry's folder; else their number. */
function distanceOf({ folder, repository }: BrainEntry, { files }: WorkspaceContext): number {
  const position = files.findIndex(
    (file) =>
      folder !== null &&
      isInside(folder, `${file.path}/`) &&
      (repository === null || repository === (file.repository ?? repository)),
  );
  return position < 0 ? files.length : position;
}

function entryText(
  { text, folder, repository, flag }: BrainEntry,
  showRepository: boolean,
): string {
  const origin = showRepository && repository !== null ? `[${repository}] ` : "";
  const place = folder === null || text.includes(`${folder}/`) ? "" : `In ${code(`${folder}/`)}: `;
  return bullet(origin + place + text + (flag === null ? "" : FLAG_NOTES[flag]));
}

function firstWords(text: string): string {
  return /^.{0,80}/u.exec(text)![0].trimEnd();
}
