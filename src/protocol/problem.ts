import { z } from "zod";

/** RFC 9457. With the type "about:blank", the title is the status's own phrase. */
export const problemSchema = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string().describe("A stable word for the kind of problem."),
  retry_after: z.int().optional().describe("The seconds of the Retry-After header."),
});

export type Problem = z.infer<typeof problemSchema>;
