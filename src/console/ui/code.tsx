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

export function CodeList(props: {
  items: readonly string[];
  /** How many to show. The rest are counted. */
  most?: number;
  /** How many there are, when `items` is only their start. */
  total?: number;
}): ReactNode {
  const { items, most, total = items.length } = props;
  const shown = items.slice(0, most);
  if (total === 0) return null;
  return (
    <span className="codes">
      {shown.map((item, position) => (
        <code key={position}>{breakable(item)}</code>
      ))}
      {total > shown.length && <small>and {total - shown.length} more</small>}
    </span>
  );
}

/** Sets what stands between backticks or fences as code. No other markup is read. */
export function Prose({ text }: { text: string }): ReactNode {
  const blocks = text.split(/\n?^```\w*\n([^]*?)\n```$\n?/m);
  return (
    <span className="prose-text">
      {blocks.map((block, position) =>
        position % 2 === 0 ? (
          <Fragment key={position}>{withInlineCode(block)}</Fragment>
        ) : (
          <code key={position} className="block">
            {block}
          </code>
        ),
      )}
    </span>
  );
}

function withInlineCode(text: string): ReactNode {
  return text
    .split(/`([^`\n]+)`/)
    .map((piece, position) =>
      position % 2 === 0 ? piece : <code key={position}>{breakable(piece)}</code>,
    );
}
