// The same answers for a repository outside any workspace.
import type { Impact, References, SymbolImpact } from "../../model/answers.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { impactAmong, symbolImpactAmong } from "./impact.js";
import { Links, type Member } from "./links.js";
import { referencesAmong } from "./references.js";

function askedAlone<Asked extends unknown[], Answer extends { other_repositories?: unknown }>(
  answer: (links: Links, home: Member, ...asked: Asked) => Answer,
): (index: RepositoryIndex, ...asked: Asked) => Omit<Answer, "other_repositories"> {
  return (index, ...asked) => {
    const home: Member = { name: "", branch: null, index };
    const own = answer(new Links([home]), home, ...asked);
    delete own.other_repositories;
    return own;
  };
}

type OfSymbol<Answer> = (index: RepositoryIndex, symbol: string, place?: string) => Answer;

export const impactIn: (index: RepositoryIndex, paths: readonly string[]) => Impact =
  askedAlone(impactAmong);
export const symbolImpactIn: OfSymbol<SymbolImpact> = askedAlone(symbolImpactAmong);
export const referencesIn: OfSymbol<References> = askedAlone(referencesAmong);
