// A rulebook is all that people have written for a workspace, as one document.
import { z } from "zod";
import { entryContentSchema, type EntryContent } from "./brain-entry.js";
import { BRAIN_PARTS } from "./brain-parts.js";
import { constitutionSchema } from "./constitution.js";
import { decisionSchema } from "./decision.js";
import { distinct, keySchema } from "./fields.js";
import * as kinds from "./kinds.js";
import { missionSchema } from "./mission.js";
import { policySchema } from "./policy.js";
import { profileSchema } from "./profile.js";
import { skillRouterSchema, skillSchema } from "./skill.js";

/** A record in a rulebook: its content, beside its key and status. No status means approved. */
export interface Listed {
  readonly key?: string | undefined;
  readonly status?: string | undefined;
}

/** In force, although another record in force supersedes it: a person brought it back. */
export const REVIVED = "revived";

function statusOf(kind: kinds.Kind): z.ZodOptional<z.ZodType<string, string>> {
  const { statuses } = kind;
  const words = [statuses.draft, statuses.approved, statuses.retired];
  return z.enum(kind.supersedes ? [...words, REVIVED] : words).optional();
}

function only(kind: kinds.Kind, content: z.ZodObject): z.ZodOptional<z.ZodType<Listed>> {
  return z.strictObject({ status: statusOf(kind), ...content.shape }).optional();
}

function many(kind: kinds.Kind, content: z.ZodObject): z.ZodOptional<z.ZodType<Listed[]>> {
  const record = z.strictObject({ key: keySchema, status: statusOf(kind), ...content.shape });
  return z.array(record).superRefine(distinct("key")).optional();
}

const brainEntrySchema = z.preprocess(
  (entry) => (typeof entry === "object" ? entry : { text: entry }),
  entryContentSchema.omit({ part: true }),
);

/** The same words may be said of two folders. */
const brainPartSchema = z
  .array(brainEntrySchema)
  .superRefine((entries, context) =>
    distinct("text")(
      entries.map((entry) => ({ text: nameOfEntry(entry) })),
      context,
    ),
  )
  .optional();

export function nameOfEntry({ text, folder }: Pick<EntryContent, "text" | "folder">): string {
  return text.trim() + (folder ? ` (${folder}/)` : "");
}

export const rulebookSchema = z.strictObject({
  organization: z
    .strictObject({
      policies: many(kinds.POLICY, policySchema),
      skills: many(kinds.SKILL, skillSchema),
    })
    .optional(),
  profile: only(kinds.PROFILE, profileSchema),
  policies: many(kinds.POLICY, policySchema),
  constitution: only(kinds.CONSTITUTION, constitutionSchema),
  skills: many(kinds.SKILL, skillSchema),
  skill_router: only(kinds.SKILL_ROUTER, skillRouterSchema),
  decisions: many(kinds.DECISION, decisionSchema),
  missions: many(kinds.MISSION, missionSchema),
  brain: z
    .strictObject(Object.fromEntries(BRAIN_PARTS.map((part) => [part, brainPartSchema])))
    .optional(),
});

export type Rulebook = z.infer<typeof rulebookSchema>;

const itemSchema = z.object({
  section: z.string().describe('As in the rulebook: "organization.policies", "brain.stack".'),
  name: z
    .string()
    .nullable()
    .describe("A record's key or a brain entry's text; null for the only record of its kind."),
});

export const outcomeSchema = z.object({
  changes: z.array(
    itemSchema.extend({
      action: z.enum(["created", "updated", "drafted", "approved", "retired", "removed"]),
    }),
  ),
  unlisted: z
    .array(itemSchema)
    .describe("Still in force, although their section does not list them."),
});

export type Outcome = z.infer<typeof outcomeSchema>;
export type Change = Outcome["changes"][number];
