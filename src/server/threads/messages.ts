import type { NamedRepository } from "../../engine/selection/selection.js";
import type { Segment } from "../../engine/snapshot/segment.js";
import type { SnapshotId } from "../../engine/snapshot/snapshot.js";
import { type ErrorCode, MadebookError, messageOf } from "../../model/errors.js";
import type { Warning } from "../../model/warnings.js";
import { Refusal, type RefusalKind } from "../../platform/control/refusal.js";

export interface Order {
  readonly kind: "compute";
  readonly job: number;
  readonly computation: string;
  readonly input: unknown;
  readonly repositories: readonly (Omit<NamedRepository, "index"> & { index: SnapshotId })[];
  readonly warnings: readonly Warning[];
  /** Those that the thread lacks. Their parts lie in shared memory, and are not copied. */
  readonly segments: readonly Pick<Segment, "id" | "header" | "parts">[];
}

export type ToThread =
  | Order
  | { readonly kind: "texts"; readonly read: number; readonly outcome: Outcome }
  | { readonly kind: "forget"; readonly snapshots: SnapshotId[]; readonly segments: string[] };

export type FromThread =
  | { readonly kind: "done"; readonly job: number; readonly outcome: Outcome }
  | {
      readonly kind: "read";
      readonly job: number;
      readonly read: number;
      /** Its position in the order. */
      readonly repository: number;
      readonly paths: readonly string[];
    };

/** An error loses its class and its fields between threads. */
export type Outcome =
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "error"; readonly code: ErrorCode; readonly message: string }
  | ({ readonly kind: "refusal"; readonly refusal: RefusalKind } & Pick<
      Refusal,
      "message" | "members"
    >)
  | { readonly kind: "bug"; readonly error: Error };

export async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { kind: "value", value: await work() };
  } catch (error) {
    const message = messageOf(error);
    if (error instanceof MadebookError) return { kind: "error", code: error.code, message };
    if (error instanceof Refusal) {
      return { kind: "refusal", refusal: error.kind, message, members: error.members };
    }
    const stack = error instanceof Error ? error.stack : undefined;
    return { kind: "bug", error: Object.assign(new Error(message), { stack }) };
  }
}

export function valueOf(outcome: Outcome): unknown {
  switch (outcome.kind) {
    case "value":
      return outcome.value;
    case "error":
      throw new MadebookError(outcome.code, outcome.message);
    case "refusal":
      throw new Refusal(outcome.refusal, outcome.message, outcome.members);
    case "bug":
      throw outcome.error;
  }
}
