export const SUPERVISED_STATUS = "madebook/supervised";
export const RULES_STATUS = "madebook/rules";

/** A check of a commit that has ended one way or the other. */
export interface CiResult {
  readonly commit: string;
  readonly name: string;
  readonly passed: boolean;
  readonly url: string | null;
}

const PASSED = ["success", "successful"];
const FAILED = ["failure", "failed", "error", "timed_out", "startup_failure"];

/** Nothing for a check that still runs, was skipped or cancelled, or is one of Madebook's own. */
export function ciResult(
  commit: string,
  name: string,
  state: string | null,
  url: string | null,
): CiResult[] {
  const word = state?.toLowerCase() ?? "";
  const isOurs = name === SUPERVISED_STATUS || name === RULES_STATUS;
  if (isOurs || ![...PASSED, ...FAILED].includes(word)) return [];
  return [{ commit, name, passed: PASSED.includes(word), url: url || null }];
}
