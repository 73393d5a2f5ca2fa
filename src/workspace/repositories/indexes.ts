import type { Code } from "../../engine/section/pipeline.js";
import { ignoreFailedWrite } from "../../platform/control/faults.js";
import { readRedacted } from "../../engine/indexing/read-redacted.js";
import { isRetryDue } from "../../engine/indexing/retries.js";
import { followsRules } from "../../engine/indexing/rules.js";
import { compareText } from "../../model/paths.js";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import type { NamedRepository } from "../../engine/selection/selection.js";
import type { Snapshot } from "../../engine/snapshot/snapshot.js";
import {
  branchNameOf,
  DEFAULT_ROW,
  findBranch,
  rowNameOf,
  wantIndexOnce,
  type Branch,
} from "./branches.js";
import { withWriteFault } from "./catch-up.js";
import type { RepositoryContext } from "./context.js";
import { hasCode } from "./failures.js";
import { forgetSnapshots } from "./pointers.js";
import { openRef } from "./remote.js";
import { findRepository, requireRepository, type Repository } from "./repository.js";
import { notIndexed, otherBranch, staleness } from "./warnings.js";

export interface OpenRepository extends NamedRepository {
  readonly id: number;
}

type OpenIndexes = Code<OpenRepository>;

/** Opens the snapshots that pointers name, and says how fresh they are. */
export class Indexes {
  constructor(private readonly context: RepositoryContext) {}

  async openWorkspace(workspaceId: number, branch?: string | null): Promise<OpenIndexes> {
    const repositories = await this.context.database
      .selectFrom("repositories")
      .selectAll()
      .where("workspace_id", "=", workspaceId)
      .execute();
    if (repositories.length === 0)
      return { repositories: [], warnings: [{ kind: "no-repository" }] };
    repositories.sort((left, right) => compareText(left.name, right.name));
    return this.open(repositories, branch);
  }

  /** The default branch's index, if there is one. */
  async openRepository(repositoryId: number): Promise<OpenRepository | undefined> {
    const repository = await findRepository(this.context.database, repositoryId);
    return repository && (await this.open([repository])).repositories[0];
  }

  /** A repository without a snapshot of the branch answers from its default branch. */
  async open(repositories: readonly Repository[], branch?: string | null): Promise<OpenIndexes> {
    const asked = branch?.trim().replace(/^refs\/heads\//, "") || undefined;
    const ids = repositories.map(({ id }) => id);
    const rows = await this.context.database
      .selectFrom("branches")
      .selectAll()
      .where("repository_id", "in", ids)
      .where("name", "in", [DEFAULT_ROW, asked ?? DEFAULT_ROW])
      .execute();
    const rowAt = new Map(rows.map((row) => [`${row.repository_id} ${row.name}`, row]));
    const opened = await Promise.all(
      repositories.map((repository) =>
        this.#openOne(repository, asked, (name) =>
          withWriteFault(this.context.database, rowAt.get(`${repository.id} ${name}`)),
        ),
      ),
    );
    return {
      repositories: opened.flatMap((each) => each.repositories),
      warnings: withoutSecrets(opened.flatMap((each) => each.warnings)),
    };
  }

  /** Redacted. Snapshots hold no bodies, so this fetches the commit if this machine lacks it. */
  async readTexts(opened: OpenRepository, paths: readonly string[]): Promise<Map<string, string>> {
    const { commit } = opened.index;
    if (commit === null || paths.length === 0) return new Map();
    const repository = await requireRepository(this.context.database, opened.id);
    return readRedacted(await openRef(this.context, repository, commit), opened.index, paths);
  }

  async #openOne(
    repository: Repository,
    asked: string | undefined,
    rowNamed: (name: string) => Branch | undefined,
  ): Promise<OpenIndexes> {
    const { id, name } = repository;
    const rowName = rowNameOf(repository, asked);
    const found =
      (await this.#snapshotOf(rowNamed(rowName))) ??
      (rowName === DEFAULT_ROW ? undefined : await this.#snapshotOf(rowNamed(DEFAULT_ROW)));
    if (!found) return { repositories: [], warnings: notIndexed(name, rowNamed(DEFAULT_ROW)) };
    await this.#retryParses(found.row, found.snapshot);
    const branch = branchNameOf(repository, found.row);
    const isOther = found.row.name !== rowName;
    return {
      repositories: [{ id, name, branch, index: found.snapshot }],
      warnings: [
        ...(isOther ? [otherBranch(repository, rowName, rowNamed(rowName))] : []),
        ...staleness(name, branch, found.row, found.row.error ?? rowNamed(DEFAULT_ROW)?.error),
      ],
    };
  }

  /** The answer does not wait for the run, and names the files in the meantime. */
  async #retryParses(row: Branch, snapshot: Snapshot): Promise<void> {
    if (!isRetryDue(snapshot) || row.error !== null) return;
    await wantIndexOnce(this.context, row).catch((error: unknown) =>
      this.context.log.warn({ err: error }, "Cannot queue another try of the unparsed files."),
    );
  }

  /** Whatever keeps a branch from having a usable snapshot, asking for it sets that right. */
  async #snapshotOf(
    row: Branch | undefined,
  ): Promise<{ row: Branch; snapshot: Snapshot } | undefined> {
    const { context } = this;
    if (!row) return undefined;
    try {
      const snapshot = row.snapshot && (await context.storage.open(row, row.snapshot));
      // One built under older rules may hold a file that is secret now.
      if (snapshot && followsRules(snapshot, context.settings)) return { row, snapshot };
    } catch (error) {
      if (!hasCode(error, "snapshot-unreadable")) throw error;
      // The pointer may have moved on, and the old segments been collected, since the row was read.
      const latest = await findBranch(context.database, row.repository_id, row.name);
      if (latest?.snapshot !== row.snapshot) return this.#snapshotOf(latest);
      await forgetSnapshots(context, latest).catch(ignoreFailedWrite);
      return undefined;
    }
    if (row.error === null) await wantIndexOnce(context, row).catch(ignoreFailedWrite);
    return undefined;
  }
}
