import { z } from "zod";

export const LARGEST_ID = 2 ** 31 - 1;

const DEFAULT_PAGE_SIZE = 100;
const LARGEST_PAGE_SIZE = 1_000;

/** An id in a body or a reply. */
export const id = z.int().min(1).max(LARGEST_ID);

/** An id in a path or a query, where it arrives as text. */
export const idText = z.coerce.number().int().min(1).max(LARGEST_ID);

export const name = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, "Must be one line, without control characters")
  .regex(/^$|[^\s\p{Default_Ignorable_Code_Point}]/u, "Must not be blank");

export const timestamp = z.string().meta({ format: "date-time" });

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(LARGEST_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
  cursor: z.coerce
    .number()
    .int()
    .min(0)
    .max(LARGEST_ID)
    .optional()
    .describe("The `next_cursor` of the page before."),
});

const nextCursor = z.int().nullable().describe("Null on the last page.");

/** The reply to a `pageQuery`. */
export function page<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape & { next_cursor: typeof nextCursor }> {
  return z.object({ ...shape, next_cursor: nextCursor });
}

export const repositoryPath = z.string().max(4_096);

export const askedBranch = z
  .string()
  .max(500)
  .nullish()
  .describe("One that has no index is answered from the default branch, with a warning.");
