import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { z } from "zod";
import type { Forge } from "../../../protocol/repository.js";
import type { PullRequestEvent } from "../pull-request.js";
import type { CiResult } from "../statuses/ci-results.js";

export interface PushedBranch {
  readonly name: string;
  /** Null when the branch was deleted. */
  readonly tip: string | null;
}

export type ForgeEvent =
  | { readonly kind: "push"; readonly branches: readonly PushedBranch[] }
  | { readonly kind: "pull-request"; readonly pullRequest: PullRequestEvent }
  /** A merge queue waits for the pull request's statuses on a commit of its own. */
  | { readonly kind: "merge-group"; readonly number: number; readonly commit: string }
  | { readonly kind: "ci"; readonly results: readonly CiResult[]; readonly pipeline?: Pipeline }
  | { readonly kind: "other" };

/** On GitLab. */
export interface Pipeline {
  readonly id: number;
  readonly commit: string;
  /** Of the merge request, if it runs for one. */
  readonly number: number | null;
}

/** Gives the JSON at a path of the forge's API. */
export type Get = (path: string) => Promise<unknown>;

export const OTHER_EVENT: ForgeEvent = { kind: "other" };

/** One forge's way of delivering events, and of being asked for them. */
export interface WebhookFormat {
  readonly forge: Forge;
  readonly eventHeader: string;
  readonly idHeaders: readonly string[];
  isSigned(delivery: Delivery, secret: string): boolean;
  /** Throws when the payload is not of the shape that the event promises. */
  read(event: string, payload: unknown): ForgeEvent;
  /** The repository's path, where its address does not tell it. */
  pathIn?(payload: unknown): string | undefined;
  /** The pull requests that changed last, for the deliveries that get lost. */
  listPullRequests(get: Get, repository: string): Promise<PullRequestEvent[]>;
  headPipeline?(get: Get, repository: string, number: number): Promise<Pipeline | undefined>;
  /** The last result of each check. */
  listResults(get: Get, repository: string, commit: string): Promise<CiResult[]>;
}

export class Delivery {
  constructor(
    private readonly headers: IncomingHttpHeaders,
    readonly bytes: Buffer,
  ) {}

  header(name: string): string | undefined {
    return this.headers[name]?.toString();
  }

  /** GitHub and Gitea can wrap the JSON in a form. */
  json(): string {
    const text = legacyHookDecode(this.bytes);
    return text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text;
  }
}

export function hmac(key: string | Buffer, content: string | Buffer): Buffer {
  return createHmac("sha256", key).update(content).digest();
}

/** Takes the same time wherever the two differ. */
export function matches(given: string | undefined, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(expected));
}

/** A push of a tag names no branch. An id of zeros marks a deletion. */
export function pushOf(ref: string, after: string | null | undefined): ForgeEvent {
  const name = /^refs\/heads\/(.+)/s.exec(ref)?.[1];
  if (name === undefined) return OTHER_EVENT;
  return { kind: "push", branches: [{ name, tip: after && /[^0]/.test(after) ? after : null }] };
}

export const commitId = z.string().regex(/^[0-9a-f]{7,64}$/i);
export const pullRequestNumber = z.int32().positive();
export const optionalNumber = z.int().nullable().catch(null);
export const optionalText = z.string().nullable().catch(null);
export const optionalTime = optionalText.transform((text) => {
  const time = new Date(text ?? Number.NaN);
  return Number.isNaN(time.getTime()) ? null : time.toISOString();
});

/** One entry of another shape, such as a pull request without commits, does not spoil a list. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .transform((all) =>
      all.map((each) => item.safeParse(each).data).filter((each) => each !== undefined),
    );
}
