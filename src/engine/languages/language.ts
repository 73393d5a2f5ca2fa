import type { ManifestFormat } from "../manifests/format.js";
import type { SymbolFacts } from "../../model/symbol-facts.js";
import type { Definition, Linkage, SourceFacts } from "../../model/facts.js";
import type { LanguageId } from "../../model/languages.js";
import type { Resolution } from "../../model/links.js";
import type { Parse } from "./parsing.js";

export interface Language {
  readonly ids: readonly LanguageId[];
  /** Gets text that has passed the secret gate, and no path: every copy shares the facts. */
  extract(text: string, id: LanguageId, parse: Parse): SourceFacts;
  /** The names in the same text. Throws when it is nested too deeply. */
  scan(text: string, id: LanguageId, definitions: readonly Definition[]): SymbolFacts;
  readonly naming: Naming;
  /** Repeated links and links to the file itself are dropped by the caller. */
  resolve(path: string, linkage: Linkage, repository: RepositoryView): Resolution;
}

export interface Declaration {
  readonly path: string;
  readonly language: LanguageId;
  /** The declaring file's `Linkage.module`. */
  readonly module: string | undefined;
}

/**
 * All that a resolver may know of the repository. The view records what each file asked, and after
 * a change only the files whose answers could differ are resolved again. So a resolver keeps no
 * state of its own between files: it caches through `memo` alone.
 */
export interface RepositoryView {
  hasFile(path: string): boolean;
  /** The first file whose path is the stem and one of the endings, which all start with a dot. */
  withEnding(stem: string, endings: readonly string[]): string | undefined;
  /** Whether any file lies in or below the folder. */
  hasFolder(folder: string): boolean;
  /** Paths of the files directly in the folder, in path order. */
  filesIn(folder: string): readonly string[];
  /** Paths of the files in and below the folder, in path order. */
  filesBelow(folder: string): readonly string[];
  /** Paths of the files with exactly this name, in path order. */
  filesNamed(name: string): readonly string[];
  linkage(path: string): Linkage;
  /** The files whose `Linkage.declares` holds the name, in path order. */
  declaring(name: string): readonly Declaration[];
  /**
   * The config of each manifest of the format, by path, in path order. A change to any of them
   * affects the asker. Where a repository has hundreds, ask the three narrower questions below.
   */
  configs<Config>(format: ManifestFormat<Config>): ReadonlyMap<string, Config>;
  hasConfig(path: string): boolean;
  configField<Config, Field extends keyof Config & string>(
    format: ManifestFormat<Config>,
    path: string,
    field: Field,
  ): Config[Field] | undefined;
  /** Paths of the format's manifests whose config has this `name`, in path order. */
  configsNamed(format: ManifestFormat<{ readonly name?: string }>, name: string): readonly string[];
  /**
   * Computes once per key. Start the key with the language. The result must depend on the key and
   * the view alone: a value cut short by a cycle depends on where the walk began, so is not one.
   */
  memo<Value>(key: string, compute: () => Value): Value;
}

/** A name that is asked of a module, in the file at `path`. */
export interface Asked {
  readonly module: string;
  readonly name: string;
  readonly path: string;
}

/** A file's path, or a module that lies within a file. */
export type Holder = string | { readonly path: string; readonly within: readonly string[] };

/** How a language's names reach across files. */
export interface Naming {
  /** The files that may offer the name. Undefined when the module lies outside the repository. */
  holders?(asked: Asked, repository: RepositoryView): readonly Holder[] | undefined;
  /** The specifier of the module that the name stands for, if it is one. */
  innerModule?(asked: Asked, repository: RepositoryView): string | undefined;
  /** A file offers only what it exports, and not all that it declares or imports. */
  readonly listsExports?: boolean;
  /**
   * The files whose names need no import: those of its package, its links, or their links too.
   * A `bundle` is all that is included together with it.
   */
  readonly reach?: "package" | "links" | "includes" | "bundle";
  /** Such a name means one thing in every file, wherever it is declared. */
  readonly universalNames?: RegExp;
  /** Several files within reach can declare one thing: its parts, variants or prototype. */
  readonly declaresTwice?: boolean;
  /** A type can get members in other files. */
  readonly hasOpenTypes?: boolean;
  /** Even the language's own types can be given members. */
  readonly extendsBuiltins?: boolean;
  /** A function or variable in scope is used as a member of the types that are its supertypes. */
  readonly hasExtensions?: boolean;
  /** A type implements an interface by having its members. */
  readonly isStructural?: boolean;
  /** A type takes the members of the types that it holds, and overrides none of them. */
  readonly onlyEmbeds?: boolean;
  /** A field and a method of one name have nothing to do with each other. */
  readonly callsApart?: boolean;
  /** What is declared anywhere may be the same as its namesake, with no link between their files. */
  readonly isGlobal?: boolean;
  /** The end of the name of a file that describes the one beside it. */
  readonly stubs?: RegExp;
  /** The method that runs when a type is called. */
  readonly constructorName?: string;
  /** Global names whose members are never the repository's. */
  readonly builtins?: ReadonlySet<string>;
  /** Methods that give what a container holds, and those that give a like container. */
  readonly itemMethods?: ReadonlySet<string>;
  readonly keepingMethods?: ReadonlySet<string>;
}
