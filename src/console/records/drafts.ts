import { type Loading, useList, useRead } from "../api/queries.js";
import type { VersionedRecord } from "../api/replies.js";
import { usePlace } from "../shell/place.js";
import { CONSTITUTION, MISSION, POLICY, type RecordKind, SKILL } from "./kinds.js";

const REFRESH = { every: 10_000 };

export interface Draft {
  readonly kind: RecordKind;
  readonly record: VersionedRecord;
  readonly path: string;
}

function useStanding(kind: RecordKind, plural: string): Loading<Draft[]> {
  const path = `${usePlace().api}/${plural}`;
  const { data, error } = useList<VersionedRecord>(path, plural, REFRESH);
  return { data: data?.map((record) => ({ kind, record, path: `${path}/${record.key}` })), error };
}

function useConstitution(): Loading<Draft[]> {
  const path = `${usePlace().api}/constitution`;
  const { data, error } = useRead<{ versions: VersionedRecord[] }>(`${path}/versions`, {
    query: { limit: 1 },
    ...REFRESH,
  });
  return { data: data?.versions.map((record) => ({ kind: CONSTITUTION, record, path })), error };
}

/** The workspace's rules that wait for approval. The attention queue itself lists the decisions. */
export function useDrafts(): Loading<Draft[]> {
  const kinds = [
    useStanding(MISSION, "missions"),
    useStanding(POLICY, "policies"),
    useStanding(SKILL, "skills"),
    useConstitution(),
  ];
  const drafts = kinds.flatMap(({ data = [] }) => data.filter(isDraft));
  return {
    data: kinds.every(({ data }) => data !== undefined) ? drafts : undefined,
    error: kinds.find(({ error }) => error)?.error ?? null,
  };
}

function isDraft({ record }: Draft): boolean {
  return record.status === "draft";
}
