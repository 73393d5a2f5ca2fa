import type { ReactNode } from "react";
import type { Loading } from "../api/queries.js";

export function Problem({ message }: { message: string | null | undefined }): ReactNode {
  if (!message) return null;
  return (
    <p className="notice bad typed" role="alert">
      {message}
    </p>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }): ReactNode {
  return warnings.map((warning) => (
    <p key={warning} className="notice warning">
      {warning}
    </p>
  ));
}

/** When a refresh fails, what was shown stays, under the reason that it may be old. */
export function Loaded<Data>(props: {
  from: Loading<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error } = props.from;
  return (
    <>
      <Problem message={error?.message} />
      {data !== undefined && props.children(data)}
      {data === undefined && !error && (
        <p className="muted" role="status">
          Loading…
        </p>
      )}
    </>
  );
}
