import { type Linkage, NO_LINKAGE } from "../../model/facts.js";
import { append } from "../../model/lists.js";
import { folderOf, nameOf } from "../../model/paths.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { Declaration, RepositoryView } from "../languages/language.js";
import type { ManifestFormat } from "../manifests/format.js";
import { DECLARES_FIELD } from "../snapshot/documents.js";
import { firstFrom } from "../snapshot/path-order.js";
import type { Questions } from "../snapshot/question-table.js";
import {
  configNameQuestion,
  configQuestion,
  configsQuestion,
  declarationQuestion,
  fileNameQuestion,
  folderFilesQuestion,
  linkageQuestion,
  pathQuestion,
  treeQuestion,
} from "./questions.js";

/** Up to this many, repeating a cached result's questions takes less room than sharing them. */
const MAX_REPEATED_QUESTIONS = 2;

export interface Recorded<Value> {
  readonly value: Value;
  readonly questions: Questions & { readonly asked: readonly number[] };
}

type Viewed = Pick<
  RepositoryIndex,
  "files" | "skipped" | "words" | "fileAt" | "linkage" | "config"
>;

/** Secret files do not exist for a resolver. Other skipped files do: an import can name them. */
export function isVisible(contents: Viewed, path: string): boolean {
  if (contents.fileAt(path) !== undefined) return true;
  const skipped = contents.skipped[firstFrom(contents.skipped, path)];
  return skipped?.path === path && skipped.reason !== "secret";
}

function hasPrefix(ordered: readonly { readonly path: string }[], prefix: string): boolean {
  return ordered[firstFrom(ordered, prefix)]?.path.startsWith(prefix) ?? false;
}

export function hasVisibleFolder({ files, skipped }: Viewed, folder: string): boolean {
  const prefix = folder === "" ? "" : `${folder}/`;
  if (hasPrefix(files, prefix)) return true;
  for (let at = firstFrom(skipped, prefix); skipped[at]?.path.startsWith(prefix); at++) {
    if (skipped[at]!.reason !== "secret") return true;
  }
  return false;
}

/** Answers resolvers, and notes their questions so that a later change finds whom it affects. */
export class RecordingView implements RepositoryView {
  private asked = new Set<number>();
  private shared = new Set<Questions>();
  private readonly memos = new Map<string, Recorded<unknown>>();
  private readonly linkages = new Map<string, Linkage>();
  private readonly declarations = new Map<string, readonly Declaration[]>();
  private readonly configsByFormat = new Map<string, ReadonlyMap<string, unknown>>();
  private readonly configsByPath = new Map<string, unknown>();
  private readonly namedByFormat = new Map<string, Map<string | undefined, string[]>>();
  private pathsByFolder: Map<string, string[]> | undefined;
  private pathsByName: Map<string, string[]> | undefined;

  constructor(private readonly contents: Viewed) {}

  record<Value>(compute: () => Value): Recorded<Value> {
    const { asked, shared } = this;
    this.asked = new Set();
    this.shared = new Set();
    try {
      const value = compute();
      return { value, questions: { asked: [...this.asked], shared: [...this.shared] } };
    } finally {
      this.asked = asked;
      this.shared = shared;
    }
  }

  memo<Value>(key: string, compute: () => Value): Value {
    let recorded = this.memos.get(key);
    if (recorded === undefined) this.memos.set(key, (recorded = this.record(compute)));
    const { asked, shared } = recorded.questions;
    if (asked.length + shared.length > MAX_REPEATED_QUESTIONS) {
      this.shared.add(recorded.questions);
    } else {
      for (const question of asked) this.asked.add(question);
      for (const questions of shared) this.shared.add(questions);
    }
    return recorded.value as Value;
  }

  hasFile(path: string): boolean {
    this.asked.add(pathQuestion(path));
    return isVisible(this.contents, path);
  }

  withEnding(stem: string, endings: readonly string[]): string | undefined {
    this.asked.add(pathQuestion(stem));
    const { files, skipped } = this.contents;
    // Most stems that a resolver tries have no file at all.
    const prefix = `${stem}.`;
    if (!hasPrefix(files, prefix) && !hasPrefix(skipped, prefix)) return undefined;
    const ending = endings.find((each) => isVisible(this.contents, stem + each));
    return ending === undefined ? undefined : stem + ending;
  }

  hasFolder(folder: string): boolean {
    this.asked.add(pathQuestion(folder));
    return hasVisibleFolder(this.contents, folder);
  }

  filesIn(folder: string): readonly string[] {
    this.asked.add(folderFilesQuestion(folder));
    return (this.pathsByFolder ??= this.pathsBy(folderOf)).get(folder) ?? [];
  }

  filesBelow(folder: string): readonly string[] {
    this.asked.add(treeQuestion(folder));
    const { files, skipped } = this.contents;
    // "0" is the character after "/".
    const below = <File extends { path: string }>(all: readonly File[]): readonly File[] =>
      folder === "" ? all : all.slice(firstFrom(all, `${folder}/`), firstFrom(all, `${folder}0`));
    const visible = [
      ...below(files),
      ...below(skipped).filter(({ reason }) => reason !== "secret"),
    ];
    return visible.map(({ path }) => path).sort();
  }

  filesNamed(name: string): readonly string[] {
    this.asked.add(fileNameQuestion(name));
    return (this.pathsByName ??= this.pathsBy(nameOf)).get(name) ?? [];
  }

  linkage(path: string): Linkage {
    this.asked.add(linkageQuestion(path));
    return this.unrecordedLinkage(path);
  }

  unrecordedLinkage(path: string): Linkage {
    let linkage = this.linkages.get(path);
    if (linkage === undefined) {
      const file = this.contents.fileAt(path);
      linkage = file === undefined ? NO_LINKAGE : this.contents.linkage(file);
      this.linkages.set(path, linkage);
    }
    return linkage;
  }

  declaring(name: string): readonly Declaration[] {
    this.asked.add(declarationQuestion(name));
    let declarations = this.declarations.get(name);
    if (declarations === undefined) {
      const candidates = this.contents.words.inField(DECLARES_FIELD, name).units.toSorted();
      declarations = Array.from(candidates).flatMap((file) => {
        const { path, language } = this.contents.files[file]!;
        const { declares, module } = this.unrecordedLinkage(path);
        // Postings are keyed by hash, so a candidate can be a false one.
        return declares.includes(name) ? [{ path, language, module }] : [];
      });
      this.declarations.set(name, declarations);
    }
    return declarations;
  }

  configs<Config>(format: ManifestFormat<Config>): ReadonlyMap<string, Config> {
    this.asked.add(configsQuestion(format.id));
    return this.unrecordedConfigs(format);
  }

  hasConfig(path: string): boolean {
    this.asked.add(configQuestion(path));
    return this.unrecordedConfig(path) !== undefined;
  }

  configField<Config, Field extends keyof Config & string>(
    format: ManifestFormat<Config>,
    path: string,
    field: Field,
  ): Config[Field] | undefined {
    this.asked.add(configQuestion(path, field));
    const config = format.matches(path) ? this.unrecordedConfig(path) : undefined;
    return (config as Config | undefined)?.[field];
  }

  configsNamed(format: ManifestFormat<{ readonly name?: string }>, name: string): string[] {
    this.asked.add(configNameQuestion(name));
    let named = this.namedByFormat.get(format.id);
    if (named === undefined) {
      this.namedByFormat.set(format.id, (named = new Map<string | undefined, string[]>()));
      for (const [path, config] of this.unrecordedConfigs(format)) append(named, config.name, path);
    }
    return named.get(name) ?? [];
  }

  private unrecordedConfig(path: string): unknown {
    if (!this.configsByPath.has(path)) {
      const file = this.contents.fileAt(path);
      this.configsByPath.set(path, file === undefined ? undefined : this.contents.config(file));
    }
    return this.configsByPath.get(path);
  }

  private unrecordedConfigs<Config>(format: ManifestFormat<Config>): ReadonlyMap<string, Config> {
    if (!this.configsByFormat.has(format.id)) {
      const configs = new Map<string, unknown>();
      this.contents.files.forEach(({ path, manifestFormat }) => {
        const config = manifestFormat === format.id ? this.unrecordedConfig(path) : undefined;
        if (config !== undefined) configs.set(path, config);
      });
      this.configsByFormat.set(format.id, configs);
    }
    return this.configsByFormat.get(format.id) as ReadonlyMap<string, Config>;
  }

  private pathsBy(keyOf: (path: string) => string): Map<string, string[]> {
    const groups = new Map<string, string[]>();
    const { files, skipped } = this.contents;
    const visible = [...files, ...skipped.filter(({ reason }) => reason !== "secret")];
    for (const path of visible.map((file) => file.path).sort()) {
      append(groups, keyOf(path), path);
    }
    return groups;
  }
}
