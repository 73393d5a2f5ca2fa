import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { BrainEntry } from "../../protocol/rules/brain-entry.js";
import { BRAIN_PARTS, type BrainPart, PART_TITLES } from "../../protocol/rules/brain-parts.js";
import { send } from "../api/connection.js";
import { useWorkspaceId } from "../shell/place.js";
import { Action } from "../ui/action.js";
import { Badge } from "../ui/badge.js";
import { FilePath, Prose } from "../ui/code.js";
import { Commit } from "../ui/format.js";

const MOST_SHOWN = 3;

export function byPart<Entry extends BrainEntry>(
  entries: readonly Entry[],
): [BrainPart, Entry[]][] {
  return BRAIN_PARTS.map((part) => [part, entries.filter((entry) => entry.part === part)]);
}

/** The confirmed entry that a proposal would take the place of. */
export function Replaced({ entry }: { entry: BrainEntry | null | undefined }): ReactNode {
  if (!entry) return null;
  return (
    <div className="notice warning stack tight">
      <strong>
        Confirming replaces {entry.author === "person" ? "a person's words" : "this entry"}:
      </strong>
      <div className="typed">
        <Prose text={entry.text} />
      </div>
    </div>
  );
}

export function PolicyOffer({ entry }: { entry: BrainEntry }): ReactNode {
  const address = { id: useWorkspaceId(), proposal: entry.id };
  const [, go] = useLocation();
  if (entry.companion === null) return null;
  const draft = async (): Promise<void> => {
    await send("POST /workspaces/:id/brain/proposals/:proposal/policy", address);
    go("/policies");
  };
  return <Action label="Draft a policy" run={draft} />;
}

/** An entry's words on one side, and its evidence on the other. */
export function EntryRow(props: {
  entry: BrainEntry & { readonly replaced?: BrainEntry | null };
  text: ReactNode;
  actions: ReactNode;
}): ReactNode {
  const { category, folder, flag, resolved, replaced, evidence, repository, repository_removed } =
    props.entry;
  const figures = evidence.map(({ path, line, commit, quote }, position) => (
    <figure key={position} className="evidence">
      <figcaption>
        <FilePath path={`${path}:${line}`} />{" "}
        <span>
          {repository} at <Commit id={commit} />
        </span>
      </figcaption>
      {quote && <pre>{quote}</pre>}
    </figure>
  ));
  return (
    <li className="entry">
      <div className="stack tight">
        <div className="typed">{props.text}</div>
        <Replaced entry={replaced} />
        <div className="row">
          {props.actions}
          {props.entry.status !== "confirmed" && (
            <span className="badge plain">{PART_TITLES[props.entry.part]}</span>
          )}
          {category && <span className="badge plain">{category}</span>}
          {folder && <FilePath path={`${folder}/`} />}
          {flag && !repository_removed && <Badge state={flag} />}
          {resolved && <Badge state="resolved" />}
          {repository_removed && <small>In no brief, since {repository} was removed.</small>}
        </div>
      </div>
      <div className="stack tight">
        {figures.slice(0, MOST_SHOWN)}
        {figures.length > MOST_SHOWN && (
          <details>
            <summary>{figures.length - MOST_SHOWN} more</summary>
            <div className="stack tight">{figures.slice(MOST_SHOWN)}</div>
          </details>
        )}
      </div>
    </li>
  );
}
