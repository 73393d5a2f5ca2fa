import type { Service } from "../service.js";

/** Runs after a repository's default branch is indexed. */
export async function runBrainJob(_service: Service, _repositoryId: number): Promise<void> {}
