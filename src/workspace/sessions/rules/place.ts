// Which of a workspace's repositories a session works in.
import type { NamedRepository } from "../../../engine/selection/selection.js";
import { holdsCommit, isRelated } from "../../repositories/recognize.js";
import type { Session } from "../session.js";
import { reportedBy } from "./accounts.js";

/** By its checkout. A session over plain HTTP shows none, so its base or its files must tell. */
export function repositoryOf(
  session: Session,
  repositories: readonly NamedRepository[],
): string | undefined {
  const { repository, checkoutMarks, baseCommit } = session;
  const only = (fits: (each: NamedRepository) => boolean): string | undefined => {
    const fitting = repositories.filter(fits);
    return fitting.length === 1 ? fitting[0]!.name : undefined;
  };
  if (repository !== undefined) return repository;
  if (checkoutMarks) return only(({ index }) => isRelated(index, checkoutMarks));
  if (repositories.length === 1) return repositories[0]!.name;
  const paths = [...session.namedFiles, ...reportedBy(session).files.map(({ path }) => path)];
  return (
    only(({ index }) => baseCommit !== null && holdsCommit(index, baseCommit)) ??
    only(({ index }) => paths.some((path) => index.fileAt(path) !== undefined))
  );
}

/** Whether a path means the same file to both. Where that cannot be told, it may. */
export function areInOneRepository(
  left: Session,
  right: Session,
  repositories: readonly NamedRepository[],
): boolean {
  const [one, other] = [repositoryOf(left, repositories), repositoryOf(right, repositories)];
  if (one !== undefined && other !== undefined) return one === other;
  // A checkout that was looked at and not recognised is none of the repositories.
  const marks = [left.checkoutMarks, right.checkoutMarks].flatMap((each) =>
    each ? [[...each.remotes, ...each.commits]] : [],
  );
  if (marks.length === 2) return marks[0]!.some((mark) => marks[1]!.includes(mark));
  return marks.length === 0 || one === other;
}
