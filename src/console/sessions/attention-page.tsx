import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { counted } from "../../model/wording.js";
import type { ReplyOf } from "../../protocol/endpoints.js";
import type { AttentionItem } from "../../protocol/sessions/oversight.js";
import { LIVE, SLOW, useList, type Loading, useRead } from "../api/queries.js";
import { DraftCards } from "../records/draft-cards.js";
import { isDraft, useRules } from "../records/drafts.js";
import { useWorkspaceId } from "../shell/place.js";
import { Empty, Page } from "../ui/layout.js";
import { Loaded } from "../ui/status.js";
import { Item } from "./attention-item.js";

const keyOf = ({ kind, id }: AttentionItem): string => `${kind} ${id}`;

/** It is kept current in a hidden tab too, whose title shows it. */
export function useAttentionCount(): Loading<ReplyOf<"GET /workspaces/:id/attention">> {
  const request = { id: useWorkspaceId(), query: { limit: 1 }, every: LIVE, inBackground: true };
  return useRead("GET /workspaces/:id/attention", request);
}

export function AttentionPage(): ReactNode {
  const id = useWorkspaceId();
  const queue = useList("GET /workspaces/:id/attention", "items", { id, every: LIVE });
  const rules = useRules();
  const undelivered = useAttentionCount().data?.notification_error;
  const brain = useBrainNotices();
  const nothing = rules.data?.some(isDraft) === false && brain.length === 0 && (
    <Empty title="Nothing waits for you">
      Questions, plans and evidence arrive here once you{" "}
      <Link href="/connections">connect an agent</Link>.
    </Empty>
  );
  return (
    <Page
      title="Attention"
      about="All that waits for a person. What holds an agent up comes first."
    >
      {undelivered && (
        <p className="notice warning">Notifications are not being delivered. {undelivered}</p>
      )}
      <Loaded from={queue}>{(items) => <Queue items={items} empty={nothing} />}</Loaded>
      <Loaded from={rules}>{(all) => <DraftCards rules={all} />}</Loaded>
      {brain}
    </Page>
  );
}

function useBrainNotices(): ReactNode[] {
  const request = { id: useWorkspaceId(), every: SLOW };
  const proposals = useList("GET /workspaces/:id/brain/proposals", "proposals", request).data ?? [];
  const entries = useList("GET /workspaces/:id/brain/entries", "entries", request).data ?? [];
  const flagged = entries.filter(
    ({ flag, repository_removed }) => flag !== null && !repository_removed,
  );
  return [
    flagged.length > 0 && (
      <p key="flagged" className="notice warning">
        The code no longer bears out{" "}
        <Link href="/brain/confirmed">
          {counted(flagged.length, "confirmed entry", "confirmed entries")}
        </Link>{" "}
        of the brain.
      </p>
    ),
    proposals.length > 0 && (
      <p key="proposals" className="notice busy">
        The brain has <Link href="/brain">{counted(proposals.length, "proposal")}</Link> to confirm
        or reject.
      </p>
    ),
  ].filter(Boolean);
}

/** An item that is being answered stays, with what was typed or refused, when someone else settles it first. */
function Queue({ items, empty }: { items: readonly AttentionItem[]; empty: ReactNode }): ReactNode {
  const [held, setHeld] = useState<readonly AttentionItem[]>([]);
  const besides = (all: readonly AttentionItem[], item: AttentionItem): AttentionItem[] =>
    all.filter((each) => keyOf(each) !== keyOf(item));
  const hold = (item: AttentionItem): void => setHeld((all) => [...besides(all, item), item]);
  const waiting = new Set(items.map(keyOf));
  const shown = [...held.filter((item) => !waiting.has(keyOf(item))), ...items];
  if (shown.length === 0) return empty;
  return shown.map((item) => (
    <div
      key={keyOf(item)}
      onInput={() => hold(item)}
      onClickCapture={({ target }) =>
        (item.session ?? item.pull_request) && (target as Element).closest("button") && hold(item)
      }
    >
      <Item
        item={item}
        hasLeftQueue={!waiting.has(keyOf(item))}
        onDone={() => setHeld((all) => besides(all, item))}
      />
    </div>
  ));
}
