// Three accounts tell what a session has changed: the model's, the hooks' and the pushed code's. A
// change counts while any has it. Each can take back what it said itself, in the weaker ones too.
import { z } from "zod";
import { remembered } from "../../../model/remember.js";
import type {
  Difference,
  Footprint,
  Reporter,
  pushSchema,
} from "../../../protocol/sessions/state.js";
import { changesShape, namesIn } from "../../governance/violations.js";
import type { Contents } from "./contents.js";
import { NO_FOOTPRINT } from "./footprint.js";

/** How the head of a branch differs from its merge base. */
export interface Push extends z.infer<typeof pushSchema> {
  readonly changes: Footprint;
  readonly contents: Contents;
  readonly warnings: readonly string[];
}

interface Accounts {
  readonly footprint: Footprint;
  readonly seen?: Footprint;
  readonly pushes?: readonly Push[];
  readonly gap?: string | undefined;
}

interface Item {
  readonly kind: Difference["kind"] | "symbol" | "name";
  readonly name: string;
  readonly path: string | undefined;
}

const MAX_DIFFERENCES = 500;

export function changesOf(accounts: Accounts): Footprint {
  return sumOf([...(accounts.pushes ?? []).map(({ changes }) => changes), reportedBy(accounts)]);
}

export function gapsOf({ gap, pushes = [] }: Accounts): string[] {
  const gaps = new Set([...(gap ? [gap] : []), ...pushes.flatMap(({ warnings }) => warnings)]);
  return [...gaps].map((why) => `The change is not fully checked against the rules. ${why}`);
}

export function isSameBranch(left: Push, right: Push): boolean {
  return left.repository === right.repository && left.branch === right.branch;
}

/** Without the pushes, which hold the work of all who share the branch. */
export function reportedBy({ footprint, seen = NO_FOOTPRINT }: Accounts): Footprint {
  return sumOf([footprint, seen]);
}

export function keeping(footprint: Footprint, keeps: (item: Item) => boolean): Footprint {
  const { files, symbols, dependencies, imports = [], names, secrets = [] } = footprint;
  return {
    files: files.filter(({ path }) => keeps({ kind: "file", name: path, path })),
    symbols: symbols.filter((each) =>
      keeps({
        kind: changesShape(each) ? "contract" : "symbol",
        name: each.symbol,
        path: each.path,
      }),
    ),
    dependencies: dependencies.filter(({ name, manifest_path: path }) =>
      keeps({ kind: "dependency", name, path }),
    ),
    imports: imports.filter(({ name, path }) => keeps({ kind: "import", name, path })),
    ...(names && { names: names.filter(({ name, path }) => keeps({ kind: "name", name, path })) }),
    secrets: secrets.filter(({ path }) => keeps({ kind: "secret", name: path, path })),
  };
}

function keyOf({ kind, name, path }: Item): string {
  return `${kind}\0${name}\0${path ?? ""}`;
}

function itemsOf(footprint: Footprint): Item[] {
  const items: Item[] = [];
  keeping(footprint, (item) => items.push(item) === 0);
  return items;
}

/** A model may name a symbol or a dependency without its path. */
function finderIn(footprint: Footprint): (item: Item) => boolean {
  const items = itemsOf(footprint);
  const keys = new Set(items.map(keyOf));
  const nameOf = (item: Item): string => keyOf({ ...item, path: undefined });
  const names = new Set(items.map(nameOf));
  return (item) =>
    item.path === undefined
      ? names.has(nameOf(item))
      : keys.has(keyOf(item)) || keys.has(nameOf(item));
}

/** Where several have an item, the last one's word on it stands. */
export function sumOf(footprints: readonly Footprint[]): Footprint {
  const [first = NO_FOOTPRINT, ...more] = footprints.filter((each) =>
    Object.values(each).some((list) => list?.length),
  );
  return more.reduce((sum, next) => addingTo(sum)(next), first);
}

/** One call asks for a session's changes many times, and a footprint never changes. */
const addingTo = remembered((sum: Footprint) =>
  remembered((next: Footprint): Footprint => {
    const keys = new Set(itemsOf(next).map(keyOf));
    const rest = keeping(sum, (item) => !keys.has(keyOf(item)));
    return {
      files: [...rest.files, ...next.files],
      symbols: [...rest.symbols, ...next.symbols],
      dependencies: [...rest.dependencies, ...next.dependencies],
      imports: [...rest.imports!, ...(next.imports ?? [])],
      names: [...namesIn(rest), ...namesIn(next)],
      secrets: [...rest.secrets!, ...(next.secrets ?? [])],
    };
  }),
);

/** Tells the items that a stronger account had and has no more, with all that was in such a file. */
export function undoneBetween(before: Footprint, after: Footprint): (item: Item) => boolean {
  const [was, is] = [finderIn(before), finderIn(after)];
  const isGone = (item: Item): boolean => was(item) && !is(item);
  return (item) =>
    isGone(item) ||
    isGone({ kind: "file", name: item.path ?? "", path: item.path }) ||
    (item.kind === "symbol" && isGone({ ...item, kind: "name" }));
}

/** The parts of the change that one account has and another lacks. What was not owned up to is first. */
export function differencesIn(
  accounts: Accounts & { readonly reports: Readonly<Record<Reporter, number>> },
): Difference[] {
  const { footprint, seen, pushes = [], reports } = accounts;
  const isLeftToHooks = reports.model === 0 && seen !== undefined;
  const inModel = isLeftToHooks ? undefined : finderIn(footprint);
  const inHooks = seen && finderIn(seen);
  const inPushes =
    pushes.length > 0 ? finderIn(sumOf(pushes.map(({ changes }) => changes))) : undefined;
  const rank = ({ by_model, by_hooks, kind }: Difference): number =>
    2 * Number(by_model ?? by_hooks) + Number(kind === "file");
  return itemsOf(changesOf(accounts))
    .flatMap((item): Difference[] => {
      const { kind, name, path = null } = item;
      if (kind === "symbol" || kind === "name") return [];
      // A model has no way to report these.
      const by_model = kind === "import" || kind === "secret" ? null : (inModel?.(item) ?? null);
      const says = {
        by_model,
        by_hooks: inHooks?.(item) ?? null,
        pushed: inPushes?.(item) ?? null,
      };
      return Object.values(says).includes(false) ? [{ kind, name, path, ...says }] : [];
    })
    .sort((left, right) => rank(left) - rank(right))
    .slice(0, MAX_DIFFERENCES);
}
