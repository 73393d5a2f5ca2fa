export type ErrorCode =
  | "invalid-input"
  | "limit-exceeded"
  | "source-not-found"
  | "unknown-ref"
  | "host-unreachable"
  | "access-refused"
  | "git-failed"
  | "parser-failed"
  | "disk-full"
  | "storage-failed"
  | "snapshot-unreadable";

/** A failure that a person can act on. The message is one line: the cause, then what to do. */
export class MadebookError extends Error {
  override readonly name = "MadebookError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or driver error, such as ENOENT or SQLITE_FULL. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
