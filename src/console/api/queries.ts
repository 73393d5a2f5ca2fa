import {
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  type UseMutationResult,
  useQuery,
} from "@tanstack/react-query";
import {
  ApiError,
  type CallOptions,
  listAll,
  type CallArguments,
  listPage,
} from "../../protocol/client.js";
import type { Endpoint, ReplyOf, ListField, ItemOf } from "../../protocol/endpoints.js";
import { connection, forgetToken, send } from "./connection.js";

/** For what agents and workers change while a person watches. */
export const LIVE = 2_000;
/** For what changes with a push, or by another person's hand. */
export const SLOW = 10_000;

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error) {
      if (error instanceof ApiError && error.status === 401) signOut(error.message);
    },
  }),
  defaultOptions: {
    // A server on this machine answers even when the browser believes that it is offline.
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

const memory = new Map<string, unknown>();

/** A value that outlives its page, and a way to replace it. */
export function remembered<Value>(key: string): [Value | undefined, (value: Value) => void] {
  return [memory.get(key) as Value | undefined, (value) => memory.set(key, value)];
}

/** Nothing that was read is left for whoever signs in next. */
export function signOut(reason?: string): void {
  forgetToken(reason);
  queryClient.clear();
  memory.clear();
}

export interface Loading<Data> {
  readonly data: Data | undefined;
  readonly error: Error | null;
}

export interface Pages<Item> extends Loading<Item[]> {
  /** Undefined once the last page is in. */
  readonly loadMore: (() => void) | undefined;
}

/** `every` is the milliseconds between refreshes. They rest in a hidden tab, unless `inBackground`. */
type ReadArguments<At extends Endpoint> = CallArguments<
  At,
  CallOptions & { readonly every?: number; readonly inBackground?: boolean }
>;

/** The address names nothing, and asking again will not change that: no id is used twice. */
export function isGone(error: Error | null): boolean {
  return error instanceof ApiError && [400, 404].includes(error.status);
}

export function useRead<At extends Endpoint>(
  endpoint: At,
  ...request: ReadArguments<At>
): Loading<ReplyOf<At>> {
  return useQuery({
    queryKey: [endpoint, request],
    queryFn: () => send(endpoint, ...(request as CallArguments<At>)),
    refetchInterval: ({ state }) =>
      endpoint.endsWith("/:id") && isGone(state.error) ? false : request[0]?.every,
    refetchIntervalInBackground: request[0]?.inBackground ?? false,
  });
}

export function useList<At extends Endpoint, Field extends ListField<At>>(
  endpoint: At,
  field: Field,
  ...request: ReadArguments<At>
): Loading<ItemOf<At, Field>[]> {
  return useQuery({
    queryKey: [endpoint, request, "all"],
    queryFn: () => listAll(connection(), endpoint, field, ...(request as CallArguments<At>)),
    refetchInterval: request[0]?.every,
  });
}

/** For a list that can grow without end. */
export function usePages<At extends Endpoint, Field extends ListField<At>>(
  endpoint: At,
  field: Field,
  ...request: ReadArguments<At>
): Pages<ItemOf<At, Field>> {
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [endpoint, request, "pages"],
    queryFn: ({ pageParam: cursor }) =>
      listPage(connection(), endpoint, field, cursor, ...(request as CallArguments<At>)),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page.next,
    refetchInterval: request[0]?.every,
  });
  return {
    data: data?.pages.flatMap((page) => page.items),
    error,
    loadMore: hasNextPage ? () => void fetchNextPage() : undefined,
  };
}

/** Whatever is shown is read again afterwards; after a refusal too, which often means it is old. */
export function useChange<Input, Result>(
  change: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  return useMutation({
    mutationFn: change,
    onSettled: () => void queryClient.invalidateQueries(),
  });
}
