import type { ReactNode } from "react";
import { nameOf } from "../../model/paths.js";
import { send } from "../api/connection.js";
import { useList, useRead } from "../api/queries.js";
import type { VersionedRecord } from "../api/replies.js";
import { FormDialog } from "../forms/form.js";
import { Empty } from "../ui/layout.js";
import { Loaded } from "../ui/status.js";
import type { RecordKind } from "./kinds.js";
import { RecordCard, saveButtons } from "./record-card.js";

interface RecordsProps {
  readonly kind: RecordKind;
  readonly path: string;
}

export function NewRecord({ kind, path }: RecordsProps): ReactNode {
  return (
    <FormDialog
      label={`New ${kind.noun}`}
      look="primary"
      fields={kind.fields}
      submits={saveButtons((body) => send("POST", path, body))}
    />
  );
}

export function RecordList(
  props: RecordsProps & {
    readOnly?: boolean;
    more?: (record: VersionedRecord, path: string) => ReactNode;
  },
): ReactNode {
  const { kind, path, readOnly, more } = props;
  const plural = nameOf(path);
  const card = (record: VersionedRecord): ReactNode => (
    <RecordCard
      key={record.key}
      kind={kind}
      record={record}
      path={`${path}/${record.key}`}
      readOnly={readOnly}
    >
      {more?.(record, `${path}/${record.key}`)}
    </RecordCard>
  );
  return (
    <Loaded from={useList<VersionedRecord>(path, plural)}>
      {(records) =>
        records.length > 0 ? (
          records.map(card)
        ) : (
          <Empty title={`No ${plural} yet`}>{kind.advice}</Empty>
        )
      }
    </Loaded>
  );
}

/** A workspace's only record of its kind. */
export function SingleRecord({ kind, path }: RecordsProps): ReactNode {
  const newest = useRead<{ versions: VersionedRecord[] }>(`${path}/versions`, {
    query: { limit: 1 },
  });
  return (
    <Loaded from={newest}>
      {({ versions: [record] }) => <RecordCard kind={kind} record={record} path={path} />}
    </Loaded>
  );
}
