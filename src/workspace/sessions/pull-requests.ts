// Links a session to the pull request that it names.
import { SUPERVISED_STATUS } from "../../platform/forges/statuses/ci-results.js";
import type { NamedPullRequest } from "../../protocol/sessions/inputs.js";
import type { Queue } from "../../platform/queue/queue.js";
import { changePullRequest } from "../statuses/pull-requests.js";
import type { Turn } from "./turn.js";

const FULL_COMMIT = /^([0-9a-f]{40}|[0-9a-f]{64})$/;
/** Where a pull request's address leaves its repository's, on each of the four forges. */
const PULL_REQUEST_PAGE = /\/(pulls?|pull-requests|(-\/)?merge_requests)\/\d+.*$/;

/** Links the session's pull request. Gives warnings if its status cannot turn green. */
export async function claimPullRequest(turn: Turn, queue: Queue): Promise<string[]> {
  const { database, session } = turn;
  if (session.pullRequest === null) return [];
  const { number, url = null } = session.pullRequest;
  const repositoryId = await repositoryOf(turn, session.pullRequest);
  const staysRed = `so ${SUPERVISED_STATUS} cannot be set on #${number}`;
  if (repositoryId === undefined) {
    session.pullRequestId = null;
    return [
      `No connected repository is known to hold that pull request, ${staysRed}. Check its url.`,
    ];
  }
  const head = FULL_COMMIT.test(session.headCommit ?? "") ? session.headCommit : null;
  const linked = await changePullRequest(database, queue, repositoryId, number, (known) => {
    const session_id = known?.session_id ?? session.id;
    // The forge knows the head better than an agent, which may not have pushed.
    if (known?.state) return { session_id };
    return { session_id, url, branch: session.branch, head_commit: head ?? known?.head_commit };
  });
  session.pullRequestId = linked.id;
  if (linked.head_commit !== null) return [];
  return [`Its head is not known yet, ${staysRed}. Report head_commit in full.`];
}

/** By the address if there is one. Else the only repository, or the only one with that number. */
async function repositoryOf(
  { database, workspace }: Turn,
  { number, url }: NamedPullRequest,
): Promise<number | undefined> {
  const all = await database
    .selectFrom("repositories")
    .leftJoin("pull_requests as known", (join) =>
      join.onRef("known.repository_id", "=", "repositories.id").on("known.number", "=", number),
    )
    .select(["repositories.id", "repositories.url", "known.url as page", "known.state"])
    .where("workspace_id", "=", workspace.id)
    .execute();
  const wanted = url && URL.parse(url)?.pathname.replace(PULL_REQUEST_PAGE, "").toLowerCase();
  const isAt = (address: string): boolean =>
    `/${address.toLowerCase().replace(/(\.git)?\/?$/, "")}`.replace(/:/g, "/").endsWith(wanted!);
  const fitting = wanted ? all.filter((each) => each.page === url || isAt(each.url)) : all;
  const delivered = fitting.filter((each) => each.state === "open");
  return [fitting, delivered].find((found) => found.length === 1)?.[0]?.id;
}
