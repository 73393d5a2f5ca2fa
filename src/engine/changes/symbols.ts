import type { SymbolChange } from "../../model/changes.js";
import type { Definition } from "../../model/facts.js";
import { fullNameOf } from "../symbols/uses.js";
import type { ChangedFile } from "./files.js";
import { fileOf, type States } from "./states.js";

export function symbolChanges(states: States, files: readonly ChangedFile[]): SymbolChange[] {
  return files.flatMap((file) => {
    const byName = (side: keyof States): Map<string, Definition> => {
      const id = fileOf(states[side], file[side]);
      const definitions = id === undefined ? [] : states[side].definitions(id);
      return new Map(definitions.map((definition) => [fullNameOf(definition), definition]));
    };
    const [before, after] = [byName("before"), byName("after")];
    return [...new Map([...before, ...after])].flatMap(
      ([symbol, { kind, line }]): SymbolChange[] => {
        const [old, now] = [before.get(symbol), after.get(symbol)];
        if (old?.signature === now?.signature) return [];
        const change_kind = !old ? "added" : !now ? "removed" : "signature_changed";
        const contract_changed = old?.exported ?? false;
        return [{ path: file.path, symbol, kind, line, change_kind, contract_changed }];
      },
    );
  });
}
