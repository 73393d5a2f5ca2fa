import { findingsAnswer, stillShownAnswer } from "../../workspace/brain/computations.js";
import { reconcile } from "../../workspace/brain/reconcile.js";
import { findRepository } from "../../workspace/repositories/repository.js";
import type { Service } from "../service/service.js";

/** Runs after a repository's default branch is indexed. */
export async function runBrainJob(service: Service, repositoryId: number): Promise<void> {
  const { database, indexes, surveyor } = service;
  const opened = await indexes.openRepository(repositoryId);
  if (!opened) return;
  const code = { repositories: [opened], warnings: [] };
  const readTexts = indexes.readTexts.bind(indexes);
  const findings = await surveyor.compute(findingsAnswer, code, null, readTexts);
  // It may have been renamed or disconnected meanwhile.
  const repository = await findRepository(database, repositoryId);
  if (!repository) return;
  const { id, workspace_id: workspaceId, name } = repository;
  await reconcile(database, { id, workspaceId, name }, findings, (rows) =>
    surveyor.compute(stillShownAnswer, code, rows, readTexts),
  );
}
