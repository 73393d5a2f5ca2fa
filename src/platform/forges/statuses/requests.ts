// How each forge is told a commit's status.
import { encodePath } from "../forge.js";
import { LOST_FORK } from "../pull-request.js";

export interface CommitStatus {
  readonly name: string;
  readonly commit: string;
  readonly state: "success" | "pending" | "failure";
  readonly description: string;
  readonly url: string | null;
  /** These are the pull request's. */
  readonly branch: string | null;
  readonly fork: string | null;
  readonly pipelineId: number | null;
}

interface StatusRequest {
  /** From the API's base address. */
  readonly path: string;
  readonly body: object;
}

/** `repository` is the path on the forge. Each request is for when the one before is refused. */
type RequestsFor = (repository: string, status: CommitStatus) => StatusRequest[];

const GITHUB_MAX_CHARACTERS = 140;
const GITLAB_MAX_CHARACTERS = 255;

const gitHubRequests: RequestsFor = (repository, { name, commit, state, description, url }) => [
  {
    path: `/repos/${encodePath(repository)}/statuses/${encodeURIComponent(commit)}`,
    body: {
      state,
      context: name,
      description: shortened(description),
      target_url: url ?? undefined,
    },
  },
];

/**
 * A status joins a pipeline. Without the pipeline's id it can start one of its own, which replaces
 * the real one on the merge request. A fork's pipeline runs in the fork or in the project.
 */
const gitLabRequests: RequestsFor = (repository, status) => {
  const { name, commit, state, description, url, branch, fork, pipelineId } = status;
  const ifShort = (text: string | null): string | undefined =>
    text !== null && text.length <= GITLAB_MAX_CHARACTERS ? text : undefined;
  const request = (project: string, place: object): StatusRequest => ({
    path: `/projects/${encodeURIComponent(project)}/statuses/${encodeURIComponent(commit)}`,
    body: {
      state: state === "failure" ? "failed" : state,
      name,
      description: shortened(description),
      target_url: ifShort(url),
      ...place,
    },
  });
  const source = fork === null || fork === LOST_FORK ? repository : fork;
  const projects = pipelineId === null ? [] : [...new Set([source, repository])];
  return [
    // A merge request's own pipeline is not on the branch, so a `ref` would miss it.
    ...projects.map((project) => request(project, { pipeline_id: pipelineId })),
    request(source, { ref: ifShort(branch) }),
  ];
};

const BITBUCKET_STATES = { success: "SUCCESSFUL", pending: "INPROGRESS", failure: "FAILED" };

const bitbucketRequests: RequestsFor = (repository, status) =>
  [repository, ...(status.fork === null || status.fork === LOST_FORK ? [] : [status.fork])].map(
    (holder) => ({
      path: `/repositories/${encodePath(holder)}/commit/${encodeURIComponent(status.commit)}/statuses/build`,
      body: {
        state: BITBUCKET_STATES[status.state],
        key: status.name,
        name: status.name,
        description: shortened(status.description),
        // Bitbucket wants an address in every status.
        url: status.url ?? `https://bitbucket.org/${encodePath(repository)}`,
        refname: status.branch ?? undefined,
      },
    }),
  );

export const STATUS_REQUESTS = {
  github: gitHubRequests,
  gitlab: gitLabRequests,
  gitea: gitHubRequests,
  bitbucket: bitbucketRequests,
};

/** GitHub also refuses a character of four bytes. */
function shortened(description: string): string {
  const text = description.replace(/[\u{10000}-\u{10ffff}]/gu, "?").replace(/\s+/g, " ");
  return text.length > GITHUB_MAX_CHARACTERS
    ? `${text.slice(0, GITHUB_MAX_CHARACTERS - 1)}…`
    : text;
}
