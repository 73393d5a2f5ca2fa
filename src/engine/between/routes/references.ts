// Follows what a route fact names to the file that has it.
import type { FileId } from "../../../model/files.js";
import { foldersAbove, joinPath } from "../../../model/paths.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import type { Reference } from "../../../model/routes.js";
import { RecordingView } from "../../indexing/recording-view.js";
import { parsedLanguage } from "../../languages/registry.js";
import { firstFound } from "../../languages/targets.js";
import { Binder } from "../../symbols/binder.js";

export interface Found {
  readonly file: FileId;
  /** Absent when the file as a whole is meant. */
  readonly name?: string;
}

interface Lines {
  readonly line: number;
  readonly endLine: number;
}

export class References {
  private readonly binder: Binder;
  private readonly view: RecordingView;

  constructor(private readonly index: RepositoryIndex) {
    this.binder = new Binder(index);
    this.view = new RecordingView(index);
  }

  follow(file: FileId, { by, name }: Reference, lines: Lines): Found | undefined {
    if (by === "module") return this.module(file, name);
    if (by === "file") return this.file(file, name);
    // Of `users.router.routes`, the last name that is the repository's own.
    return firstFound(name.split(".").reverse(), (part) => this.named(file, part, lines));
  }

  /** What a name at the top of the file was imported from. */
  imported(file: FileId, name: string): Found | undefined {
    const document = this.binder.document(file);
    const alias = document.named(name).find(({ kind }) => kind === "alias");
    return alias && this.meant(file, alias.value);
  }

  private named(file: FileId, name: string, { line, endLine }: Lines): Found | undefined {
    const { occurrences, expressions } = this.binder.document(file).facts;
    const there = occurrences.filter(
      (each) =>
        each.line >= line && each.line <= endLine && expressions[each.expression]!.name === name,
    );
    const found = there.flatMap(({ expression }) => this.meant(file, expression) ?? []);
    // In `router.include(users.router)`, the first of that name is the file's own.
    return found.find((each) => each.file !== file) ?? found[0];
  }

  private meant(file: FileId, expression: number): Found | undefined {
    const { binder } = this;
    const meaning = binder.meaningOf(binder.document(file), expression);
    const whole = meaning.kind === "module" ? binder.wholeOf(meaning) : meaning;
    if (whole && "declared" in whole)
      return { file: whole.declared.document.file, name: whole.declared.name };
    if (meaning.kind === "module") return this.module(meaning.importer.file, meaning.specifier);
    // An export that is a bare expression has no declaration, but its import names the module.
    const { facts } = binder.document(file);
    let { operation, name, of } = facts.expressions[expression]!;
    if (operation === "declared" && facts.declarations[of]!.kind === "alias")
      ({ operation, name, of } = facts.expressions[facts.declarations[of]!.value]!);
    const holder = operation === "member" ? facts.expressions[of] : undefined;
    const found = holder?.operation === "module" ? this.module(file, holder.name) : undefined;
    return found && { ...found, name };
  }

  private module(from: FileId, specifier: string): Found | undefined {
    const { path, language } = this.index.files[from]!;
    const linkage = { imports: [{ specifier, kind: "import" as const }], declares: [] };
    const link = parsedLanguage(language)?.resolve(path, linkage, this.view).links[0];
    const file = link && this.index.fileAt(link.to);
    return file === undefined ? undefined : { file };
  }

  private file(from: FileId, ending: string): Found | undefined {
    const { index } = this;
    const linked = index
      .linksFrom(from)
      .map(({ file }) => index.files[file]!.path)
      .filter((path) => path.endsWith(`/${ending}`))
      .sort((left, right) => left.length - right.length);
    const above = foldersAbove(index.files[from]!.path).flatMap(
      (folder) => joinPath(folder, ending) ?? [],
    );
    const file = firstFound([...above, ...linked], (path) => index.fileAt(path));
    return file === undefined ? undefined : { file };
  }
}
