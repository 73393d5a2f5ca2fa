export const JOB_KINDS = [
  "index",
  "sweep",
  "removal",
  "brain",
  "push",
  "comparison",
  "ci",
  "rules",
  "status",
  "notify",
  "maintenance",
] as const;

export type JobKind = (typeof JOB_KINDS)[number];

/**
 * A request to bring something up to date. It carries no data: the handler reads the present
 * state from the database, so requests coalesce and running twice does no harm.
 */
export interface Job {
  readonly kind: JobKind;
  /** The id of the row that the job is about; a repository's, for most kinds. */
  readonly subject: number;
}

/** The subject of a job that is about no one row. */
export const WHOLE_SERVICE = 0;

export interface Run {
  readonly subject: number;
  /** Counts from 1. */
  readonly attempt: number;
  /** Aborts when the worker can wait no longer to stop. The job then goes to another. */
  readonly signal: AbortSignal;
}

/** To retry with backoff, throw. */
export type JobHandlers = Readonly<Record<JobKind, (run: Run) => Promise<void>>>;

/** Retries after the wait that the other side asked for. It uses up no attempt. */
export class RetryLater extends Error {
  override readonly name = "RetryLater";

  constructor(
    message: string,
    readonly milliseconds: number,
  ) {
    super(message);
  }
}
