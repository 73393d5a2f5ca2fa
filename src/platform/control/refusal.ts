export type RefusalKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not-found"
  | "conflict"
  | "too-large"
  | "rate-limited"
  | "busy"
  | "unavailable";

/** A request that the service will not carry out. The caller reads the message and the members. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly kind: RefusalKind,
    message: string,
    readonly members: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }
}

/** Reads the same whether the thing is missing or out of the token's reach. */
export function notFound(thing: string, id: number | string): Refusal {
  return new Refusal("not-found", `There is no ${thing} ${id} that this token can reach.`);
}
