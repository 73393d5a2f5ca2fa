// A piece of work outlasts its sessions. This says which sessions are on the same one.

export const REF_PREFIX = /^(refs\/)?(heads\/|(remotes\/)?origin\/)/;

interface Work {
  readonly id: number;
  readonly token_id: number;
  readonly mission_id: number | null;
  readonly branch: string | null;
  readonly branches: readonly string[];
}

/**
 * Whether what a person or CI found of `holder` binds `session`. Every branch that either has named
 * counts, and a session that opens with no mission and no branch could be on any of its token's work.
 */
export function isBoundBy(session: Work, holder: Work): boolean {
  if (session.token_id !== holder.token_id) return false;
  if (session.mission_id !== null && session.mission_id === holder.mission_id) return true;
  if (isUnnamed(session) && (holder.id < session.id || isUnnamed(holder))) return true;
  const held = new Set(holder.branches.map(plainBranch));
  return session.branches.some((branch) => branch !== "" && held.has(plainBranch(branch)));
}

/** Of sessions on one task, each takes up the questions and answers of the one before. */
export function taskOf({ token_id, mission_id, branch }: Work): string {
  return JSON.stringify([token_id, mission_id ?? branch]);
}

export function isSameTask(left: Work, right: Work): boolean {
  return taskOf(left) === taskOf(right);
}

/** As the remote would call them. */
export function branchesNamedBy({ branches }: Work): string[] {
  return branches.flatMap((branch) => (branch ? [branch, branch.replace(REF_PREFIX, "")] : []));
}

function isUnnamed({ mission_id, branches }: Work): boolean {
  return mission_id === null && branches.includes("");
}

function plainBranch(branch: string): string {
  return branch.replace(REF_PREFIX, "").toLowerCase();
}
