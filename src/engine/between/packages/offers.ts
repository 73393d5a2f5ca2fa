// What a repository publishes, and what it wants of others.
import { familyOf } from "../../../model/languages.js";
import { remembered } from "../../../model/remember.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import { RecordingView } from "../../indexing/recording-view.js";
import { CARGO } from "./cargo.js";
import type { Ecosystem, Published } from "./ecosystem.js";
import { GO } from "./go.js";
import { MAVEN } from "./maven.js";
import { NPM } from "./npm.js";
import { PYTHON } from "./python.js";

const ECOSYSTEMS: readonly Ecosystem[] = [NPM, PYTHON, GO, CARGO, MAVEN];

export interface Offer extends Published {
  readonly ecosystem: Ecosystem["id"];
}

/** Plain values, which keep no index alive. */
export interface Packages {
  readonly offers: readonly Offer[];
  readonly wanted: ReadonlySet<string>;
  /** The names of the offers. */
  readonly own: ReadonlySet<string>;
}

const keyIn = (ecosystem: string, key: string): string => `${ecosystem} ${key}`;

export function ecosystemOf({ ecosystem }: Offer): Ecosystem {
  return ECOSYSTEMS.find(({ id }) => id === ecosystem)!;
}

export const packagesOf = remembered((index: RepositoryIndex): Packages => {
  const view = new RecordingView(index);
  const offers = ECOSYSTEMS.flatMap((ecosystem) =>
    ecosystem.published(index, view).map((found) => ({ ...found, ecosystem: ecosystem.id })),
  );
  const wanted = new Set(
    ECOSYSTEMS.flatMap((each) => each.required(index, view).map((key) => keyIn(each.id, key))),
  );
  const byFamily = new Map(ECOSYSTEMS.map((each) => [each.family, each]));
  index.files.forEach(({ language, origin }, file) => {
    const ecosystem = byFamily.get(familyOf(language));
    if (ecosystem === undefined || origin === "vendored") return;
    for (const { specifier, reason } of index.unresolved(file))
      if (reason === "unknown-package")
        for (const key of ecosystem.keysOf(specifier)) wanted.add(keyIn(ecosystem.id, key));
  });
  return {
    offers,
    wanted,
    own: new Set(offers.map(({ ecosystem, name }) => keyIn(ecosystem, name))),
  };
});

/** Those of the provider's packages that the consumer may import. What it publishes itself is its own. */
export function offersTo({ wanted, own }: Packages, provider: Packages): Offer[] {
  return provider.offers.filter(
    ({ ecosystem, name, keys }) =>
      keys.some((key) => wanted.has(keyIn(ecosystem, key))) && !own.has(keyIn(ecosystem, name)),
  );
}
