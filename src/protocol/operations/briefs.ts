import { z } from "zod";
import {
  DEFAULT_FILE_LIMIT,
  DEFAULT_SECTION_BUDGET,
  SMALLEST_BUDGET,
  TOTAL_BUDGET,
} from "../../model/limits.js";
import { repositoryPath, askedBranch, id } from "../fields.js";
import { operation, ROLES } from "../operation.js";

const nullableText = z.string().nullable();

const MOST_NAMES = 2_000;

const namedFiles = z.array(repositoryPath).max(MOST_NAMES).default([]);

const namedSymbols = z.array(z.string().max(1_000)).max(MOST_NAMES).default([]);

const manifestReply = z.array(
  z.object({
    kind: z.string(),
    reference: z.string(),
    entity: z.string(),
    version: z.string().nullable(),
    tokens: z.int(),
    reason: z.string(),
  }),
);

const selectedFilesReply = z.array(
  z.object({
    repository: z.string(),
    path: z.string(),
    score: z.number(),
    via: z.enum(["named", "match", "hop"]),
    reason: z.string(),
    variants: z
      .array(z.string())
      .readonly()
      .optional()
      .describe("The files that differ from it only by locale or variant, and that it stands for."),
  }),
);

const definitionsReply = z
  .array(
    z.object({
      repository: z.string(),
      path: z.string(),
      name: z.string(),
      container: z.string().optional(),
      kind: z.string(),
      line: z.int(),
      endLine: z.int(),
      probability: z.number(),
      reason: z.string(),
    }),
  )
  .describe("Up to 30, best first, across files.");

export const compiledBrief = z.object({
  text: z.string(),
  sections: z
    .array(
      z.object({
        name: z.string(),
        characters: z.int(),
        budget: z.int().nullable().describe("Null for a section that is never cut."),
      }),
    )
    .describe("Eight, in order. The text is these and nothing between them."),
  warnings: z.array(z.string()),
  manifest: manifestReply,
  cut: z
    .array(
      z.object({
        section: z.string(),
        kind: z.string(),
        reference: z.string(),
        entity: z.string(),
      }),
    )
    .optional()
    .describe("The items that did not fit. A brief that was frozen without this list lacks it."),
  repositories: z.array(z.object({ name: z.string(), branch: nullableText, commit: nullableText })),
  files: selectedFilesReply,
  definitions: definitionsReply.optional(),
});

export const BRIEF_OPERATIONS = [
  operation({
    name: "workspace.select",
    endpoint: "POST /workspaces/:id/selection",
    summary: "Select the files that a task needs, from all of a workspace's repositories",
    access: { roles: ROLES, scope: "workspace" },
    isQueued: true,
    readOnly: true,
    body: z.strictObject({
      intent: z.string().describe("Empty asks for the central files."),
      files: namedFiles,
      symbols: namedSymbols,
      branch: askedBranch,
      limit: z
        .int()
        .positive()
        .optional()
        .describe(
          `${DEFAULT_FILE_LIMIT} files unless told. A limit or a budget has the text outline every file.`,
        ),
      budget: z
        .int()
        .positive()
        .optional()
        .describe(`${DEFAULT_SECTION_BUDGET} characters unless told.`),
      bodies: z.boolean().default(false),
    }),
    reply: z.object({
      commit: z.string().nullable().describe("Null unless exactly one repository answered."),
      repositories: z.array(
        z.object({
          id,
          name: z.string(),
          branch: z.string().nullable(),
          commit: z.string().nullable(),
        }),
      ),
      files: selectedFilesReply,
      definitions: definitionsReply,
      text: z.string(),
      warnings: z.array(z.string()),
      manifest: manifestReply,
    }),
  }),
  operation({
    name: "workspace.brief",
    endpoint: "POST /workspaces/:id/brief",
    summary: "Compile the brief that an agent would be given for a task",
    access: { roles: ROLES, scope: "workspace" },
    isQueued: true,
    readOnly: true,
    body: z.strictObject({
      intent: z.string(),
      files: namedFiles,
      symbols: namedSymbols,
      branch: askedBranch,
      mission_id: id.nullish(),
      budget: z.int().min(SMALLEST_BUDGET).max(TOTAL_BUDGET).default(TOTAL_BUDGET),
    }),
    reply: compiledBrief,
  }),
];
