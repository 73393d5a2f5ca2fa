import type { NamedRepository } from "../../../engine/selection/selection.js";
import { quoteSome, quote } from "../../../model/wording.js";
import { DIMENSIONS, type Health } from "../../../protocol/sessions/state.js";
import type { RecordStamp, RepositoryStamp } from "../../brief/brief.js";

type Dimension = (typeof DIMENSIONS)[number];
type RecordDimension = Exclude<Dimension, "repository">;

/** The versions that apply to a session's task, whether or not the brief had room for them. */
export type RuleStamps = Readonly<
  Record<RecordDimension, readonly (RecordStamp & { readonly approved: boolean })[]>
>;

export interface Stamps extends RuleStamps {
  readonly repositories: readonly RepositoryStamp[];
}

interface Present extends RuleStamps {
  readonly repositories: readonly NamedRepository[];
  /** The session's own push is no news to it. */
  readonly ownCommit: string | null;
}

export const NOT_BRIEFED: Health = {
  verdict: "not_briefed",
  rebrief_recommended: true,
  dimensions: byDimension(() => ({ status: "unknown" })),
};

/** Compares what a session was briefed on with what is in force now. */
export function contextHealth(briefed: Stamps, present: Present): Health {
  const dimensions = byDimension((dimension) => {
    const detail =
      dimension === "repository"
        ? repositoryDrift(briefed.repositories, present)
        : recordDrift(dimension, briefed[dimension], present[dimension]);
    return detail === undefined ? { status: "current" } : { status: "drifted", detail };
  });
  const hasDrifted = Object.values(dimensions).some(({ status }) => status === "drifted");
  return {
    verdict: hasDrifted ? "drifted" : "current",
    rebrief_recommended: hasDrifted,
    dimensions,
  };
}

export function driftIn(health: Health): string[] {
  return Object.values(health.dimensions).flatMap(({ detail }) => detail ?? []);
}

function byDimension(
  assess: (dimension: Dimension) => Health["dimensions"][Dimension],
): Health["dimensions"] {
  const entries = DIMENSIONS.map((dimension) => [dimension, assess(dimension)]);
  return Object.fromEntries(entries) as Health["dimensions"];
}

function recordDrift(
  dimension: RecordDimension,
  then: RuleStamps[RecordDimension],
  now: RuleStamps[RecordDimension],
): string | undefined {
  const edition = ({ id, version, approved }: (typeof then)[number]): string =>
    `${id} ${version} ${approved}`;
  const [before, after] = [new Set(then.map(edition)), new Set(now.map(edition))];
  const changed = [...then, ...now]
    .filter((stamp) => !before.has(edition(stamp)) || !after.has(edition(stamp)))
    .map((stamp) => stamp.key);
  if (changed.length === 0) return undefined;
  const isSingle = dimension === "constitution" || dimension === "mission";
  const which = isSingle ? "" : `: ${quoteSome([...new Set(changed)])}`;
  return `The ${dimension} changed since the brief${which}.`;
}

function repositoryDrift(stamps: readonly RepositoryStamp[], present: Present): string | undefined {
  const sentences = present.repositories.flatMap(({ name, index, isWorkingTree }) => {
    const stamp = stamps.find((each) => each.name === name);
    if (stamp === undefined) return [`${quote(name)} has been indexed since the brief.`];
    const isOwn = present.ownCommit && index.commit?.startsWith(present.ownCommit);
    if (index.commit === stamp.commit || isOwn) return [];
    const changed = stamp.files
      .filter(({ path, blob }) => index.files[index.fileAt(path) ?? -1]?.blob !== blob)
      .map(({ path }) => path);
    if (changed.length === 0) return [];
    const cause = isWorkingTree ? "A commit or a checkout in" : "A push to";
    return [`${cause} ${quote(name)} changed files in the brief: ${quoteSome(changed)}.`];
  });
  return sentences.length > 0 ? sentences.join(" ") : undefined;
}
