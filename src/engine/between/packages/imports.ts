// The imports that lead from one repository into another. Each importing file is put to the
// language's own resolver as a guest of the package, with those imports that it cannot resolve at home.
import type { Import, Linkage } from "../../../model/facts.js";
import type { FileId } from "../../../model/files.js";
import { familyOf } from "../../../model/languages.js";
import type { Neighbour } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import { extensionOf, nameOf } from "../../../model/paths.js";
import { remembered, rememberedTogether } from "../../../model/remember.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import { RecordingView } from "../../indexing/recording-view.js";
import type { Language } from "../../languages/language.js";
import { nearestAbove } from "../../languages/nearest.js";
import { parsedLanguage } from "../../languages/registry.js";
import { pathIn } from "../../languages/targets.js";
import { filesWithWord } from "../../symbols/documents.js";
import type { Translation } from "./ecosystem.js";
import { ecosystemOf, type Offer, offersTo, packagesOf } from "./offers.js";

export interface ImportLink extends Neighbour {
  readonly package: string;
  /** Two packages of one name offer the same thing under this, whatever their files are called. */
  readonly identity: string;
}

interface Guest {
  /** Its path in the provider's view. */
  readonly path: string;
  readonly offer: Offer;
  readonly translate: Translation;
  readonly links: readonly ImportLink[];
}

interface Imports {
  /** Of the provider, with the guests in it. */
  readonly view: RecordingView;
  /** By the consumer's file. */
  readonly guests: ReadonlyMap<FileId, readonly Guest[]>;
}

class HostView extends RecordingView {
  readonly guests = new Map<string, Linkage>();

  override linkage(path: string): Linkage {
    return this.guests.get(path) ?? super.linkage(path);
  }
}

export const viewOf = remembered((index: RepositoryIndex) => new RecordingView(index));

/** The files that may import the package, in path order. */
function candidatesFor(consumer: RepositoryIndex, offer: Offer, host: HostView): FileId[] {
  const ecosystem = ecosystemOf(offer);
  const words = ecosystem.words(offer, host, viewOf(consumer));
  const holders = words?.map((word) => filesWithWord(consumer, word.split(/[^\w]+/).at(-1)!));
  const all = holders?.every((files) => files !== undefined)
    ? [...new Set(holders.flatMap((files) => [...files]))].sort((left, right) => left - right)
    : [...consumer.files.keys()];
  return all.filter((file) => {
    const { language, origin } = consumer.files[file]!;
    return familyOf(language) === ecosystem.family && origin !== "vendored";
  });
}

function foreignPart(
  consumer: RepositoryIndex,
  file: FileId,
  language: Language,
  translate: Translation,
): Linkage | undefined {
  const { path } = consumer.files[file]!;
  const { imports, references = [] } = consumer.linkage(file);
  const isAtHome = (found: Import): boolean =>
    language.resolve(path, { imports: [found], declares: [] }, viewOf(consumer)).links.length > 0;
  const foreign = imports.flatMap((found) => {
    const specifier = translate(found.specifier, found.kind === "require");
    return specifier === undefined || isAtHome(found) ? [] : { ...found, specifier };
  });
  const translated = references.map((name) => translate(name, false));
  if (foreign.length === 0 && translated.every((name) => name === undefined)) return undefined;
  return {
    imports: foreign,
    references: translated.map((name, at) => name ?? references[at]!),
    declares: [],
  };
}

function importsOf(consumer: RepositoryIndex, provider: RepositoryIndex): Imports {
  const view = new HostView(provider);
  const guests = new Map<FileId, Guest[]>();
  const published = packagesOf(provider).offers;
  const offers = offersTo(packagesOf(consumer), packagesOf(provider)).filter(
    (offer, at, all) =>
      !ecosystemOf(offer).spansRepository || all[at - 1]?.ecosystem !== offer.ecosystem,
  );
  for (const offer of offers) {
    const ecosystem = ecosystemOf(offer);
    const byFolder = new Map(
      published.flatMap((each) => (each.ecosystem === ecosystem.id ? [[each.folder, each]] : [])),
    );
    const folder = pathIn(offer.folder, ecosystem.guestFolder ? `${ecosystem.guestFolder}/` : "");
    for (const file of candidatesFor(consumer, offer, view)) {
      const importer = consumer.files[file]!;
      const language = parsedLanguage(importer.language);
      if (language === undefined) continue;
      const translate = ecosystem.translation(offer, view, {
        path: importer.path,
        repository: viewOf(consumer),
      });
      // No file's name has a NUL.
      const path = `${folder}\0${file}${extensionOf(importer.path)}`;
      const linkage = foreignPart(consumer, file, language, translate);
      if (linkage === undefined) continue;
      view.guests.set(path, linkage);
      const links = language.resolve(path, linkage, view).links.flatMap(({ to, kind, reach }) => {
        const target = provider.fileAt(to);
        if (
          target === undefined ||
          kind === "same-package" ||
          provider.files[target]!.origin === "vendored"
        )
          return [];
        const name = ecosystem.spansRepository
          ? (nearestAbove(to, byFolder) ?? offer).name
          : offer.name;
        const identity = ecosystem.spansRepository
          ? `${view.linkage(to).module} ${nameOf(to)}`
          : `${ecosystem.id} ${offer.keys[0]!}`;
        return { file: target, kind, reach, package: name, identity };
      });
      if (links.length > 0) append(guests, file, { path, offer, translate, links });
      else view.guests.delete(path);
    }
  }
  return { view, guests };
}

/** Computed once for each pair of snapshots. */
export const importsBetween = rememberedTogether(
  ([consumer, provider]: readonly [RepositoryIndex, RepositoryIndex]) =>
    importsOf(consumer, provider),
);
