import { Fragment, type ReactNode } from "react";

/** Lets a line break after a slash, in preference to the middle of a name. */
function breakable(path: string): ReactNode {
  return path.split(/(?<=\/)/).map((step, position) => (
    <Fragment key={position}>
      {step}
      <wbr />
    </Fragment>
  ));
}

export function FilePath({ path }: { path: string }): ReactNode {
  const name = path.lastIndexOf("/") + 1;
  return (
    <code>
      <span className="muted">{breakable(path.slice(0, name))}</span>
      {path.slice(name)}
    </code>
  );
}

export function CodeList({ items }: { items: readonly string[] }): ReactNode {
  return (
    <span className="codes">
      {items.map((item, position) => (
        <code key={position}>{breakable(item)}</code>
      ))}
    </span>
  );
}

/** Sets what stands between backticks as code. No other markup is read. */
export function Prose({ text }: { text: string }): ReactNode {
  // Inside a fenced block, a backtick belongs to the code.
  if (text.includes("```")) return <pre>{text}</pre>;
  const pieces = text.split(/`([^`\n]+)`/);
  return (
    <span className="prose-text">
      {pieces.map((piece, position) =>
        position % 2 === 0 ? piece : <code key={position}>{breakable(piece)}</code>,
      )}
    </span>
  );
}
