import { findingsOf } from "../../workspace/brain/propose.js";
import { reconcile } from "../../workspace/brain/reconcile.js";
import { Survey } from "../../workspace/brain/survey.js";
import { findRepository } from "../../workspace/repositories/repository.js";
import type { Service } from "../service/service.js";

/** Runs after a repository's default branch is indexed. */
export async function runBrainJob(service: Service, repositoryId: number): Promise<void> {
  const { database, indexes } = service;
  const opened = await indexes.openRepository(repositoryId);
  if (!opened) return;
  const survey = new Survey(opened.index, (paths) => indexes.readTexts(opened, paths));
  const findings = await findingsOf(survey);
  // It may have been renamed or disconnected meanwhile.
  const repository = await findRepository(database, repositoryId);
  if (!repository) return;
  const { id, workspace_id: workspaceId, name } = repository;
  await reconcile(database, { id, workspaceId, name }, survey, findings);
}
