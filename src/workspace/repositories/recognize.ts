// Whether a session's checkout is one of the workspace's repositories.
import type { Code } from "../../engine/section/pipeline.js";
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { Warning } from "../../model/warnings.js";
import type { Database } from "../../platform/control/database.js";
import { remoteMark, shortMark } from "../../protocol/sessions/checkout-marks.js";
import type { CheckoutMarks } from "../../protocol/sessions/inputs.js";

/** Unrelated projects share a licence or a scaffold, but not most of their files. */
const SHARED_FILES = 1 / 2;

/** The workspace's code if the checkout is part of it, and else none. */
export async function codeOfCheckout(
  database: Database,
  workspaceId: number,
  code: Code,
  marks: CheckoutMarks | undefined,
): Promise<Code> {
  if (marks === undefined) return code;
  const connected = await connectedTo(database, workspaceId);
  if (connected.length === 0 || nameAmong(connected, code, marks) !== undefined) return code;
  // It may yet prove to be a fork of one that has no index.
  const pending = code.warnings.filter(({ kind }) =>
    ["not-indexed", "index-failed"].includes(kind),
  );
  const foreign: Warning = {
    kind: "foreign-checkout",
    repositories: connected.map(({ name }) => name),
    isCertain: pending.length === 0,
  };
  return { repositories: [], warnings: [foreign, ...pending] };
}

/** The name of the workspace's repository that the checkout is. */
export async function repositoryOfCheckout(
  database: Database,
  workspaceId: number,
  code: Code,
  marks: CheckoutMarks,
): Promise<string | undefined> {
  return nameAmong(await connectedTo(database, workspaceId), code, marks);
}

type Connected = readonly { name: string; url: string }[];

function connectedTo(database: Database, workspaceId: number): Promise<Connected> {
  const all = database.selectFrom("repositories").select(["name", "url"]).orderBy("name");
  return all.where("workspace_id", "=", workspaceId).execute();
}

function nameAmong(connected: Connected, code: Code, marks: CheckoutMarks): string | undefined {
  const found =
    connected.find(({ url }) => marks.remotes.includes(remoteMark(url) ?? "")) ??
    code.repositories.find(({ index }) => isRelated(index, marks));
  return found?.name;
}

/** A fork or a mirror has another address. A shallow clone or a fresh copy has no common commit. */
export function isRelated(index: RepositoryIndex, { commits, blobs }: CheckoutMarks): boolean {
  const known = marksOf(index);
  if (commits.some((commit) => known.has(commit))) return true;
  return blobs.filter((blob) => known.has(blob)).length > blobs.length * SHARED_FILES;
}

export function holdsCommit(index: RepositoryIndex, commit: string): boolean {
  return marksOf(index).has(shortMark(commit));
}

const marksOf = remembered(({ commit, history, files }: RepositoryIndex): Set<string> => {
  const commits = Array.from({ length: history.length }, (_, position) => history.id(position));
  return new Set([commit ?? "", ...commits, ...files.map(({ blob }) => blob)].map(shortMark));
});
