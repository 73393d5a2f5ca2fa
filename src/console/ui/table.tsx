import type { ReactNode } from "react";
import type { Loading, Pages } from "../api/queries.js";
import { Loaded } from "./status.js";

interface TableProps<Row> {
  readonly label: string;
  readonly columns: Readonly<Record<string, (row: Row) => ReactNode>>;
  /** Shown in place of a table without rows. */
  readonly empty?: ReactNode;
}

export function Table<Row extends object>(
  props: TableProps<Row> & { rows: readonly Row[] },
): ReactNode {
  const { label, rows, columns, empty } = props;
  if (rows.length === 0) return empty;
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={"id" in row ? String(row.id) : position}>
              {Object.entries(columns).map(([name, cell]) => (
                <td key={name} data-column={name}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function LoadedTable<Row extends object>({
  from,
  ...table
}: TableProps<Row> & { from: Loading<Row[]> & Partial<Pages<Row>> }): ReactNode {
  return (
    <>
      <Loaded from={from}>{(rows) => <Table {...table} rows={rows} />}</Loaded>
      {from.loadMore && (
        <button type="button" onClick={from.loadMore}>
          Show more
        </button>
      )}
    </>
  );
}
