// A comparison in the words of a report, for the hooks and the worker alike.
import type { AddedName, Comparison, SymbolChange } from "../../model/changes.js";
import { nameMatcher } from "../../model/patterns.js";
import { clipped } from "../../model/wording.js";
import type { ChangedSymbol } from "./inputs.js";
import type { Footprint } from "./state.js";

const KINDS: readonly ChangedSymbol["kind"][] = [
  "class",
  "interface",
  "function",
  "method",
  "type",
  "module",
];
const LONGEST_NAME = 500;
const LONGEST_DETAIL = 1_000;

/** What a change newly defines or uses. */
export function namesAdded({ symbols, names_used }: Comparison): AddedName[] {
  const defined = symbols.flatMap(({ symbol, change_kind, renamed_to, path, line }) => {
    const name = change_kind === "added" ? symbol : renamed_to;
    return name === undefined ? [] : { name, path, line };
  });
  return [...defined, ...names_used];
}

/** Of the many names that new lines use, only those on a do-not-use list are kept. */
export function footprintOf(change: Comparison, doNotUse: readonly string[]): Required<Footprint> {
  const isListed = doNotUse.length > 0 ? nameMatcher(doNotUse) : (): boolean => false;
  const short = ({ name, path }: AddedName): AddedName => ({
    name: clipped(name, LONGEST_NAME),
    path,
  });
  return {
    files: [...change.files],
    symbols: change.symbols.map(asReported),
    dependencies: change.dependencies_added
      .map(short)
      .map(({ name, path }) => ({ name, manifest_path: path })),
    imports: change.imports_added.map(short),
    names: namesAdded(change)
      .filter(({ name }) => isListed(name))
      .map(short),
    secrets: [...change.secrets_added],
  };
}

/** In a report, any removal or new signature is a change of contract. */
function asReported(change: SymbolChange): ChangedSymbol {
  const { symbol, path, change_kind, contract_changed, contract_detail } = change;
  return {
    symbol: clipped(symbol, LONGEST_NAME),
    kind: change.kind === "route" ? "endpoint" : KINDS.find((kind) => kind === change.kind),
    path,
    change_kind: contract_changed || change_kind === "added" ? change_kind : "modified",
    contract_changed,
    contract_detail: contract_detail && clipped(contract_detail, LONGEST_DETAIL),
  };
}
