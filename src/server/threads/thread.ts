// The inside of one thread of the pool. It holds what it has decoded until it is told to forget it.
import type { MessagePort } from "node:worker_threads";
import type { TextReader } from "../../engine/section/pipeline.js";
import { Segment } from "../../engine/snapshot/segment.js";
import { segmentIdsOf, Snapshot, type SnapshotId } from "../../engine/snapshot/snapshot.js";
import type { Computation } from "../../workspace/repositories/computation.js";
import {
  type FromThread,
  type Order,
  type Outcome,
  outcomeOf,
  type ToThread,
  valueOf,
} from "./messages.js";
import { reclaimAfter } from "./reclaim.js";

export function answerOrders(
  port: MessagePort,
  computations: Readonly<Record<string, Computation<never, unknown>>>,
): void {
  const segments = new Map<string, Segment>();
  const snapshots = new Map<SnapshotId, Snapshot>();
  const reads = new Map<number, (outcome: Outcome) => void>();
  let lastRead = 0;
  const send = (message: FromThread): void => port.postMessage(message);

  function snapshotOf(id: SnapshotId): Snapshot {
    if (!snapshots.has(id)) {
      snapshots.set(id, new Snapshot(segmentIdsOf(id).map((segment) => segments.get(segment)!)));
    }
    return snapshots.get(id)!;
  }

  async function compute({ job, computation, input, warnings, ...order }: Order): Promise<void> {
    for (const { id, header, parts } of order.segments)
      segments.set(id, new Segment(id, header, parts));
    const repositories = order.repositories.map((each) => ({
      ...each,
      index: snapshotOf(each.index),
    }));
    const readTexts: TextReader = async (asked, paths) => {
      const read = ++lastRead;
      const repository = repositories.findIndex(({ name }) => name === asked.name);
      send({ kind: "read", job, read, repository, paths });
      const outcome = await new Promise<Outcome>((resolve) => reads.set(read, resolve));
      reads.delete(read);
      return valueOf(outcome) as ReadonlyMap<string, string>;
    };
    const outcome = await outcomeOf(() =>
      computations[computation]!({ repositories, warnings }, input as never, readTexts),
    );
    send({ kind: "done", job, outcome });
  }

  // Whatever else fails here ends the thread, and the pool then knows that it holds nothing.
  port.on("message", (message: ToThread) => {
    switch (message.kind) {
      case "compute":
        return void compute(message);
      case "texts":
        return reads.get(message.read)!(message.outcome);
      case "forget":
        for (const id of message.snapshots) snapshots.delete(id);
        for (const id of message.segments) {
          reclaimAfter(segments.get(id)!.bytes);
          segments.delete(id);
        }
    }
  });
}
