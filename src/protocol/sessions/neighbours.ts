// What one session is told of the others.
import { z } from "zod";
import { SESSION_STATUSES } from "./state.js";

export const touchSchema = z.object({
  touching: z.array(
    z.object({
      symbol: z.string(),
      kind: z.string().nullable(),
      path: z.string().nullable(),
      change_kind: z.string(),
      contract_changed: z.boolean(),
    }),
  ),
  symbol_count: z.int(),
  files: z.array(z.string()),
  file_count: z.int(),
});

export const neighbourSchema = z.object({
  session_id: z.int(),
  label: z.string().nullable(),
  status: z.enum(SESSION_STATUSES),
  mission_id: z.int().nullable(),
  repository: z.string().nullable().describe("Null if it cannot be told."),
  branch: z.string().nullable(),
  intent: z.string().nullable(),
  ...touchSchema.shape,
  shared_files: z.array(z.string()).describe("Those that both sessions have changed."),
});

export const contractChangeSchema = z.object({
  session_id: z.int(),
  symbol: z.string(),
  path: z.string().nullable(),
  change_kind: z.string(),
  contract_detail: z.string().nullable(),
  your_files: z.array(z.string()),
  uses: z.array(z.object({ path: z.string(), line: z.int() })).optional(),
  certain: z
    .boolean()
    .optional()
    .describe("False for a route, and for a package that several publish."),
  between: z
    .object({
      repository: z.string(),
      commit: z.string().nullable(),
      your_repository: z.string(),
      your_commit: z.string().nullable(),
    })
    .optional()
    .describe("Given when the change is in another repository: the states that were joined."),
});

export type ContractChange = z.infer<typeof contractChangeSchema>;
