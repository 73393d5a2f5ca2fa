import { expect } from "vitest";
import type { Service } from "../../../src/server/service/service.js";
import { eventually } from "../../support/wait.js";

/** Through the queue, which runs one survey of a repository at a time, so no older one ends later. */
export async function surveyed({ database, queue }: Service, repositoryId: number) {
  const job = { kind: "brain", subject: repositoryId } as const;
  await queue.add(database, job);
  const waiting = database
    .selectFrom("jobs")
    .selectAll()
    .where((row) => row.and(job));
  await eventually(async () => expect(await waiting.execute()).toEqual([]));
}
