import { z } from "zod";
import { id, timestamp } from "../fields.js";
import { BRAIN_PARTS } from "./brain-parts.js";
import { requiredProse, prose } from "./fields.js";

const LONGEST_TEXT = 8_000;
const LONGEST_CATEGORY = 80;
const LONGEST_FOLDER = 1_000;

export const entryFields = {
  part: z.enum(BRAIN_PARTS),
  text: requiredProse(LONGEST_TEXT),
  category: requiredProse(LONGEST_CATEGORY).regex(/^.*$/, "Must be one line").nullable(),
  folder: prose(LONGEST_FOLDER)
    .overwrite((typed) =>
      typed
        .split(/[/\\]/)
        .filter((name) => !/^\.?$/.test(name))
        .join("/"),
    )
    .regex(
      /^(?!(?:.*\/)?\.\.(?:\/|$))[^*\n]*$/,
      "Must be a folder of the repository, such as backend/app",
    )
    .nullable()
    .describe("The entry is briefed first when the selected files lie in this folder."),
  resolved: z.boolean().describe("A resolved entry is kept, and enters no brief."),
};

/** What a person writes. */
export const entryContentSchema = z.strictObject({
  ...entryFields,
  category: entryFields.category.default(null),
  folder: entryFields.folder.default(null),
  resolved: entryFields.resolved.default(false),
});

export type EntryContent = z.infer<typeof entryContentSchema>;

const ENTRY_STATUSES = ["proposed", "confirmed", "rejected"] as const;
const ENTRY_FLAGS = ["evidence-gone", "evidence-changed"] as const;

const companionSchema = z.object({ paths: z.array(z.string()), companions: z.array(z.string()) });

export type Companion = z.infer<typeof companionSchema>;

export const entrySchema = z.object({
  id,
  version: z.int().describe("Rises with every change of content or status."),
  part: entryFields.part,
  category: z.string().nullable(),
  text: z.string(),
  folder: z.string().nullable(),
  companion: companionSchema.nullable().describe("The `missing_companion` policy that it offers."),
  resolved: z.boolean(),
  status: z.enum(ENTRY_STATUSES),
  author: z.enum(["detector", "person"]).describe("Whose words these are."),
  repository: z.string().nullable().describe("Where it was found."),
  evidence: z.array(
    z.object({ path: z.string(), line: z.int(), commit: z.string().nullable(), quote: z.string() }),
  ),
  flag: z
    .enum(ENTRY_FLAGS)
    .nullable()
    .describe("The repository no longer shows what was confirmed."),
  replaces: id.nullable().describe("The confirmed entry that this proposal would replace."),
  repository_removed: z.boolean().describe("Such an entry is kept, and enters no brief."),
  updated_at: timestamp,
});

export const proposalSchema = entrySchema.extend({
  replaced: entrySchema
    .nullable()
    .describe("The entry that it `replaces`. A change to that raises the proposal's version too."),
});

export type BrainProposal = Readonly<z.infer<typeof proposalSchema>>;
export type BrainEntry = Readonly<z.infer<typeof entrySchema>>;
