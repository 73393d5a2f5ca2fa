import { listFiles } from "../../../engine/indexing/summary.js";
import type { Code } from "../../../engine/section/pipeline.js";
import { wordWarnings } from "../../../model/warnings.js";
import { slicePage } from "../../../platform/control/paging.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { ReplyOf } from "../../../protocol/endpoints.js";
import {
  graphAnswer,
  impactAnswer,
  linksAnswer,
  refsAnswer,
} from "../../../workspace/repositories/graph-answers.js";
import type { OpenRepository } from "../../../workspace/repositories/indexes.js";
import { openRelated } from "../../../workspace/repositories/related.js";
import { type Repository, requireRepository } from "../../../workspace/repositories/repository.js";
import type { Service } from "../../service/service.js";
import { type Route, route, pageNamed } from "../route.js";

/** Adds to an answer what it rests on. */
async function fromIndex<Answer extends object>(
  { database, indexes }: Service,
  repositoryId: number,
  asked: string | null | undefined,
  answer: (code: Code<OpenRepository>, repository: Repository) => Answer | Promise<Answer>,
): Promise<Answer & { commit: string | null; branch: string | null; warnings: readonly string[] }> {
  const repository = await requireRepository(database, repositoryId);
  const { repositories, warnings } = await indexes.open([repository], asked);
  const [opened] = repositories;
  if (!opened) throw new Refusal("conflict", wordWarnings(warnings).join(" "));
  const given: Answer & { warnings?: readonly string[] } = await answer(
    { repositories, warnings },
    repository,
  );
  return {
    ...given,
    commit: opened.index.commit,
    branch: opened.branch,
    warnings: [...wordWarnings(warnings), ...(given.warnings ?? [])],
  };
}

/** The same, for an answer that reaches the other repositories of its workspace. */
function fromWorkspace<Answer extends { warnings: readonly string[] }>(
  service: Service,
  repositoryId: number,
  asked: string | null | undefined,
  answer: (code: Code) => Promise<Answer>,
): ReturnType<
  typeof fromIndex<
    Answer & Pick<ReplyOf<"GET /repositories/:id/links">, "repository" | "repositories">
  >
> {
  return fromIndex(service, repositoryId, asked, async ({ repositories: [home] }, repository) => {
    const code = await openRelated(service, repository, home!, asked);
    const given = await answer(code);
    const isPartial =
      "complete" in given && code.warnings.some(({ kind }) => kind === "not-indexed");
    return {
      ...given,
      ...(isPartial && { complete: false }),
      repository: repository.name,
      repositories: code.repositories.map(({ id, name, branch, index }) => ({
        id,
        name,
        branch,
        commit: index.commit,
      })),
      warnings: [...given.warnings, ...wordWarnings(code.warnings)],
    };
  });
}

export const INDEX_ROUTES: readonly Route[] = [
  route("GET /repositories/:id/files", ({ service, params, query }) =>
    fromIndex(service, params.id, query.branch, ({ repositories }) => {
      const { files } = listFiles(repositories[0]!.index);
      return { ...pageNamed("files", slicePage(files, query)), total: files.length };
    }),
  ),
  route("GET /repositories/:id/skipped", ({ service, params, query }) =>
    fromIndex(service, params.id, query.branch, ({ repositories }) => {
      const { skipped } = listFiles(repositories[0]!.index);
      return { ...pageNamed("skipped", slicePage(skipped, query)), total: skipped.length };
    }),
  ),
  route("GET /repositories/:id/graph", ({ service, params, query }) =>
    fromIndex(service, params.id, query.branch, (code) =>
      service.compute(graphAnswer, code, query),
    ),
  ),
  route("GET /repositories/:id/links", ({ service, params, query }) =>
    fromWorkspace(service, params.id, query.branch, async (code) => {
      const { importsRead, ...links } = await service.compute(linksAnswer, code, query.path);
      return { ...links, imports_read: importsRead };
    }),
  ),
  route("POST /repositories/:id/impact", ({ service, params, body }) =>
    fromWorkspace(service, params.id, body.branch, (code) =>
      service.compute(impactAnswer, code, body),
    ),
  ),
  route("POST /repositories/:id/refs", ({ service, params, body }) =>
    fromWorkspace(service, params.id, body.branch, (code) =>
      service.compute(refsAnswer, code, body),
    ),
  ),
];
